"""Tells the robot from the rest."""

import numpy as np

from saycan_ros.core.frame import RobotView
from saycan_ros.core.geometry import UNIT_CORNERS, Array
from saycan_ros.perception.view import Mask


def part_corners(robot: RobotView, pad_m: float) -> Array:
    """(parts, 8, 3): the corners of each padded box."""
    local = UNIT_CORNERS * (robot.part_sizes[:, None] + 2 * pad_m)
    rotations, centers = robot.part_poses[:, :3, :3], robot.part_poses[:, None, :3, 3]
    return np.asarray(local @ rotations.transpose(0, 2, 1) + centers)


def on_robot(robot: RobotView, points: Array, pad_m: float) -> Mask:
    x, y, z = np.ascontiguousarray(points.T, np.float32)
    corners = part_corners(robot, pad_m).astype(np.float32)
    bounds = zip(corners.min(axis=1), corners.max(axis=1), strict=True)
    free = np.ones(len(points), bool)
    for pose, size, (low, high) in zip(robot.part_poses, robot.part_sizes, bounds, strict=True):
        around = (x >= low[0]) & (x <= high[0]) & (y >= low[1]) & (y <= high[1])
        near = np.flatnonzero(free & around & (z >= low[2]) & (z <= high[2]))
        local = (points[near] - pose[:3, 3]) @ pose[:3, :3]
        free[near] = (np.abs(local) > size / 2 + pad_m).any(axis=1)
    return ~free
