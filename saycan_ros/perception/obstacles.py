"""The points to keep clear of: whatever is not recognised, and what a gap in depth could hide."""

import cv2
import numpy as np

from saycan_ros.core.geometry import Array, Box
from saycan_ros.perception.cloud import Cloud
from saycan_ros.perception.footprints import over
from saycan_ros.perception.groups import grouped, patches

CELL_M = 0.01
LEAST_AREA_M2 = 5e-5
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
    for own in grouped(patches(points, CELL_M)) if len(points) else ():
        # The length of a shadow gives the height of the tallest thing that could cast it.
        ranges = np.linalg.norm(points[own, :2] - view.eye[:2], axis=1)
        height_m = (view.eye[2] - table_m) * (1 - ranges.min() / ranges.max())
        points[own, 2] += np.clip(height_m, *HOLE_HEIGHT_RANGE_M)
    return points


def solid_points(rest: Cloud) -> Array:
    """The points that are part of a surface, and not strays."""
    rest = rest.without_speckle()
    if not len(rest):
        return rest.points
    labels = patches(rest.points, max(CELL_M / 2, 2 * rest.pixel_m))
    areas_m2 = np.bincount(labels)[labels] * rest.pixel_m**2
    return np.asarray(rest.points[areas_m2 >= LEAST_AREA_M2])
