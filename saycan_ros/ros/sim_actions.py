"""The simulator's trajectory and gripper actions, under the real drivers' names and types."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

import numpy as np
from control_msgs import action as actions
from control_msgs.action import FollowJointTrajectory, GripperCommand
from rclpy.action import ActionServer, CancelResponse, GoalResponse
from rclpy.action.server import ServerGoalHandle

from saycan_ros.core.geometry import Array
from saycan_ros.motion.status import Status
from saycan_ros.ros.convert import seconds
from saycan_ros.ros.host import Host
from saycan_ros.settings.profile import Profile
from saycan_ros.sim.controllers import Job, Rig, TrajectoryGoal

RESULT_KEPT_S = 10


class SimActions:
    """`rig` gives the current rig; `lock` guards it against the physics thread."""

    def __init__(
        self, host: Host, profile: Profile, rig: Callable[[], Rig], lock: threading.Lock
    ) -> None:
        self._host, self._profile, self._rig, self._lock = host, profile, rig, lock
        self._jobs: dict[bytes, tuple[Job, Future[None]]] = {}
        self._gripper_kind = getattr(actions, profile.require_simulation().gripper_action)
        self._servers = [
            ActionServer(
                host.node, kind, host.driver(name), execute, goal_callback=judge,
                cancel_callback=self._cancel, callback_group=host.reentrant,
                result_timeout=RESULT_KEPT_S,
            )
            for kind, name, execute, judge in (
                (FollowJointTrajectory, profile.arm.action, self._follow, self._judge_trajectory),
                (self._gripper_kind, profile.gripper.action, self._grip, self._judge_grip),
            )
        ]  # fmt: skip

    def report(self, abandon: bool = False) -> None:
        """With the lock held: deliver the results of the jobs that have ended."""
        for key, (job, done) in list(self._jobs.items()):
            if abandon:
                job.end(Status.ABORTED, "the simulator was reset", -1)
            if job.status != Status.ACTIVE:
                del self._jobs[key]
                done.set_result(None)

    def _parse(self, goal: FollowJointTrajectory.Goal) -> TrajectoryGoal | None:
        joints, trajectory = self._profile.arm.joints, goal.trajectory
        rows = [
            [r for r in (p.positions, p.velocities, p.accelerations) if r]
            for p in trajectory.points
        ]
        ragged = len({len(row) for row in rows}) != 1
        ragged |= any(len(values) != len(joints) for row in rows for values in row)
        if ragged or sorted(trajectory.joint_names) != sorted(joints):
            return None
        if any(point.effort or not point.positions for point in trajectory.points):
            return None

        def tolerances(given: list[Any]) -> Array:
            wanted = {tolerance.name: tolerance.position for tolerance in given}
            return np.array(
                [wanted.get(name, 0.0) * (wanted.keys() <= set(joints)) for name in joints]
            )

        rig, stamp_s = self._rig(), seconds(trajectory.header.stamp)
        late_s = rig.world.time_s + rig.faults.controller_clock_s - stamp_s if stamp_s else 0.0
        return TrajectoryGoal(
            np.array([seconds(point.time_from_start) for point in trajectory.points]),
            np.array(rows)[..., [trajectory.joint_names.index(name) for name in joints]],
            tolerances(goal.path_tolerance), tolerances(goal.goal_tolerance),
            seconds(goal.goal_time_tolerance), late_s,
        )  # fmt: skip

    def _judge_trajectory(self, request: FollowJointTrajectory.Goal) -> GoalResponse:
        goal = self._parse(request)
        return (
            GoalResponse.ACCEPT if goal and self._rig().arm.accepts(goal) else GoalResponse.REJECT
        )

    def _judge_grip(self, request: Any) -> GoalResponse:
        fits = self._gripper_kind is GripperCommand or len(request.command.position) == 1
        return GoalResponse.ACCEPT if fits else GoalResponse.REJECT

    def _cancel(self, handle: ServerGoalHandle) -> CancelResponse:
        with self._lock:
            if entry := self._jobs.get(bytes(handle.goal_id.uuid)):
                entry[0].cancel()
        return CancelResponse.ACCEPT

    async def _see_through(self, handle: ServerGoalHandle, start: Callable[[Rig], Job]) -> Job:
        done: Future[None] = Future()
        with self._lock:
            job = Job(Status.CANCELLED) if handle.is_cancel_requested else start(self._rig())
            self._jobs[bytes(handle.goal_id.uuid)] = (job, done)
        await self._host.awaitable(done)
        if job.status == Status.SUCCEEDED:
            handle.succeed()
        else:
            (handle.canceled if handle.is_cancel_requested else handle.abort)()
        return job

    async def _follow(self, handle: ServerGoalHandle) -> FollowJointTrajectory.Result:
        goal = self._parse(handle.request)
        assert goal is not None
        job = await self._see_through(handle, lambda rig: rig.arm.start(goal))
        return FollowJointTrajectory.Result(error_code=job.code, error_string=job.detail)

    async def _grip(self, handle: ServerGoalHandle) -> Any:
        command, gripper = handle.request.command, self._profile.gripper
        if self._gripper_kind is GripperCommand:
            position, effort = command.position, command.max_effort
        else:
            position, effort = command.position[0], next(iter(command.effort), 0.0)
        job = await self._see_through(handle, lambda rig: rig.gripper.start(position, effort))
        reached = job.status == Status.SUCCEEDED and not job.stalled
        result = self._gripper_kind.Result(stalled=job.stalled, reached_goal=reached)
        position = self._rig().world.gripper_position
        if self._gripper_kind is GripperCommand:
            # Franka's goal is half the gap, but its result is the whole.
            result.position = gripper.width_at(position) if gripper.closing_grasps else position
        else:
            result.state.name, result.state.position = [gripper.joint], [position]
        return result
