"""Checks that the depth image shows its edges where the colour image does."""

import cv2
import numpy as np

from saycan_ros.core.errors import FaultError
from saycan_ros.core.geometry import Array
from saycan_ros.perception.view import Image, View

WIDTH = 320
"""Both are compared at this width, in which the lengths below are pixels."""
NEAR, FAR = 3, 40
ZOOMS = (1.0, 0.65, 0.72, 0.8, 0.9, 1.1, 1.25, 1.4, 1.55)
"""A depth sensor's own field of view is seldom the colour camera's."""
BASELINES_M, NEAREST_M = (-0.05, -0.025, 0.025, 0.05), 0.15
"""It also sits to one side, which shifts near edges more than far ones."""
STEP_SHARE, COLOR_STEP = 0.025, 25.0
LEAST_EDGE_PIXELS = 150
PLAINLY_ALIGNED, BETTER_FACTOR, LEAST_AGREEMENT, CHANCE = 0.2, 1.6, 0.11, 0.025


def require_aligned(view: View) -> bool:
    """False if the picture has too few edges to tell."""
    size = (WIDTH, max(1, round(WIDTH * len(view.depth_m) / view.width)))
    depth = cv2.resize(view.depth_m, size, interpolation=cv2.INTER_NEAREST)
    # A gap beside an edge is the far surface in shadow.
    depth = np.where(depth > 0, depth, cv2.dilate(depth, np.ones((9, 9), np.uint8)))
    known = cv2.erode((depth > 0).astype(np.uint8), np.ones((5, 5), np.uint8))
    steps = _edges(np.log(np.maximum(depth, 1e-3))[..., None], STEP_SHARE) * known[..., None]
    color = cv2.resize(np.ascontiguousarray(view.color), size, interpolation=cv2.INTER_AREA)
    lines = np.asarray(
        cv2.GaussianBlur(_edges(color.astype("f4"), COLOR_STEP), (0, 0), 1), np.float32
    )
    count = float(np.linalg.norm(steps, axis=2).sum())
    if count < LEAST_EDGE_PIXELS or not lines.any():
        return False
    here = _agreement(steps, lines, 1.0, NEAR)
    if here < PLAINLY_ALIGNED:
        elsewhere, zoom = max((_agreement(steps, lines, zoom, FAR), zoom) for zoom in ZOOMS)
        nearest = cv2.erode(depth, np.ones((3, 3), np.uint8))
        parallax = view.lens.fx * WIDTH / view.width / zoom / np.maximum(nearest, NEAREST_M)
        for baseline_m in BASELINES_M:
            moved = _shifted(steps, baseline_m * parallax)
            elsewhere = max(elsewhere, _agreement(moved, lines, zoom, FAR))
        unrelated = here < CHANCE and count > 5 * LEAST_EDGE_PIXELS
        if unrelated or elsewhere > max(BETTER_FACTOR * here, LEAST_AGREEMENT):
            raise FaultError(
                "the depth image is not aligned to the colour image: its edges lie elsewhere; "
                "use the driver's aligned (registered) depth"
            )
    return True


def _edges(image: Image, step: float) -> Image:
    """Each edge's direction as a doubled angle, so that chance agreement cancels out."""
    x, y = (
        cv2.Sobel(image, cv2.CV_32F, *order, scale=0.25 / step).reshape(image.shape)
        for order in ((1, 0), (0, 1))
    )
    ones = np.ones(image.shape[2], np.float32) / image.shape[2]
    xx, yy, xy = (x * x) @ ones, (y * y) @ ones, (x * y) @ ones
    weight = (xx + yy - 0.5).clip(0, 1) / (xx + yy + 1e-6)
    return np.asarray(np.dstack([(xx - yy) * weight, 2 * xy * weight]), np.float32)


def _shifted(edges: Image, pixels: Array) -> Image:
    """Each edge moved to the right by its own number of pixels."""
    rows, columns = np.nonzero(edges.any(axis=2))
    to = np.rint(columns + pixels[rows, columns]).astype(np.intp)
    moved, kept = np.zeros_like(edges), (to >= 0) & (to < edges.shape[1])
    moved[rows[kept], to[kept]] = edges[rows[kept], columns[kept]]
    return moved


def _agreement(steps: Image, lines: Image, zoom: float, reach: int) -> float:
    """The share of the depth's edges that the colour has too, at the best shift within `reach`."""
    height, width = steps.shape[:2]
    warp = cv2.getRotationMatrix2D((width / 2, height / 2), 0, zoom)
    zoomed = cv2.warpAffine(steps, warp, (width, height))
    padded = np.pad(lines, ((reach, reach), (reach, reach), (0, 0)))
    total = max(float(np.linalg.norm(zoomed, axis=2).sum()), LEAST_EDGE_PIXELS)
    return float(cv2.matchTemplate(padded, zoomed, cv2.TM_CCORR).max()) / total
