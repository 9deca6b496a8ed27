"""Tells where one task ends and the next begins, by the silence between their heartbeats."""

import math
import time

from saycan_ros.msg import Heartbeat
from saycan_ros.ros import names
from saycan_ros.ros.host import NEWEST, Host

PAUSE_S = 1.0


class TaskPauses:
    def __init__(self, host: Host) -> None:
        self._heard_s = self._began_s = self._asked_s = -math.inf
        host.node.create_subscription(Heartbeat, names.HEARTBEAT, self._hear, NEWEST)

    def _hear(self, _: Heartbeat) -> None:
        now_s = time.monotonic()
        if now_s - self._heard_s > PAUSE_S:
            self._began_s = now_s
        self._heard_s = now_s

    def passed(self) -> bool:
        """Whether the arm has been without a task at some time since this was last asked."""
        asked_s, self._asked_s = self._asked_s, time.monotonic()
        return self._asked_s - self._heard_s > PAUSE_S or self._began_s > asked_s
