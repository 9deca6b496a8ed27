"""Goals for the trajectory controller and for either kind of gripper controller."""

from typing import Any

from builtin_interfaces.msg import Duration
from control_msgs.action import FollowJointTrajectory, GripperCommand, ParallelGripperCommand
from control_msgs.msg import JointTolerance
from rclpy.action import ActionClient, get_action_names_and_types
from trajectory_msgs.msg import JointTrajectoryPoint

from saycan_ros.core.errors import FaultError
from saycan_ros.motion.trajectory import Trajectory
from saycan_ros.ros.calls import require_single
from saycan_ros.ros.convert import stamp_of
from saycan_ros.ros.host import Host, wait_until
from saycan_ros.ros.robot_feed import FIRST_MESSAGE_S
from saycan_ros.settings.profile import Profile

GRIPPER_ACTIONS = (GripperCommand, ParallelGripperCommand)
LAG_ALLOWANCE = 4
"""The controller's path tolerance is on position at a time, so it must allow for lag as well."""
GOAL_TIME_S = 2.5


def trajectory_goal(profile: Profile, trajectory: Trajectory) -> FollowJointTrajectory.Goal:
    """Its stamp stays 0, "start now", which is right whatever the controller's clock says."""
    goal, joints, limits = FollowJointTrajectory.Goal(), profile.arm.joints, profile.limits
    goal.trajectory.joint_names = list(joints)
    goal.trajectory.points = [
        JointTrajectoryPoint(positions=q, velocities=v, time_from_start=stamp_of(Duration, t))
        for t, q, v in zip(
            trajectory.times_s.tolist(), trajectory.positions.tolist(),
            trajectory.velocities.tolist(), strict=True,
        )
    ]  # fmt: skip
    along_rad = LAG_ALLOWANCE * limits.path_tolerance
    goal.path_tolerance = [JointTolerance(name=name, position=along_rad) for name in joints]
    goal.goal_tolerance = [JointTolerance(name=n, position=limits.goal_tolerance) for n in joints]
    goal.goal_time_tolerance = stamp_of(Duration, GOAL_TIME_S)
    return goal


def gripper_goal(kind: Any, joint: str, position: float, effort: float) -> Any:
    goal = kind.Goal()
    if kind is GripperCommand:
        goal.command.position, goal.command.max_effort = float(position), float(effort)
    else:
        goal.command.name = [joint]
        goal.command.position, goal.command.effort = [float(position)], [float(effort)]
    return goal


class Controller:
    """The one server of an action, whichever of `kinds` it turns out to serve."""

    def __init__(self, host: Host, action: str, kinds: tuple[Any, ...]) -> None:
        self._host, self.action = host, host.driver(action)
        self._kinds = {f"control_msgs/action/{kind.__name__}": kind for kind in kinds}
        self.kind: Any = None
        self.client: ActionClient | None = None

    def _served(self) -> set[str]:
        writers = self._host.node.get_publishers_info_by_topic(f"{self.action}/_action/feedback")
        return {writer.topic_type.removesuffix("_FeedbackMessage") for writer in writers}

    def connect(self) -> None:
        """On the worker."""
        if not wait_until(self._served, FIRST_MESSAGE_S):
            actions = get_action_names_and_types(self._host.node)
            alike = [name for name, types in actions if self._kinds.keys() & types]
            alike = [name for name in alike if name != self.action]
            hint = f"; the profile may mean {' or '.join(alike)}" if alike else ""
            raise FaultError(f"nothing serves {self.action}; is its controller loaded?{hint}")
        require_single(self._host, self.action, "controllers")
        served = min(self._served(), default="nothing")
        if served not in self._kinds:
            raise FaultError(f"{self.action} is {served}, not {' or '.join(self._kinds)}")
        if self.kind is not self._kinds[served]:
            self._host.on_spinner(lambda: self._open(self._kinds[served]))
        if not wait_until(lambda: self.client and self.client.server_is_ready(), FIRST_MESSAGE_S):
            raise FaultError(f"{self.action} is listed but cannot be reached")

    def _open(self, kind: Any) -> None:
        if self.client:
            self.client.destroy()
        self.kind, self.client = kind, ActionClient(self._host.node, kind, self.action)
