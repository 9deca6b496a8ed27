"""The robot as its drivers describe it: the URDF, and joint states merged by name."""

import bisect
import math
import time
from collections import deque
from collections.abc import Callable

import numpy as np
from sensor_msgs.msg import JointState
from std_msgs.msg import String

from saycan_ros.core.errors import FaultError
from saycan_ros.core.geometry import Array
from saycan_ros.motion.robot import Posture, Robot
from saycan_ros.ros.convert import seconds
from saycan_ros.ros.demand import OnDemand
from saycan_ros.ros.host import LATCHED_BY_MANY, Host, wait_until
from saycan_ros.settings.profile import Profile

JUST_S, STILL = 0.25, 0.001
FIRST_MESSAGE_S = 4.0
HISTORY = 6000
"""At a Franka's 1 kHz, more than the longest `limits.camera_timeout`."""


class Description:
    """From the driver's topic, or from `topic`. `relay` is told of each one that is taken."""

    def __init__(
        self,
        host: Host,
        profile: Profile,
        topic: str = "",
        relay: Callable[[String], None] = lambda _: None,
    ) -> None:
        self._profile, self._topic = profile, topic or host.driver(profile.arm.description)
        self._urdf = ""
        self._built: tuple[str, Robot] | None = None

        def receive(message: String) -> None:
            # A gripper's driver may publish its own description on the same topic.
            if profile.arm.joints[0] in message.data or profile.arm.joints[0] not in self._urdf:
                self._urdf = message.data
                relay(message)
                host.work(self.robot)

        host.node.create_subscription(String, self._topic, receive, LATCHED_BY_MANY)

    def robot(self) -> Robot:
        """On the worker. A driver that restarts with another calibration is followed."""
        if not wait_until(lambda: self._urdf, FIRST_MESSAGE_S):
            raise FaultError(f"no URDF on {self._topic}; is robot_state_publisher running?")
        urdf = self._urdf
        if self._built is None or self._built[0] != urdf:
            self._built = urdf, Robot(urdf, self._profile)
        return self._built[1]


class JointFeed:
    def __init__(self, host: Host, demand: OnDemand, profile: Profile) -> None:
        self._profile, self._demand = profile, demand
        self._names = (*profile.arm.joints, profile.gripper.joint)
        self._topics = [host.driver(topic) for topic in profile.arm.joint_states]
        self._latest = dict.fromkeys(self._names, (math.nan, math.nan, -math.inf))
        """For each joint: its position, its stamp, and when it arrived."""
        self._history: deque[tuple[float, list[float], float]] = deque(maxlen=HISTORY)
        self.others: set[str] = set()
        for topic in self._topics:
            demand.add(JointState, topic, self._receive, depth=10)

    def _receive(self, message: JointState) -> None:
        stamp_s, now_s, latest = seconds(message.header.stamp), time.monotonic(), self._latest
        for name, position in zip(message.name, message.position, strict=False):
            if name not in latest:
                self.others.add(name)
            # A stamp that does not change is an old measurement, however often it is sent.
            elif stamp_s != latest[name][1] and math.isfinite(position):
                latest[name] = (position, stamp_s, now_s)
        complete = all(math.isfinite(entry[0]) for entry in latest.values())
        if complete and latest[self._names[0]][2] == now_s:
            if self._history and stamp_s < self._history[-1][0]:
                self._history.clear()
            self._history.append((stamp_s, [entry[0] for entry in latest.values()], now_s))

    def _older_than(self, oldest_s: float) -> list[str]:
        return [name for name, entry in self._latest.items() if entry[2] < oldest_s]

    def _posture(self, positions: list[float], time_s: float) -> Posture:
        return Posture(
            np.array(positions[:-1]), self._profile.gripper.width_at(positions[-1]), time_s
        )

    def posture(self) -> Posture:
        self._demand.use()
        if stale := self._older_than(time.monotonic() - self._profile.limits.joint_timeout):
            which = "the joint states are" if len(stale) == len(self._names) else f"{stale[0]} is"
            others = f"; it has {', '.join(sorted(self.others))}" if self.others else ""
            raise FaultError(f"{which} stale or missing on {' and '.join(self._topics)}{others}")
        entries = list(self._latest.values())
        return self._posture([entry[0] for entry in entries], entries[0][1])

    def first_posture(self) -> Posture:
        """One that arrives after this call, which shows that the subscription has connected."""
        began_s = time.monotonic()

        def connected() -> bool:
            return bool(self._history) and not self._older_than(began_s)

        wait_until(connected, FIRST_MESSAGE_S, self._demand.use)
        return self.posture()

    def came_to_rest_s(self) -> float:
        """When the joints and the fingers stopped, if they have only just. Otherwise, now."""
        now_s, later_s = self.first_posture().time_s, math.inf
        history = list(self._history)
        for stamp_s, positions, _ in reversed(history):
            if now_s - stamp_s > JUST_S:
                break
            if math.dist(positions, history[-1][1]) > STILL:
                return min(later_s, now_s)
            later_s = stamp_s
        return now_s

    def recent(self, span_s: float) -> Array | None:
        """The arm's joints over at least the last `span_s`. None if there is a gap that long."""
        now_s, history = self.posture().time_s, list(self._history)
        first = bisect.bisect_right(history, now_s - span_s, key=lambda entry: entry[0]) - 1
        if first < 0 or np.diff([*(entry[0] for entry in history[first:]), now_s]).max() >= span_s:
            return None
        return np.array([positions[:-1] for _, positions, _ in history[first:]])

    def posture_at(self, stamp_s: float) -> tuple[Posture, float] | None:
        """Interpolated, with how many seconds ago that was. None outside the recent history."""
        history = list(self._history)
        if not history or not history[0][0] <= stamp_s <= history[-1][0]:
            return None
        index = bisect.bisect_left(history, stamp_s, key=lambda entry: entry[0])
        (early_s, early, _), (late_s, late, arrived_s) = history[max(index - 1, 0)], history[index]
        share = (stamp_s - early_s) / (late_s - early_s) if index else 0.0
        positions = np.add(early, share * np.subtract(late, early))
        return self._posture(positions.tolist(), stamp_s), time.monotonic() - arrived_s
