"""Times a path, and rechecks the result as the controller will run it."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.interpolate import CubicHermiteSpline, CubicSpline

from saycan_ros.core.errors import RefusedError
from saycan_ros.core.geometry import Array
from saycan_ros.motion.clearance import Clearance
from saycan_ros.motion.robot import Robot

POINT_SPACING_S = 0.05
MAX_POINTS = 200
HEADROOM = 1.02


@dataclass(frozen=True, eq=False)
class Trajectory:
    """Starts and ends at rest. Controllers join such points by cubic splines."""

    times_s: Array
    positions: Array
    velocities: Array

    @property
    def duration_s(self) -> float:
        return float(self.times_s[-1])

    @cached_property
    def spline(self) -> CubicHermiteSpline:
        return CubicHermiteSpline(self.times_s, self.positions, self.velocities)

    def fine_times_s(self) -> Array:
        return np.linspace(0.0, self.duration_s, 2 * len(self.times_s) - 1)

    def slowed(self, factor: float) -> "Trajectory":
        return Trajectory(self.times_s * factor, self.positions, self.velocities / factor)


def _tool_points(robot: Robot, path: Array) -> Array:
    return np.array([robot.tool_pose(joints)[:3, 3] for joints in path])


def _excess(trajectory: Trajectory, robot: Robot, tool_speed: float) -> dict[str, float]:
    """For each limit, by what factor time must stretch to meet it."""
    times = trajectory.fine_times_s()
    steps = np.diff(_tool_points(robot, trajectory.spline(times)), axis=0)
    # Acceleration is linear between points, and may jump at them.
    edges = np.append(trajectory.times_s[:-1], trajectory.times_s[1:] - 1e-9)
    acceleration = np.abs(trajectory.spline(edges, 2)).max()
    return {
        "joint speed": (np.abs(trajectory.spline(times, 1)) / robot.speed_limits).max(),
        "acceleration": math.sqrt(acceleration / robot.profile.limits.joint_acceleration),
        "tool speed": (np.linalg.norm(steps, axis=1) / np.diff(times)).max() / tool_speed,
    }


def timed(path: Array, robot: Robot, tool_speed: float) -> Trajectory:
    """Follow evenly spaced points from rest to rest: speed up smoothly, cruise, slow down."""
    curve = CubicSpline(np.linspace(0.0, 1.0, len(path)), path)
    grid = np.linspace(0.0, 1.0, 21)
    slope = np.abs(curve(grid, 1)).max(axis=0) + 1e-9
    tool_slope = (
        np.linalg.norm(np.diff(_tool_points(robot, curve(grid)), axis=0), axis=1).max() * 20
    )
    # On s in [0, 1], a half-cosine ramp to rate v at peak acceleration a takes (pi/2) v / a.
    push = robot.profile.limits.joint_acceleration / slope.max() * 2 / math.pi
    rate = min((robot.speed_limits / slope).min(), tool_speed / (tool_slope + 1e-9), push**0.5)
    ramp_s = max(rate / push, 2 * POINT_SPACING_S)
    rate = min(rate, 1 / ramp_s)
    duration_s = 1 / rate + ramp_s
    count = min(math.ceil(duration_s / POINT_SPACING_S), MAX_POINTS)
    times = np.linspace(0.0, duration_s, count + 1)

    def ramped(t: Array) -> tuple[Array, Array]:
        phase = math.pi * np.clip(t, 0.0, ramp_s) / ramp_s
        distance = ramp_s * (phase - np.sin(phase)) / (2 * math.pi) + np.maximum(t - ramp_s, 0.0)
        return rate * distance, rate * (1 - np.cos(phase)) / 2

    (s_up, v_up), (s_down, v_down) = ramped(times), ramped(times - 1 / rate)
    s, v = np.clip(s_up - s_down, 0.0, 1.0), v_up - v_down
    v[[0, -1]] = 0.0
    draft = Trajectory(times, curve(s), curve(s, 1) * v[:, None])
    return draft.slowed(HEADROOM * max(1.0, *_excess(draft, robot, tool_speed).values()))


def recheck(trajectory: Trajectory, clearance: Clearance, tool_speed: float) -> None:
    """Refuse a trajectory that breaks any limit, whatever produced it."""
    robot = clearance.robot
    if not (np.isfinite(trajectory.positions).all() and np.isfinite(trajectory.velocities).all()):
        raise RefusedError("the trajectory holds a value that is not a number")
    if trajectory.velocities[[0, -1]].any():
        raise RefusedError("the trajectory does not start and end at rest")
    path = trajectory.spline(trajectory.fine_times_s())
    if not robot.within_limits(path):
        raise RefusedError("the trajectory leaves a joint's limits")
    for limit, factor in _excess(trajectory, robot, tool_speed).items():
        if factor > 1.0:
            raise RefusedError(f"the trajectory exceeds the limit on {limit}")
    if violation := clearance.along(path):
        raise RefusedError(str(violation))
