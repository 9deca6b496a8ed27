"""Boxes round the space that an unrecognised object hides from the camera."""

import cv2
import numpy as np

from saycan_ros.core.geometry import Array, Box
from saycan_ros.perception.cloud import thinned
from saycan_ros.perception.footprints import bounding_box, hull

CELL_M = 0.01
HIDDEN_CELLS = 3
"""Space counts if a thing this many cells across could stand in it unseen."""
LEAST_HEIGHT_M, TIER_M = 0.02, 0.04
LONGEST_M = 0.6
MOST_RAYS = 600


def shadow(points: Array, eye: Array, table_height_m: float) -> list[Box]:
    """Steps that go down from behind the points to where the table is seen again."""
    rays = thinned(points, MOST_RAYS) - eye
    rays /= np.maximum(np.linalg.norm(rays[:, :2], axis=1, keepdims=True), 1e-6)
    starts = thinned(points, MOST_RAYS) - (0, 0, table_height_m)
    reach_m = min(LONGEST_M, float((starts[:, 2] / np.maximum(-rays[:, 2], 1e-6)).max()))
    if reach_m < HIDDEN_CELLS * CELL_M:
        return []
    hidden = (starts + rays * np.arange(0, reach_m, CELL_M / 2)[:, None, None]).reshape(-1, 3)
    hidden = hidden[hidden[:, 2] > 0]
    corner = points[:, :2].min(axis=0) - reach_m - 2 * CELL_M
    columns, rows = ((hidden[:, :2] - corner) // CELL_M).astype(np.intp).T
    heights = np.zeros((rows.max() + 2, columns.max() + 2), np.float32)
    np.maximum.at(heights.ravel(), rows * heights.shape[1] + columns, hidden[:, 2].astype("f4"))
    cv2.fillConvexPoly(heights, ((hull(points) - corner) // CELL_M).astype(np.int32), (0,))
    heights = np.asarray(cv2.morphologyEx(heights, cv2.MORPH_OPEN, np.ones((HIDDEN_CELLS,) * 2)))
    rows, columns = np.nonzero(heights > LEAST_HEIGHT_M)
    tops, boxes = heights[rows, columns], []
    cells = corner + CELL_M * (np.column_stack([columns, rows]) + 0.5)
    for tier in np.unique(tops // TIER_M):
        chosen = tops // TIER_M == tier
        box = bounding_box(
            cells[chosen], table_height_m, table_height_m + float(tops[chosen].max())
        )
        x, y, z = box.size
        boxes.append(Box(box.center, (x + CELL_M, y + CELL_M, z), box.yaw))
    return boxes
