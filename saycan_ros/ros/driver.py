"""The Driver port, on a robot's ROS drivers and the perception node."""

import time
import uuid
from collections.abc import Callable
from typing import Any

import numpy as np
from control_msgs.action import FollowJointTrajectory
from geometry_msgs.msg import WrenchStamped

from saycan_ros.core.errors import FaultError
from saycan_ros.core.geometry import Array
from saycan_ros.motion.driver import Command, Sighting
from saycan_ros.motion.interlock import Interlock
from saycan_ros.motion.robot import Posture
from saycan_ros.motion.trajectory import Trajectory
from saycan_ros.msg import Occupancy
from saycan_ros.ros import names
from saycan_ros.ros.calls import SentGoal
from saycan_ros.ros.controllers import GRIPPER_ACTIONS, Controller, gripper_goal, trajectory_goal
from saycan_ros.ros.dead_man import DeadMan
from saycan_ros.ros.demand import OnDemand
from saycan_ros.ros.host import Host, wait_until
from saycan_ros.ros.robot_feed import FIRST_MESSAGE_S, JointFeed
from saycan_ros.ros.signals import StopSignals
from saycan_ros.settings.profile import Profile

TICK_S = 0.01


class WrenchFeed:
    def __init__(self, host: Host, demand: OnDemand, topic: str, timeout_s: float) -> None:
        self._topic, self._timeout_s = host.driver(topic), timeout_s
        self._demand, self._latest = demand, (np.zeros(3), -np.inf)
        demand.add(WrenchStamped, self._topic, self._receive)

    def _receive(self, message: WrenchStamped) -> None:
        force = message.wrench.force
        if np.isfinite(force_n := np.array([force.x, force.y, force.z])).all():
            self._latest = (force_n, time.monotonic())

    def connect(self) -> None:
        began_s = time.monotonic()
        wait_until(lambda: self._latest[1] > began_s, FIRST_MESSAGE_S, self._demand.use)
        self.force_n()

    def force_n(self) -> Array:
        if time.monotonic() - self._latest[1] > self._timeout_s:
            raise FaultError(
                f"no force on {self._topic}; start its broadcaster, or unset arm.wrench"
            )
        return self._latest[0]


class RosDriver:
    def __init__(
        self, host: Host, profile: Profile, interlock: Interlock, stop: Callable[[str], None]
    ) -> None:
        self._host, self._profile, self._interlock = host, profile, interlock
        self._demand = demand = OnDemand(host)
        self._joints = JointFeed(host, demand, profile)
        self._signals = StopSignals(host, demand, profile, stop)
        topic, timeout_s = profile.arm.wrench, profile.limits.joint_timeout
        self._wrench = WrenchFeed(host, demand, topic, timeout_s) if topic else None
        self._arm = Controller(host, profile.arm.action, (FollowJointTrajectory,))
        self._gripper = Controller(host, profile.gripper.action, GRIPPER_ACTIONS)
        self.dead_man = DeadMan(host, self._arm.action)
        self._motion: SentGoal | None = None
        self._sighting: Sighting | None = None
        self._sighted_s, self._blind = 0.0, ""
        host.node.create_subscription(Occupancy, names.OCCUPANCY, self._see, 1)

    def connect(self) -> None:
        """Raise unless everything that a motion depends on is there, once, and healthy."""
        self.dead_man.connect()
        self._joints.first_posture()
        self._arm.connect()
        self._gripper.connect()
        self._signals.connect()
        if self._wrench:
            self._wrench.connect()
        self._sighting, self._blind = None, ""

    def looked(self) -> None:
        """A whole scene has just arrived, which is as good as a sighting of nothing new."""
        self._sighting, self._sighted_s, self._blind = None, time.monotonic(), ""

    def _see(self, message: Occupancy) -> None:
        self._sighted_s, self._blind = time.monotonic(), message.error.message
        if not self._blind:
            points = np.array(message.points, float).reshape(-1, 3)
            self._sighting = Sighting(points, np.array(message.joints))

    def posture(self) -> Posture:
        return self._joints.posture()

    def recent_joints(self, span_s: float) -> Array | None:
        return self._joints.recent(span_s)

    def force_n(self) -> Array | None:
        return self._wrench.force_n() if self._wrench else None

    def sighting(self) -> Sighting | None:
        if self._blind:
            raise FaultError(self._blind)
        if (age_s := time.monotonic() - self._sighted_s) > self._profile.limits.camera_timeout:
            raise FaultError(f"the camera's view is stale: no frame for {age_s:.1f} s")
        return self._sighting

    def _send(self, controller: Controller, goal: Any) -> SentGoal:
        """On the spinner, where stops arrive too: none can fall between check and goal."""
        self._interlock.check()
        if controller is not self._arm:
            return SentGoal(self._host, controller.client, goal)
        identity = uuid.uuid4()
        self.dead_man.guard(identity)
        self._motion = SentGoal(self._host, controller.client, goal, goal_id=identity)
        return self._motion

    def follow(self, trajectory: Trajectory) -> Command:
        goal = trajectory_goal(self._profile, trajectory)
        return self._host.on_spinner(lambda: self._send(self._arm, goal))

    def grip(self, position: float, effort: float) -> Command:
        goal = gripper_goal(self._gripper.kind, self._profile.gripper.joint, position, effort)
        return self._host.on_spinner(lambda: self._send(self._gripper, goal))

    def halt(self) -> None:
        """On the spinner: cancel the motion without waiting for the worker to notice."""
        if self._motion:
            self._motion.cancel_now()

    def check(self) -> None:
        self._demand.use()
        if self._host.ending.is_set():
            self._interlock.trip("the arm node is shutting down")
        self._interlock.check()
        self._signals.check()

    def wait(self) -> float:
        time.sleep(TICK_S)
        self.dead_man.tick(self._motion is not None and not self._motion.ended())
        return time.monotonic()
