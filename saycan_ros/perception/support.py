"""Finds the table where the camera's pose is not known."""

from dataclasses import replace

import numpy as np

from saycan_ros.core.errors import FaultError
from saycan_ros.core.geometry import Array
from saycan_ros.perception.table import plane_through
from saycan_ros.perception.view import View

SAMPLES, TRIALS, PLANES = 4000, 150, 4
NEIGHBOURS = 0.15
"""A trial's three pixels lie within this share of the picture of each other."""
BAND_SHARE = 0.007
"""A point this near a plane, as a share of its depth, is on it."""
LEAST_SHARE, RIVAL_SHARE = 0.08, 0.25
MOST_DOWNWARD = 0.35
"""A plane whose normal points further down the picture than this is a wall."""
LEAST_TABLE_HEIGHT_M, PARALLEL_COSINE = 0.22, 0.97


def posed_on_table(view: View) -> View:
    """With a pose that puts the table at z = 0, the camera over the origin, and +x ahead of it."""
    planes = _planes(replace(view, pose=np.eye(4)))
    planes = [plane for plane in planes if plane[1][1] < MOST_DOWNWARD] or planes
    if not planes:
        raise FaultError("I see no table: the depth image shows no large flat surface")
    most, up, height_m = max(planes, key=lambda plane: plane[0])
    for share, normal, distance_m in planes:  # The largest may be the floor round the table.
        raised = normal @ up > PARALLEL_COSINE and distance_m < height_m - LEAST_TABLE_HEIGHT_M
        if raised and share > RIVAL_SHARE * most:
            up, height_m = normal, distance_m
    left = np.array([-1.0, 0.0, 0.0]) + up[0] * up
    left /= np.linalg.norm(left)
    pose = np.eye(4)
    pose[:3, :3], pose[2, 3] = [np.cross(left, up), left, up], height_m
    return replace(view, pose=pose)


def _planes(view: View) -> list[tuple[float, Array, float]]:
    """The large planes: each one's share of the picture, normal, and distance from the camera."""
    random = np.random.default_rng(0)
    points = view.points(random.choice(np.flatnonzero(view.depth_m), SAMPLES))
    planes = []
    for _ in range(PLANES):
        if len(points) < LEAST_SHARE * SAMPLES:
            break
        spots, band_m = points[:, :2] / points[:, 2:], BAND_SHARE * points[:, 2]
        first = random.integers(len(points), size=TRIALS)
        near = np.abs(spots - spots[first, None]).max(axis=2) < NEIGHBOURS * np.ptp(spots[:, 0])
        b, c = (points[(near * random.random(near.shape)).argmax(1)] - points[first] for _ in "bc")
        normals = np.cross(b, c)
        normals /= np.linalg.norm(normals, axis=1, keepdims=True) + 1e-12
        on = np.abs(normals @ points.T - (normals * points[first]).sum(1, keepdims=True)) < band_m
        inliers = on[(on.sum(axis=1) * normals.any(axis=1)).argmax()]
        for _ in range(4):
            center, normal = plane_through(points[inliers])
            normal *= -np.sign(normal @ center)
            heights = np.abs((points - center) @ normal)
            inliers = heights <= np.maximum(band_m, heights.min())
        if inliers.sum() >= LEAST_SHARE * SAMPLES:
            planes.append((float(inliers.sum() / SAMPLES), normal, float(-normal @ center)))
        points = points[heights > 2 * band_m]
    return planes
