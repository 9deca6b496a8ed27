"""Paths in joint space: straight tool lines, and collision-free routes between postures."""

import itertools
import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from saycan_ros.core.errors import RefusedError
from saycan_ros.core.geometry import Array
from saycan_ros.motion.clearance import Clearance
from saycan_ros.motion.robot import Robot

LINE_STEP_M = 0.005
JUMP_RAD = 0.15
"""A joint that turns more than this in one step of a line is near a singularity."""
LIFTS_M = (0.0, 0.06, 0.15, 0.3)
TREE_ROUNDS, TREE_STEP_RAD = 400, 0.5


def line(robot: Robot, start: Array, shift: ArrayLike, lean_rad: float = 0.0) -> Array:
    """Postures that carry the tool straight along `shift`, as far as the arm can follow.

    Where it cannot keep the tool's orientation, it may lean by `lean_rad`.
    """
    pose, path = robot.tool_pose(start), [start]
    steps = max(1, math.ceil(np.linalg.norm(shift) / LINE_STEP_M - 1e-9))
    for _ in range(steps):
        pose[:3, 3] += np.divide(shift, steps)
        joints = robot.solve(pose, path[-1])
        if joints is None and lean_rad:
            joints = robot.solve(pose, path[-1], lean_rad)
        if joints is None or np.abs(joints - path[-1]).max() > JUMP_RAD:
            break
        path.append(joints)
    return np.array(path)


def rise(robot: Robot, start: Array, height_m: float) -> Array:
    """Straight up. A small arm runs out of height with its tool upright, and may lean it."""
    lean_rad = math.radians(robot.profile.limits.carry_tilt_deg)
    lean_rad -= math.acos(min(1.0, -robot.tool_pose(start)[2, 2]))
    return line(robot, start, (0.0, 0.0, height_m), max(0.0, lean_rad))


def whole_line(robot: Robot, start: Array, shift: ArrayLike) -> Array:
    path = line(robot, start, shift)
    made = robot.tool_pose(path[-1])[:3, 3] - robot.tool_pose(start)[:3, 3]
    if np.linalg.norm(made - np.asarray(shift)) > 0.001:
        raise RefusedError("the straight move is out of reach")
    return path


def reach(robot: Robot, pose: Array, near: Array) -> Array | None:
    """The posture for `pose` on the arm's home branch, each joint on its turn nearest to `near`."""
    facing = robot.home.copy()
    base = robot.data.xanchor[0]
    bearings = [np.arctan2(*(p[:2, 3] - base[:2])[::-1]) for p in (pose, robot.tool_pose(facing))]
    turn = (bearings[0] - bearings[1] + math.pi) % math.tau - math.pi
    facing[0] += turn * robot.data.xaxis[0, 2]
    joints = robot.solve(pose, np.clip(facing, robot.lower, robot.upper))
    return None if joints is None else nearest_turns(robot, joints, near)


def nearest_turns(robot: Robot, joints: Array, near: Array) -> Array:
    """The same posture, with whole turns added where that is legal and shortens the way."""
    turned = joints + math.tau * np.round((near - joints) / math.tau)
    return np.where((turned >= robot.lower) & (turned <= robot.upper), turned, joints)


def _tilt_fault(clearance: Clearance, start: Array, end: Array) -> str:
    robot, load = clearance.robot, clearance.load
    if load is None:
        return ""
    upright = [load.pose(robot.tool_pose(q))[2, 2] for q in np.linspace(start, end, 9)]
    allowed = min(math.cos(math.radians(robot.profile.limits.carry_tilt_deg)), upright[0] - 1e-3)
    return f"the {load.thing.name} would tip over" if min(upright) < allowed else ""


def _fault(clearance: Clearance, start: Array, end: Array) -> str:
    return _tilt_fault(clearance, start, end) or str(clearance.along(np.array([start, end])) or "")


def _tree_route(
    clearance: Clearance, start: Array, goal: Array, rounds: Iterator[int]
) -> list[Array] | None:
    """RRT-Connect. Seeded, so that the same question always has the same answer."""
    robot, random = clearance.robot, np.random.default_rng(0)
    low = np.maximum(np.minimum(start, goal) - 1.2, robot.lower)
    high = np.minimum(np.maximum(start, goal) + 1.2, robot.upper)
    trees: list[list[list[Array]]] = [[[start]], [[goal]]]

    def sample() -> Array:
        joints = random.uniform(low, high)
        if clearance.load is None:
            return joints
        # Few random postures keep a load upright; these do.
        seed = start + random.uniform() * (goal - start)
        pose = robot.tool_pose(seed)
        pose[:3, 3] += random.uniform(-0.3, 0.3, 3) * robot.levers_m[0] / 1.2
        upright = robot.solve(pose, seed)
        return joints if upright is None else upright

    def grow(tree: list[list[Array]], target: Array) -> bool:
        branch = min(tree, key=lambda way: np.abs(way[-1] - target).sum())
        steps = max(1, math.ceil(np.abs(target - branch[-1]).max() / TREE_STEP_RAD))
        for joints in np.linspace(branch[-1], target, steps + 1)[1:]:
            if _fault(clearance, branch[-1], joints):
                return False
            branch = [*branch, joints]
            tree.append(branch)
        return True

    for turn, _ in enumerate(itertools.islice(rounds, TREE_ROUNDS)):
        mine, other = trees[turn % 2], trees[1 - turn % 2]
        size = len(mine)
        grow(mine, sample())
        if len(mine) > size and grow(other, mine[-1][-1]):
            return trees[0][-1] + trees[1][-1][-2::-1]
    return None


def _shortened(clearance: Clearance, way: list[Array]) -> Iterator[Array]:
    index = 0
    while index < len(way) - 1:
        onward = range(len(way) - 1, index + 1, -1)
        ahead = next((i for i in onward if not _fault(clearance, way[index], way[i])), index + 1)
        yield np.array([way[index], way[ahead]])
        index = ahead


def route(clearance: Clearance, start: Array, goal: Array, rounds: Iterator[int]) -> list[Array]:
    """Legs from `start` to `goal`: direct, else up and over, else round whatever is in the way.

    The search for a way round draws on `rounds`, and gives up when those run out.
    """
    robot = clearance.robot
    if violation := clearance.violation(start) or clearance.violation(goal):
        raise RefusedError(str(violation))
    floor_m = min(robot.tool_pose(joints)[2, 3] for joints in (start, goal))

    def lifted(joints: Array, lift_m: float) -> Array:
        height_m = floor_m + lift_m - robot.tool_pose(joints)[2, 3]
        return rise(robot, joints, height_m) if height_m > 0.01 else joints[None]

    direct = ""
    for lift_m in LIFTS_M:
        up, down = lifted(start, lift_m), lifted(goal, lift_m)[::-1]
        fault = _fault(clearance, up[-1], down[0]) or clearance.along(up) or clearance.along(down)
        if not fault:
            legs = (up, np.array([up[-1], down[0]]), down)
            return [leg for leg in legs if np.abs(leg[-1] - leg[0]).max() > 1e-4]
        direct = direct or str(fault)
    way = _tree_route(clearance, start, goal, rounds)
    if way is None:
        raise RefusedError(f"there is no free path: {direct}")
    return list(_shortened(clearance, way))
