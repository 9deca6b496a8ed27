"""Finds the table, which also checks the camera's calibration and units."""

import math
from dataclasses import replace

import cv2
import numpy as np
from scipy.spatial.transform import Rotation

from saycan_ros.core.errors import FaultError
from saycan_ros.core.geometry import Array, Box
from saycan_ros.perception.footprints import hull, over
from saycan_ros.perception.view import View

MOST_OFFSET_M = 0.015
MOST_TILT_DEG = 3.0
SAMPLES = 1500
LEAST_SAMPLES = 30
LEAST_TABLE_SHARE = 0.25
TRIALS = 60
PLANE_BAND_M = 0.008
UNIT_ERROR_RATIO = 3.5
FLOOR_BELOW_M, LEAST_OFF_FLOOR_SHARE = 0.15, 0.15
"""The floor may show all round a small table."""
OUTLINE_ROWS, LEAST_PATCH_SHARE = 120, 0.15


class AskewError(FaultError):
    """The table is not where the camera's pose would have it."""


def levelled(view: View, region: Box, table_height_m: float) -> tuple[View, float]:
    """The view with its pose corrected to put the table where it should be, and its noise (m)."""
    points = _where_the_table_should_be(view, region, table_height_m)
    inliers = _lowest_large_plane(points)
    if len(inliers) < LEAST_TABLE_SHARE * len(points):
        raise FaultError("I see no table: the depth image shows no large flat surface")
    for _ in range(3):
        center, normal = plane_through(inliers)
        normal *= math.copysign(1, normal[2])
        noise_m = 1.4826 * float(np.median(np.abs((inliers - center) @ normal)))
        inliers = points[np.abs((points - center) @ normal) <= 3 * noise_m + 1e-4]
    tilt_deg, offset_m = math.degrees(math.acos(min(normal[2], 1))), center[2] - table_height_m
    advice = "check the camera's calibration and the table's height"
    if tilt_deg > MOST_TILT_DEG:
        raise AskewError(f"the table looks tilted by {tilt_deg:.1f} degrees: {advice}")
    if abs(offset_m) > MOST_OFFSET_M:
        side = "higher" if offset_m > 0 else "lower"
        raise AskewError(f"the table looks {1000 * abs(offset_m):.0f} mm {side} than set: {advice}")
    fix = np.eye(4)
    fix[:3, :3] = Rotation.from_rotvec(np.cross(normal, (0, 0, 1))).as_matrix()
    fix[:3, 3] = center - fix[:3, :3] @ center - (0, 0, offset_m)
    return replace(view, pose=fix @ view.pose), noise_m


def _where_the_table_should_be(view: View, region: Box, table_height_m: float) -> Array:
    pixels = np.random.default_rng(0).integers(view.depth_m.size, size=SAMPLES)
    spots, expected = view.on_plane(pixels, table_height_m)
    aimed = (expected > 0) & over(region, spots)
    if aimed.sum() < LEAST_SAMPLES:
        raise FaultError("I see no table: the camera's pose points it away from the workspace")
    measured = view.depth_m.ravel()[pixels]
    usable = aimed & (measured > 0)
    if usable.sum() < LEAST_SAMPLES:
        raise FaultError("the depth image is empty where the table should be")
    ratio = float(np.median(measured[usable] / expected[usable]))
    if not 1 / UNIT_ERROR_RATIO < ratio < UNIT_ERROR_RATIO:
        raise FaultError(
            f"depth is {ratio:.3g} times the distance to the table: "
            "it is in the wrong unit, or the camera is blocked"
        )
    points = view.points(pixels[usable])
    off_the_floor = points[:, 2] > table_height_m - FLOOR_BELOW_M
    return points[off_the_floor] if off_the_floor.mean() > LEAST_OFF_FLOOR_SHARE else points


def _lowest_large_plane(points: Array) -> Array:
    """By random sampling. Points under a plane count against it, since a table hides them."""
    a, b, c = points[np.random.default_rng(0).integers(len(points), size=(3, TRIALS))]
    normals = np.cross(b - a, c - a)
    lengths = np.linalg.norm(normals, axis=1)
    normals /= np.copysign(np.maximum(lengths, 1e-12), normals[:, 2])[:, None]
    heights = normals @ points.T - (normals * a).sum(axis=1, keepdims=True)
    near = (np.abs(heights) < PLANE_BAND_M) & (lengths[:, None] > 1e-9)
    return np.asarray(points[near[np.argmax(near.sum(1) - (heights < -PLANE_BAND_M).sum(1))]])


def table_outline(view: View, height_m: float, tolerance_m: float) -> Array:
    """The convex outline of the table's large visible patches, as (x, y) corners."""
    small = view.every(max(1, len(view.depth_m) // OUTLINE_ROWS))
    level = small.above(height_m - 2 * tolerance_m) & ~small.above(height_m + 2 * tolerance_m)
    # Opening parts the table from the lines in which walls and chairs cross its plane.
    opened = cv2.morphologyEx(level.astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    labels = cv2.connectedComponents(opened if opened.any() else level.astype(np.uint8))[1].ravel()
    sizes = np.bincount(labels) * (np.arange(labels.max() + 1) > 0)
    pixels = np.flatnonzero(sizes[labels.astype(np.intp)] >= LEAST_PATCH_SHARE * sizes.max())
    return hull(small.on_plane(pixels, height_m)[0])


def plane_through(points: Array) -> tuple[Array, Array]:
    """A point of the best plane, and its normal, which may point either way."""
    center = points.mean(axis=0)
    return center, np.linalg.eigh((points - center).T @ (points - center))[1][:, 0]
