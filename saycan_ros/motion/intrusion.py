"""Notices something new in the space that the arm is about to sweep."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from saycan_ros.core.errors import FaultError
from saycan_ros.core.geometry import Array, Box
from saycan_ros.core.scene import Scene
from saycan_ros.motion.driver import Sighting
from saycan_ros.motion.robot import Posture, Robot
from saycan_ros.motion.solids import Load, solids_of

KNOWN_WITHIN_M = 0.015
LOAD_WITHIN_M = 0.04
"""The frame and the joint states are not quite simultaneous, and the load moves."""
BERTH_M = 0.02
"""Kept from an intruder on top of the usual clearance, since only its near side is seen."""
ENOUGH_POINTS = 3
SWEEP_STEP_M = 0.06


def _inside(points: Array, poses: Array, sizes: Array, margin_m: float) -> NDArray[np.bool_]:
    local = (points - poses[:, None, :3, 3]) @ poses[:, :3, :3]
    return np.asarray((np.abs(local) <= sizes[:, None] / 2 + margin_m).all(axis=2).any(axis=0))


class IntrusionWatch:
    def __init__(self, robot: Robot, scene: Scene, expected: Sequence[Box]) -> None:
        self._robot = robot
        known = [*expected, *scene.obstacles, *(volume.box for volume in robot.profile.fixtures)]
        known += [solid.box for thing in scene.things for solid in solids_of(thing)]
        self._poses = np.array([box.pose for box in known]).reshape(-1, 4, 4)
        self._sizes = np.array([box.size for box in known]).reshape(-1, 3)
        self._expected = len(expected)
        self._carried: Load | None = None

    def check(self, sighting: Sighting, ahead: Array, width_m: float, load: Load | None) -> None:
        """`ahead` is the rest of the path, as joint positions."""
        robot, points = self._robot, sighting.points
        # Until the load is let go, whatever is seen where it will stand is in its way.
        known = slice(self._expected if load else 0, None)
        points = points[~_inside(points, self._poses[known], self._sizes[known], KNOWN_WITHIN_M)]
        # A frame may predate the release of the load, so it stays excused for the whole plan.
        self._carried = load or self._carried
        if self._carried:
            pose = self._carried.pose(robot.tool_pose(sighting.joints))
            points = points[~_inside(points, pose[None], self._carried.size[None], LOAD_WITHIN_M)]
        if len(points) < ENOUGH_POINTS:
            return
        travel_m = np.append(0.0, np.cumsum(np.abs(np.diff(ahead, axis=0)) @ robot.levers_m))
        _, spaced = np.unique(travel_m // SWEEP_STEP_M, return_index=True)
        hit, moving = np.zeros(len(points), bool), robot.links > 0
        margin_m = robot.profile.limits.clearance + BERTH_M
        for joints in ahead[[*spaced, -1]]:
            view = robot.view(Posture(joints, width_m))
            poses, sizes = view.part_poses[moving], view.part_sizes[moving]
            if load:
                poses = np.vstack([poses, load.pose(robot.tool_pose())[None]])
                sizes = np.vstack([sizes, load.size])
            hit |= _inside(points, poses, sizes, margin_m)
            if hit.sum() >= ENOUGH_POINTS:
                x, y, z = points[hit].mean(axis=0)
                raise FaultError(
                    f"something new is in the arm's path at ({x:.2f}, {y:.2f}, {z:.2f})"
                )
