"""Is a posture far enough from everything? Exact distances between convex parts, from MuJoCo."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import mujoco
import numpy as np
from numpy.typing import NDArray

from saycan_ros.core.geometry import Array
from saycan_ros.core.scene import TABLE
from saycan_ros.motion.robot import Robot
from saycan_ros.motion.solids import Load, Solid

NEAR_M = 0.0015
"""What the gripper and its load keep from things during a slow, straight approach."""
SELF_M = 0.008
SLACK_M = 0.001
"""How much nearer a pair may come that was too near to begin with."""
BOX, CYLINDER = int(mujoco.mjtGeom.mjGEOM_BOX), int(mujoco.mjtGeom.mjGEOM_CYLINDER)


@dataclass(frozen=True)
class Violation:
    part: str
    other: str
    distance_m: float

    def __str__(self) -> str:
        verb = "hit" if self.distance_m <= 0 else f"come within {1000 * self.distance_m:.0f} mm of"
        return f"the {self.part} would {verb} the {self.other}"


def _distance(robot: Robot, geoms: Iterable[int], limit_m: float) -> float:
    return float(mujoco.mj_geomDistance(robot.model, robot.data, *geoms, limit_m, None))


@cache
def _self_pairs(robot: Robot) -> tuple[NDArray[np.intp], Array]:
    """Pairs of parts that are two or more joints apart and free at home, with what each keeps."""
    robot.set(robot.home, robot.profile.gripper.width)
    pairs = np.argwhere(robot.links[:, None] + 1 < robot.links[None, :])
    at_home = np.array([_distance(robot, robot.parts[pair], 1.0) for pair in pairs])
    keep = np.minimum(SELF_M, at_home / 2)
    return pairs[at_home > 0], keep[at_home > 0]


class Clearance:
    """The distances to keep among one robot, one load and one set of solids."""

    def __init__(
        self,
        robot: Robot,
        solids: Sequence[Solid],
        grip_width_m: float,
        load: Load | None = None,
        near: bool = False,
    ) -> None:
        self.robot, self.solids, self.grip_width_m, self.load = robot, solids, grip_width_m, load
        self._poses = np.array([solid.box.pose for solid in solids])
        self._halves = np.array([solid.box.size for solid in solids]) / 2
        self._probes = {
            (role, kind): robot.model.geom(f"{role}{kind}").id
            for role in ("obstacle", "held")
            for kind in (BOX, CYLINDER)
        }
        # The load is one more part, after the robot's own.
        self._geoms, in_tool, links = robot.parts, robot.in_tool, robot.links
        self._radii = robot.model.geom_rbound[robot.parts]
        self._pairs, self._keep_self = _self_pairs(robot)
        if load:
            held = self._probes["held", CYLINDER if load.thing.kind.round else BOX]
            self._geoms, in_tool = np.append(self._geoms, held), np.append(in_tool, True)
            links = np.append(links, links.max())
            self._radii = np.append(self._radii, np.linalg.norm(load.size) / 2)
            far = np.flatnonzero(links + 2 < links.max())
            self._pairs = np.vstack([self._pairs, [(part, len(links) - 1) for part in far]])
            self._keep_self = np.append(self._keep_self, [SELF_M] * len(far))
        self._keep_self = self._keep_self.copy()
        self._keep = np.full((len(links), len(solids)), robot.profile.limits.clearance)
        if near:
            self._keep[np.ix_(in_tool, [not solid.forbidden for solid in solids])] = NEAR_M
        self._keep[links == 0] = -np.inf
        # The first link only turns on the spot, however close to the table it was built.
        self._keep[np.ix_(links == 1, [solid.name == TABLE for solid in solids])] = -np.inf

    def _shape(self, geom: int, pose: Array, half: Array) -> int:
        model, data = self.robot.model, self.robot.data
        data.geom_xpos[geom], data.geom_xmat[geom] = pose[:3, 3], pose[:3, :3].ravel()
        model.geom_size[geom] = half if model.geom_type[geom] == BOX else (half[0], half[2], 0)
        model.geom_rbound[geom] = math.hypot(*half)
        return geom

    def _too_near(self, joints: Array) -> Iterator[tuple[int, int, bool, float]]:
        """(part, solid or self pair, whether it is a self pair, distance) for each fault."""
        robot = self.robot
        robot.set(joints, self.grip_width_m)
        if self.load:
            self._shape(self._geoms[-1], self.load.pose(robot.tool_pose()), self.load.size / 2)
        centers = robot.data.geom_xpos[self._geoms]
        local = (centers - self._poses[:, None, :3, 3]) @ self._poses[:, :3, :3]
        beyond = np.maximum(np.abs(local) - self._halves[:, None], 0.0)
        bound = np.sqrt((beyond * beyond).sum(axis=2)) - self._radii
        last = probe = -1
        for solid, part in np.argwhere(bound < self._keep.T).tolist():
            if solid != last:
                probe = self._probes["obstacle", CYLINDER if self.solids[solid].round else BOX]
                self._shape(probe, self._poses[solid], self._halves[solid])
                last = solid
            keep = self._keep[part, solid]
            distance = _distance(robot, (self._geoms[part], probe), max(keep, 0.0) + SLACK_M)
            if distance < keep:
                yield part, solid, False, distance
        first, second = self._pairs.T
        apart = np.linalg.norm(centers[first] - centers[second], axis=1)
        bound = apart - self._radii[first] - self._radii[second]
        for pair in np.flatnonzero(bound < self._keep_self).tolist():
            distance = _distance(robot, self._geoms[self._pairs[pair]], SELF_M + SLACK_M)
            if distance < self._keep_self[pair]:
                yield second[pair], pair, True, distance

    def _name(self, part: int) -> str:
        if self.load and part == len(self.robot.parts):
            return self.load.thing.name
        return self.robot.part_name(part)

    def violation(self, joints: Array) -> Violation | None:
        for part, index, is_self, distance in self._too_near(joints):
            other = self._name(self._pairs[index, 0]) if is_self else self.solids[index].name
            return Violation(self._name(part), other, distance)
        return None

    def excuse(self, joints: Array, load_only: bool = False) -> None:
        """Let what is too near at `joints` stay that near, so that the arm can move away."""
        for part, index, is_self, distance in list(self._too_near(joints)):
            if load_only and (part < len(self.robot.parts) or is_self):
                continue
            if is_self:
                self._keep_self[index] = distance - SLACK_M
            else:
                self._keep[part, index] = distance - SLACK_M

    def along(self, path: Array) -> Violation | None:
        """The first fault on a path of joint positions, which is straight between its rows."""
        # No point of the robot moves further between checks than the clearance that it keeps.
        stride_m = self.robot.profile.limits.clearance
        travel_m = np.append(0.0, np.cumsum(np.abs(np.diff(path, axis=0)) @ self.robot.levers_m))
        marks = np.linspace(0.0, travel_m[-1], math.ceil(travel_m[-1] / stride_m) + 1)
        marks = np.union1d(marks, travel_m)
        samples = np.column_stack([np.interp(marks, travel_m, column) for column in path.T])
        # A blocked path is usually blocked for a good stretch, so look sparsely first.
        for index in np.argsort(np.arange(len(samples)) % 8, kind="stable"):
            if violation := self.violation(samples[index]):
                return violation
        return None
