"""Subscriptions that exist only while they are needed, so that an idle node costs nothing."""

import time
from collections.abc import Callable
from typing import Any

from rclpy.qos import QoSProfile, ReliabilityPolicy

from saycan_ros.ros.host import Host

IDLE_S = 3.0


class OnDemand:
    def __init__(self, host: Host) -> None:
        self._host, self._used_s = host, -IDLE_S
        self._wanted: list[tuple[Any, str, Callable[[Any], None], int, bool]] = []
        self._open: dict[int, Any] = {}
        host.node.create_timer(1.0, self._review)

    def add(
        self,
        kind: Any,
        topic: str,
        callback: Callable[[Any], None],
        depth: int = 1,
        raw: bool = False,
    ) -> None:
        self._wanted.append((kind, topic, callback, depth, raw))

    def use(self) -> None:
        """From any thread. The subscriptions then last for IDLE_S."""
        self._used_s = time.monotonic()
        if len(self._open) < len(self._wanted):
            self._host.post(self._review)

    def _review(self) -> None:
        node, needed = self._host.node, time.monotonic() - self._used_s < IDLE_S
        for index, (kind, topic, callback, depth, raw) in enumerate(self._wanted):
            # Large images need retransmission, but a reliable reader hears no best-effort writer.
            writers = node.get_publishers_info_by_topic(topic) if needed and raw else []
            offered = {writer.qos_profile.reliability for writer in writers}
            reliable = offered == {ReliabilityPolicy.RELIABLE}
            policy = ReliabilityPolicy.RELIABLE if reliable else ReliabilityPolicy.BEST_EFFORT
            current = self._open.get(index)
            if current and (not needed or (writers and current.qos_profile.reliability != policy)):
                node.destroy_subscription(self._open.pop(index))
            if needed and index not in self._open:
                qos = QoSProfile(depth=depth, reliability=policy)
                self._open[index] = node.create_subscription(kind, topic, callback, qos, raw=raw)
