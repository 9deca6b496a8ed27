"""Knows what is in the hand where the camera is too close to see it: by where the fingers shut."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from saycan_ros.core.frame import RobotView
from saycan_ros.core.geometry import Array, Box, vec3
from saycan_ros.core.scene import Thing
from saycan_ros.motion.robot import heading

FINGERS_MOVED_M = 0.002
WITHIN_M = 0.01


@dataclass(frozen=True, eq=False)
class Grasp:
    thing: Thing
    origin: Box
    tool_pose: Array

    def box(self, tool_pose: Array) -> Box:
        pose = tool_pose @ np.linalg.inv(self.tool_pose) @ self.origin.pose
        return Box(vec3(pose[:3, 3]), self.origin.size, heading(pose))

    def carried(self, tool_pose: Array) -> Thing:
        box = self.box(tool_pose)
        return replace(self.thing, box=box, interior=None, visible=True, on="", inside="", zones=())


def _grasp_at(tool_pose: Array, things: Sequence[Thing]) -> Grasp | None:
    """The smallest thing there, since a block lies within its tray's outline."""
    grasps = [
        Grasp(thing, thing.box, tool_pose)
        for thing in things
        if thing.box and not thing.kind.furniture and thing.box.contains(tool_pose[:3, 3], WITHIN_M)
    ]
    return min(grasps, key=lambda grasp: math.prod(grasp.origin.size), default=None)


class Carrying:
    def __init__(self) -> None:
        self.grasp: Grasp | None = None
        self._width_m = 0.0
        self._tool_pose: Array = np.eye(4)

    def follow(self, robot: RobotView, things: Sequence[Thing]) -> Thing | None:
        """Call it often while the arm works. Returns a thing that has just been set down."""
        change_m, released = robot.grip_width_m - self._width_m, None
        # The fingers moved at some time since the last call, and they do so at a path's bottom.
        tool_pose = min(self._tool_pose, robot.tool_pose, key=lambda pose: pose[2, 3])
        if self.grasp and change_m > FINGERS_MOVED_M:
            released, self.grasp = self.grasp.carried(tool_pose), None
        elif not robot.gripping:
            self.grasp = None
        elif self.grasp is None and change_m < -FINGERS_MOVED_M:
            self.grasp = _grasp_at(tool_pose, things)
        if abs(change_m) > FINGERS_MOVED_M:
            self._width_m = robot.grip_width_m
        self._tool_pose = robot.tool_pose
        return released
