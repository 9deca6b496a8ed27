"""Records what can be watched and replayed. It takes no topic that an arm or a driver obeys."""

import queue
import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from diagnostic_msgs.msg import DiagnosticArray
from sensor_msgs.msg import Image
from visualization_msgs.msg import MarkerArray

from saycan_ros import msg
from saycan_ros.ros import names
from saycan_ros.ros.bag_writer import BagWriter
from saycan_ros.ros.host import Host

TOPICS = {
    names.RECORD: msg.Record, names.EXPOSURE: msg.Exposure, names.ROUTE: msg.Route,
    names.MARKERS: MarkerArray, names.SCORES: Image, names.DIAGNOSTICS: DiagnosticArray,
}  # fmt: skip
DEPTH, MOST_WAITING, QUIET_S = 100, 200, 0.3
"""With more messages than MOST_WAITING behind a slow disk, only decisions join the line."""


class Recorder:
    """The disk is written on a thread of its own. `warn` is told if that fails."""

    def __init__(self, host: Host, folder: Path, warn: Callable[[str], object]) -> None:
        self._folder, self._warn = folder, warn
        kinds = {
            names.public(names.REAL, name): f"{kind.__module__.split('.')[0]}/msg/{kind.__name__}"
            for name, kind in TOPICS.items()
        }
        self._bag = BagWriter(folder, kinds)
        self._waiting: queue.Queue[tuple[str, int, bytes] | None] = queue.Queue()
        self._thread = threading.Thread(target=self._write, daemon=True)
        self._thread.start()
        for name, kind in TOPICS.items():
            host.on_spinner(partial(
                host.node.create_subscription, kind, host.public(name), partial(self._hear, name),
                DEPTH, raw=True,
            ))  # fmt: skip

    def _hear(self, name: str, data: bytes) -> None:
        room = name == names.RECORD or self._waiting.qsize() < MOST_WAITING
        if room and self._thread.is_alive():
            self._waiting.put((name, time.time_ns(), data))

    def _write(self) -> None:
        try:
            for name, time_ns, data in iter(self._waiting.get, None):
                topic = names.public(names.REAL, name)
                self._bag.write(topic, time_ns, data, to_disk=name == names.RECORD)
            self._bag.close()
        except OSError as error:
            self._warn(f"recording has stopped: {error.strerror}. {self._folder} is whole so far")

    def close(self) -> None:
        time.sleep(QUIET_S)  # For what was sent just before.
        self._waiting.put(None)
        self._thread.join()
