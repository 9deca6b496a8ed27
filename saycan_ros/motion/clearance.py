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
        self._poses = np.array([solid.pose for solid in solids])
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

    def _stand(self, joints: Array) -> Array:
        """Take up a posture, and give the centre of each part."""
        robot = self.robot
        robot.set(joints, self.grip_width_m)
        if self.load:
            self._shape(self._geoms[-1], self.load.pose(robot.tool_pose()), self.load.size / 2)
        return np.asarray(robot.data.geom_xpos[self._geoms])

    def _suspects(self, centers: Array) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """By bounding spheres: rows of (posture, solid, part), and of (posture, self pair)."""

        def gaps(points: Array, poses: Array, halves: Array) -> Array:
            local = ((points - poses[..., :3, 3])[..., None, :] @ poses[..., :3, :3])[..., 0, :]
            beyond = np.maximum(np.abs(local) - halves, 0.0)
            return np.asarray(np.sqrt((beyond * beyond).sum(axis=-1)))

        # One sphere round all the places of a part rules out most solids for every posture.
        middle, reach = centers.mean(axis=0), self._keep.T + self._radii
        roam = np.linalg.norm(centers - middle, axis=2).max(axis=0)
        near = gaps(middle, self._poses[:, None], self._halves[:, None]) < reach + roam
        pairs, (solids, parts) = np.argwhere(near), np.nonzero(near)
        postures, which = np.nonzero(
            gaps(centers[:, parts], self._poses[solids], self._halves[solids]) < reach[near]
        )
        first, second = self._pairs.T
        apart = np.linalg.norm(centers[:, first] - centers[:, second], axis=2)
        touching = apart - self._radii[first] - self._radii[second] < self._keep_self
        return np.column_stack([postures, pairs[which]]), np.argwhere(touching)

    def _too_near(self, postures: Array) -> Iterator[tuple[int, int, bool, float]]:
        """(part, solid or self pair, whether it is a self pair, distance) for each fault."""
        robot, standing, last = self.robot, len(postures) - 1, -1
        outer, inner = self._suspects(np.array([self._stand(joints) for joints in postures]))
        suspects = [(at, False, solid, part) for at, solid, part in outer.tolist()]
        suspects += [(at, True, pair, self._pairs[pair, 1]) for at, pair in inner.tolist()]
        for at, is_self, index, part in sorted(suspects):
            if at != standing:
                self._stand(postures[at])
                standing, last = at, -1
            if is_self:
                keep, other = self._keep_self[index], self._geoms[self._pairs[index, 0]]
            else:
                keep, round_ = self._keep[part, index], self.solids[index].round
                other = self._probes["obstacle", CYLINDER if round_ else BOX]
                if index != last:
                    self._shape(other, self._poses[index], self._halves[index])
                    last = index
            distance = _distance(robot, (self._geoms[part], other), max(keep, 0.0) + SLACK_M)
            if distance < keep:
                yield part, index, is_self, distance

    def _name(self, part: int) -> str:
        if self.load and part == len(self.robot.parts):
            return self.load.thing.name
        return self.robot.part_name(part)

    def violation(self, joints: Array) -> Violation | None:
        """The first fault in one posture, or in several."""
        for part, index, is_self, distance in self._too_near(np.atleast_2d(joints)):
            other = self._name(self._pairs[index, 0]) if is_self else self.solids[index].name
            return Violation(self._name(part), other, distance)
        return None

    def excuse(self, joints: Array, load_only: bool = False) -> None:
        """Let what is too near at `joints` stay that near, so that the arm can move away."""
        for part, index, is_self, distance in list(self._too_near(joints[None])):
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
        sparse, rest = samples[::8], samples[np.arange(len(samples)) % 8 > 0]
        return self.violation(sparse) or (self.violation(rest) if len(rest) else None)
