"""Publishes a task's records and keeps its trials, on a thread that the arm never waits for."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from saycan_ros import msg
from saycan_ros.core.record import Record
from saycan_ros.ros import names
from saycan_ros.ros.convert import to_msg
from saycan_ros.ros.host import Host
from saycan_ros.ros.setups import Setups
from saycan_ros.value.keeping import Keeper, new_episode

BACKLOG = 100


class Scribe:
    def __init__(self, host: Host, trials: str) -> None:
        self._host, self._real = host, not names.is_simulated(host.namespace)
        self._setups, self._thread = Setups(host), ThreadPoolExecutor(1)
        self._keeper = Keeper(trials, self._real, host.node.get_logger().warning)
        self._records = host.node.create_publisher(msg.Record, host.public(names.RECORD), BACKLOG)

    def for_task(self) -> Callable[[Record], None]:
        task, began_s = new_episode(), time.time()

        def note(record: Record) -> None:
            stamped = replace(
                record, task=task, began_s=began_s, stamp_s=time.time(), real=self._real,
                setup=self._setups.as_json(),
            )  # fmt: skip
            writing = self._thread.submit(self._write, stamped)
            if record.result:
                writing.result()

        return note

    def _write(self, record: Record) -> None:
        try:
            if self._records.get_subscription_count():
                message = to_msg(record)
                for decision in message.decision:
                    decision.situation.scene.snapshot = []  # It is that of `situation`.
                self._records.publish(message)
            self._keeper.keep(record)
        except Exception as error:  # noqa: BLE001
            self._host.expected(error)  # Logged: a task does not fail for want of its record.
