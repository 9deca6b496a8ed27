"""Controllers with the habits of ros2_control's and the grippers' own, the awkward ones too."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.interpolate import BPoly

from saycan_ros.core.geometry import Array
from saycan_ros.motion.status import Status
from saycan_ros.sim.faults import Faults
from saycan_ros.sim.world import TIMESTEP_S, World

STEPS_PER_CYCLE = 4
CYCLE_S = STEPS_PER_CYCLE * TIMESTEP_S
ASLEEP_BELOW, ASLEEP_AFTER_S = 0.005, 1.0
INVALID_GOAL, PATH_TOLERANCE_VIOLATED, GOAL_TOLERANCE_VIOLATED = -1, -4, -5
FINGER_SPEED_M_S = 0.12
STALL_TIMEOUT_S, EARLY_STALL_S = 1.0, 0.05
GRASP_WINDOW_M, AT_GOAL_M = 0.005, 0.001


@dataclass
class Job:
    """A goal at a controller, and how it ended."""

    status: Status = Status.ACTIVE
    detail: str = ""
    code: int = 0
    stalled: bool = False
    on_cancel: Callable[["Job"], None] = lambda _: None

    def cancel(self) -> None:
        self.on_cancel(self)

    def end(self, status: Status, detail: str = "", code: int = 0) -> None:
        if self.status == Status.ACTIVE:
            self.detail, self.code, self.status = detail, code, status
            self.on_cancel = lambda _: None  # It would hold the whole world in a cycle.


@dataclass(frozen=True, eq=False)
class TrajectoryGoal:
    times_s: Array
    states: Array
    """(points, 1 to 3, joints): positions, then velocities and accelerations where given."""
    path_tolerance: Array | float = 0.0
    """0 leaves it unchecked, as do the two below."""
    goal_tolerance: Array | float = 0.0
    goal_time_s: float = 0.0
    late_s: float = 0.0
    """How far into the trajectory its stamp already is."""


class TrajectoryController:
    def __init__(self, world: World, faults: Faults) -> None:
        self._world, self._faults = world, faults
        self._job, self._time_s = Job(Status.SUCCEEDED), 0.0
        self._running: tuple[TrajectoryGoal, BPoly] | None = None
        self._delayed: deque[tuple[Array, Array]] = deque()

    @property
    def busy(self) -> bool:
        return self._running is not None or bool(self._delayed)

    def accepts(self, goal: TrajectoryGoal) -> bool:
        """Like the real one, it checks neither limits, nor speed, nor the distance to the start."""
        moving_at_end = goal.states.shape[1] > 1 and np.abs(goal.states[-1, 1]).max() > 1.2e-7
        rising = bool((np.diff(goal.times_s) > 0).all())
        expired = goal.late_s > goal.times_s[-1]
        return rising and not (self._faults.inactive or moving_at_end or expired)

    def start(self, goal: TrajectoryGoal) -> Job:
        if not self.accepts(goal):
            return Job(Status.REJECTED)
        if not self._faults.silent_preemption:
            self._job.end(Status.ABORTED, "Current goal cancelled by a new one", INVALID_GOAL)
        times, states = goal.times_s, goal.states
        if times[0] > 0 or len(times) == 1:
            here = np.zeros_like(states[:1])
            here[0, 0] = self._world.joints
            times, states = np.append(0.0, np.maximum(times, 1e-6)), np.vstack([here, states])
        self._running, self._time_s = (goal, _spline(times, states)), goal.late_s
        self._job = Job(on_cancel=self._cancel)
        return self._job

    def _cancel(self, job: Job) -> None:
        if job is self._job and job.status == Status.ACTIVE and not self._faults.mute:
            self._hold(Status.CANCELLED, "cancelled", 0)

    def _hold(self, status: Status, detail: str, code: int) -> None:
        """Stop dead at the measured position, with no ramp."""
        self._world.command_arm(self._world.joints)
        self._running = None
        self._delayed.clear()
        self._job.end(status, detail, code)

    def update(self) -> None:
        if self._faults.mute:
            self._running = None
        if self._running:
            self._advance(*self._running)
        if len(self._delayed) * CYCLE_S > self._faults.lag_s or (
            self._delayed and not self._running
        ):
            self._world.command_arm(*self._delayed.popleft())

    def _advance(self, goal: TrajectoryGoal, spline: BPoly) -> None:
        scaling, end_s = self._faults.scaling, goal.times_s[-1]
        self._time_s += CYCLE_S * scaling
        at_s = min(self._time_s, end_s)
        target = spline(at_s)
        self._delayed.append((target, spline(at_s, 1) * scaling * (at_s < end_s)))
        error = np.abs(self._world.joints - target) * (self._faults.lag_s == 0)

        def beyond(tolerance: Array | float) -> bool:
            return bool(((error > tolerance) & (np.asarray(tolerance) > 0)).any())

        if at_s < end_s:
            if beyond(goal.path_tolerance):
                self._hold(Status.ABORTED, "path tolerance violated", PATH_TOLERANCE_VIOLATED)
        elif not beyond(goal.goal_tolerance):
            self._running = None
            self._job.end(Status.SUCCEEDED)
        elif 0 < goal.goal_time_s < self._time_s - end_s:
            self._hold(Status.ABORTED, "goal time tolerance exceeded", GOAL_TOLERANCE_VIOLATED)


def _spline(times_s: Array, states: Array) -> BPoly:
    """Linear, cubic or quintic, by how many derivatives each point gives."""
    span = np.diff(times_s)[:, None]
    order = states.shape[1]
    degree = 2 * order - 1

    def control_points(ends: Array, h: Array) -> list[Array]:
        points = [ends[:, 0]]
        if order > 1:
            points.append(points[0] + h * ends[:, 1] / degree)
        if order > 2:
            points.append(2 * points[1] - points[0] + h * h * ends[:, 2] / (degree * (degree - 1)))
        return points

    points = control_points(states[:-1], span) + control_points(states[1:], -span)[::-1]
    return BPoly(np.array(points), times_s)


class GripperController:
    def __init__(self, world: World, faults: Faults) -> None:
        self._world, self._faults, self._gripper = world, faults, world.profile.gripper
        self._habit = world.profile.require_simulation().gripper_stall
        self._setpoint_m = self._aim_m = self._goal_m = self._rest_m = self._gripper.width
        self._effort, self._job = world.profile.limits.grip_force, Job(Status.SUCCEEDED)
        self._began_s = self._rest_s = 0.0

    @property
    def width_m(self) -> float:
        return self._gripper.width_at(self._world.gripper_position)

    @property
    def busy(self) -> bool:
        return self._job.status == Status.ACTIVE or self._world.time_s - self._rest_s < 0.5

    def start(self, position: float, effort: float) -> Job:
        goal_m = self._gripper.width_at(position)
        if not -AT_GOAL_M <= goal_m <= self._gripper.width + AT_GOAL_M:
            return Job(Status.ABORTED, "the width is out of range")
        self._job.end(Status.CANCELLED, "replaced by a new goal")
        grasp = self._gripper.closing_grasps and goal_m < self.width_m
        self._goal_m, self._aim_m, self._effort = (
            goal_m,
            0.0 if grasp else goal_m,
            max(effort, 1e-3),
        )
        if self._aim_m > self._setpoint_m:
            self._setpoint_m = max(self._setpoint_m, min(self.width_m, self._aim_m))
        self._began_s = self._rest_s = self._world.time_s
        self._job = Job(on_cancel=self._cancel)
        return self._job

    def _cancel(self, job: Job) -> None:
        if job.status == Status.ACTIVE:
            self._setpoint_m = self._aim_m = self.width_m
            job.end(Status.CANCELLED)

    def update(self) -> None:
        stride_m = FINGER_SPEED_M_S * CYCLE_S * (not self._faults.gripper_jammed)
        self._setpoint_m += min(max(self._aim_m - self._setpoint_m, -stride_m), stride_m)
        self._world.command_gripper(self._gripper.position_for(self._setpoint_m), self._effort)
        now_s, width_m = self._world.time_s, self.width_m
        if abs(width_m - self._rest_m) > AT_GOAL_M / 4:
            self._rest_m, self._rest_s = width_m, now_s
        miss_m = abs(width_m - self._goal_m)
        if self._aim_m != self._goal_m and self._gripper.closing_grasps:
            if now_s - self._rest_s > 0.1 and self._job.status == Status.ACTIVE:
                if miss_m >= GRASP_WINDOW_M:
                    self._setpoint_m = self._aim_m = width_m
                self._job.end(Status.SUCCEEDED if miss_m < GRASP_WINDOW_M else Status.ABORTED)
        elif miss_m < AT_GOAL_M:
            self._job.end(Status.SUCCEEDED)
        elif self._job.status == Status.ACTIVE and (
            now_s - self._rest_s > STALL_TIMEOUT_S
            or (self._habit == "succeeds_early" and now_s - self._began_s > EARLY_STALL_S)
        ):
            self._job.stalled = not self._gripper.closing_grasps
            self._job.end(Status.ABORTED if self._habit == "aborts" else Status.SUCCEEDED)


class Rig:
    """A world with its controllers."""

    def __init__(self, world: World) -> None:
        self.world, self.faults = world, Faults()
        self.arm = TrajectoryController(world, self.faults)
        self.gripper = GripperController(world, self.faults)
        self._stirred_s = world.time_s

    def wake(self) -> None:
        self._stirred_s = self.world.time_s

    @property
    def busy(self) -> bool:
        return self.arm.busy or self.gripper.busy

    def cycle(self) -> None:
        """One control period. A world in which all has come to rest only has its clock moved on."""
        if self.busy or np.abs(self.world.data.qvel).max() > ASLEEP_BELOW:
            self.wake()
        if self.world.time_s - self._stirred_s > ASLEEP_AFTER_S:
            self.world.data.time += CYCLE_S
            return
        self.arm.update()
        self.gripper.update()
        self.world.step(STEPS_PER_CYCLE)
