"""Tells from the pictures themselves whether depth is aligned to colour.

Where depth jumps, colour nearly always has an edge too. Depth from a sensor beside the colour one
has its jumps elsewhere: scaled by its own field of view, and shifted by baseline / depth.
`perception.alignment` finds shifts in any direction, but misses such small ones.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from saycan_ros.core.errors import FaultError
from saycan_ros.core.frame import Frame
from saycan_ros.core.geometry import Array

WIDTH = 640
"""Frames are shrunk to this, and the lengths below are in its pixels."""
JUMP_M, GAP = 0.02, 5
LEAST_JUMPS, MOST_JUMPS = 80, 250
EDGE_STEP, EDGE_WIDTH = 40, 2.0
SCALES = np.exp(np.arange(-40, 41) * 0.012)
BASELINES_M = np.arange(-26, 27) * 0.0025
ALLOWED_SHIFT = 3.0
CONVINCING, BETTER_BY = 0.6, 0.2


def _jumps(depth_m: Array) -> tuple[NDArray[np.intp], NDArray[np.intp], Array]:
    """The row, column and depth of pixels with something much further off to one side."""
    inner, found = depth_m[:, GAP:-GAP], []
    for side in (-1, 1):
        beside, beyond, behind = (
            depth_m[:, GAP + side * step :][:, : inner.shape[1]] for step in (1, GAP, -2)
        )
        parted = (beside == 0) | (beside > inner + JUMP_M)
        solid = (inner > 0) & (np.abs(behind - inner) < JUMP_M)
        found.append(solid & parted & (beyond > inner + JUMP_M))
    # Only an upright edge shows a sideways shift.
    jumps = (found[0] | found[1]).astype(np.uint8)
    upright = cv2.erode(cv2.dilate(jumps, np.ones((1, 5))), np.ones((7, 1)))
    rows, columns = np.nonzero(jumps * upright)
    chosen = np.random.default_rng(0).permutation(len(rows))[:MOST_JUMPS]
    return rows[chosen], columns[chosen] + GAP, inner[rows[chosen], columns[chosen]]


def _nearness_to_edges(color: NDArray[np.uint8]) -> Array:
    edges = cv2.Canny(cv2.GaussianBlur(color, (3, 3), 0), EDGE_STEP, 2 * EDGE_STEP)
    distances = cv2.distanceTransform(255 - edges, cv2.DIST_L2, 3).clip(0, 10 * EDGE_WIDTH)
    return np.asarray(np.exp(-0.5 * (distances / EDGE_WIDTH) ** 2))


def require_no_parallax(frame: Frame) -> None:
    """Passes when it cannot tell, as on a bare table."""
    zoom, lens = min(1.0, WIDTH / frame.depth_m.shape[1]), frame.intrinsics
    depth_m = cv2.resize(frame.depth_m, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_NEAREST)
    rows, columns, depths_m = _jumps(np.asarray(depth_m, np.float32))
    if len(rows) < LEAST_JUMPS:
        return
    color = cv2.resize(frame.color, depth_m.shape[::-1], interpolation=cv2.INTER_AREA)
    nearness = np.pad(_nearness_to_edges(np.asarray(color, np.uint8)), 1, constant_values=np.nan)
    cx, cy, parallax = zoom * lens.cx, zoom * lens.cy, zoom * lens.fx / depths_m

    def agreement(scale: float, shifts: Array) -> float:
        """The best over the rows of `shifts`, among the jumps that stay in the picture."""
        x, y = cx + scale * (columns - cx) + shifts + 1.5, cy + scale * (rows - cy) + 1.5
        values = nearness[y.clip(0, len(nearness) - 1).astype(int),
                          x.clip(0, nearness.shape[1] - 1).astype(int)]  # fmt: skip
        inside = np.maximum(np.isfinite(values).sum(axis=1), max(LEAST_JUMPS, len(rows) / 2))
        return float((np.nansum(values, axis=1) / inside).max())

    as_given = agreement(1.0, np.linspace(-ALLOWED_SHIFT, ALLOWED_SHIFT, 5)[:, None])
    if as_given + BETTER_BY > 1:
        return
    best = max(agreement(scale, BASELINES_M[:, None] * parallax) for scale in SCALES)
    if best > max(CONVINCING, as_given + BETTER_BY):
        raise FaultError(
            "depth is not aligned to colour, whatever its frame id says: their edges lie apart. "
            "Name the aligned topic in camera.depth (RealSense: align_depth.enable:=true)"
        )
