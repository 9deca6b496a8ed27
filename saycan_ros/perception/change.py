"""Tells whether a frame shows anything that an earlier one did not."""

import cv2
import numpy as np

from saycan_ros.perception.cloud import Cloud
from saycan_ros.perception.view import Image, Mask

SAME_POSE = 0.003
"""Metres, and radians."""
LEAST_CHANGE_M2 = 7e-5
COLOR_LEVELS = 35
LEAST_HOLE_M = 0.02
NEIGHBOURS = np.ones((3, 3), np.uint8)


def unchanged(then: Cloud, now: Cloud) -> bool:
    """Nothing above the table has come, gone, changed colour, or moved by over two pixels."""
    old, new = then.view, now.view
    if not (len(then) and len(now)):
        return False
    if old.depth_m.shape != new.depth_m.shape or np.abs(old.pose - new.pose).max() > SAME_POSE:
        return False
    width = max(3, round(LEAST_HOLE_M / then.pixel_m))
    opened = ((new.depth_m == 0) & (old.depth_m > 0)).astype(np.uint8)
    if cv2.erode(opened, np.ones((width, width), np.uint8), borderValue=(0,)).any():
        return False
    raised = then.mask | now.mask
    x, y, across, down = cv2.boundingRect(raised.astype(np.uint8))
    window = np.s_[y : y + down, x : x + across]
    before, after, slack_m = old.depth_m[window], new.depth_m[window], 2 * then.tolerance_m
    changed = _beyond(before, after, slack_m) | _beyond(after, before, slack_m)
    changed |= (before == 0) & (after > 0) & (cv2.dilate(before, np.ones((width, width))) == 0)
    paints = cv2.absdiff(*(cv2.blur(view.color[window], (3, 3)) for view in (old, new)))
    changed |= cv2.inRange(paints, np.zeros(3), np.full(3, float(COLOR_LEVELS))) == 0
    changed &= raised[window]
    areas = np.bincount(cv2.connectedComponents(changed.astype(np.uint8))[1][changed])
    return bool(areas.max(initial=0) * then.pixel_m**2 < LEAST_CHANGE_M2)


def _beyond(depth: Image, other: Image, slack_m: float) -> Mask:
    """Where `depth` is nearer than `other` is at any neighbouring pixel."""
    nearest = cv2.erode(np.where(other > 0, other, np.float32(1e6)), NEIGHBOURS)
    return np.asarray((depth > 0) & (other > 0) & (depth < nearest - slack_m))
