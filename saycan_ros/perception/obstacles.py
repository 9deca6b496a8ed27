"""Boxes round whatever is not recognised, and round gaps in depth that could hide something."""

from dataclasses import replace

import cv2
import numpy as np

from saycan_ros.core.geometry import Array, Box
from saycan_ros.perception.cloud import Cloud
from saycan_ros.perception.footprints import bounding_box, over
from saycan_ros.perception.groups import patches

MOST_BOXES = 60
CELL_M = 0.01
MARGIN_M = 0.002
LEAST_AREA_M2 = 5e-5
LEAST_SAVING_M3, LEAST_SAVING_SHARE = 4e-5, 0.15
"""A box is cut in two if that frees this much space."""
LEAST_HOLE_M, HOLE_SHARE = 0.02, 0.7
"""A hole is a square this wide that lacks this much. Narrower gaps are stereo shadows."""
HOLE_HEIGHT_RANGE_M = (0.03, 0.25)


def hole_points(cloud: Cloud, region: Box, explained: Array) -> Array:
    """For each gap in depth, its outline on the table, lifted to the height that it could hide.

    `explained` is (n, 8, 3): the corners of boxes that account for any gap in front of them.
    """
    view, table_m = cloud.view, cloud.table_height_m
    distance_m = float(np.linalg.norm(view.eye - (*region.center[:2], table_m)))
    width = 2 * round(LEAST_HOLE_M * view.lens.fx / distance_m / 2) + 1
    gaps = ((view.depth_m == 0) & ~view.silhouette(explained)).astype(np.uint8)
    cores = cv2.boxFilter(gaps, cv2.CV_16U, (width, width), normalize=False) > HOLE_SHARE * width**2
    pixels = np.flatnonzero(cv2.dilate(cores.astype(np.uint8), np.ones((width, width))) & gaps > 0)
    points, depths = view.on_plane(pixels, table_m)
    points = points[(depths > 0) & over(region, points)]
    labels = patches(points, CELL_M) if len(points) else np.zeros(0, np.intp)
    for label in np.unique(labels):
        # The length of a shadow gives the height of the tallest thing that could cast it.
        ranges = np.linalg.norm(points[labels == label, :2] - view.eye[:2], axis=1)
        height_m = (view.eye[2] - table_m) * (1 - ranges.min() / ranges.max())
        points[labels == label, 2] += np.clip(height_m, *HOLE_HEIGHT_RANGE_M)
    return points


def solid_points(rest: Cloud) -> Array:
    """The points that are part of a surface, and not strays."""
    rest = rest.without_speckle()
    if not len(rest):
        return rest.points
    labels = patches(rest.points, max(CELL_M / 2, 2 * rest.pixel_m))
    areas_m2 = np.bincount(labels)[labels] * rest.pixel_m**2
    return np.asarray(rest.points[areas_m2 >= LEAST_AREA_M2])


def cover(points: Array, bottom: float, most: int = MOST_BOXES) -> tuple[Box, ...]:
    """At most `most` boxes that hold all the points and reach down to `bottom`."""
    if not len(points):
        return ()
    cell_m = CELL_M
    while (labels := patches(points, cell_m)).max() > most:
        cell_m *= 1.5
    groups = [points[labels == label] for label in np.unique(labels)]
    waiting = [(group, _box(group, bottom)) for group in groups]
    boxes: list[Box] = []
    while waiting:
        group, box = waiting.pop(0)
        halves = _cut(group, box) if len(boxes) + len(waiting) + 2 <= most else []
        waiting += halves
        boxes += [] if halves else [box]
    return tuple(boxes)


def _box(points: Array, bottom: float) -> Box:
    box = bounding_box(points, bottom, float(points[:, 2].max()) + MARGIN_M)
    x, y, z = box.size
    return replace(box, size=(x + 2 * MARGIN_M, y + 2 * MARGIN_M, z))


def _cut(points: Array, box: Box) -> list[tuple[Array, Box]]:
    """The best two parts, or none if the box is tight enough."""
    volume_m3 = float(np.prod(box.size))
    best, least_m3 = [], volume_m3 - max(LEAST_SAVING_M3, LEAST_SAVING_SHARE * volume_m3)
    if least_m3 <= 0:
        return []
    shares = box.local(points) / box.size
    for axis in (0, 1):
        for at in (-0.35, 0.0, 0.35):
            first = shares[:, axis] < at
            if first.any() and not first.all():
                parts = [(p, _box(p, box.bottom)) for p in (points[first], points[~first])]
                if (total_m3 := sum(float(np.prod(b.size)) for _, b in parts)) < least_m3:
                    best, least_m3 = parts, total_m3
    return best
