"""Writes a rosbag2 in MCAP that is whole after every message, so that a kill loses none."""

import contextlib
import io
import json
import os
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import yaml
from mcap.data_stream import RecordBuilder
from mcap.records import DataEnd, Footer
from mcap.writer import MCAP0_MAGIC, Writer
from rosbags.typesys import Stores, get_types_from_msg, get_typestore
from rosbags.typesys.store import Typestore

from saycan_ros import msg
from saycan_ros.core.errors import BadInputError
from saycan_ros.settings.files import require_new_bag

PACKAGE, METADATA_VERSION = "saycan_ros", 8
"""Jazzy writes version 9 and reads both. In 8, no QoS is an empty string."""


def _types() -> Typestore:
    store = get_typestore(Stores.ROS2_JAZZY)
    shares = (prefix / "share" / PACKAGE for prefix in Path(msg.__file__).parents)
    for path in next(filter(Path.is_dir, shares)).glob("msg/*.msg"):
        store.register(get_types_from_msg(path.read_text("utf-8"), f"{PACKAGE}/msg/{path.stem}"))
    return store


def _ending() -> bytes:
    """What closes an MCAP file that has no index."""
    builder = RecordBuilder()
    DataEnd(0).write(builder)
    Footer(0, 0, 0).write(builder)
    return bytes(builder.end() + MCAP0_MAGIC)


class _Spool(io.BytesIO):
    """Holds what has not reached the file yet, and counts what has."""

    written = 0

    def tell(self) -> int:
        return self.written + super().tell()


class BagWriter:
    """`topics` gives each one's type. After an OSError the bag ends at the last whole message."""

    def __init__(self, folder: Path, topics: Mapping[str, str]) -> None:
        require_new_bag(folder)
        self._folder, self._topics, self._types = folder, topics, _types()
        self._hashes = {kind: self._types.hash_rihs01(kind) for kind in topics.values()}
        self._name, self._spool = "saycan_0.mcap", _Spool()
        self._counts, self._times_ns = Counter[str](), (0, 0)
        self._mcap = Writer(self._spool, chunk_size=1)
        self._mcap.start("ros2", PACKAGE)
        self._channels = {topic: self._channel(topic, kind) for topic, kind in topics.items()}
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._file = (folder / self._name).open("xb", buffering=0)
            self._commit(_ending())
        except OSError as error:
            raise BadInputError(f"cannot record to {folder}: {error.strerror}") from error

    def _channel(self, topic: str, kind: str) -> int:
        text = self._types.generate_msgdef(kind, ros_version=2)[0]
        schema = self._mcap.register_schema(kind, "ros2msg", text.encode())
        notes = {"offered_qos_profiles": "", "topic_type_hash": self._hashes[kind]}
        return self._mcap.register_channel(topic, "cdr", schema, notes)

    def write(self, topic: str, time_ns: int, data: bytes, to_disk: bool = False) -> None:
        """With `to_disk`, it also outlasts a power cut."""
        self._mcap.add_message(self._channels[topic], time_ns, data, time_ns)
        self._counts[topic] += 1
        self._times_ns = (self._times_ns[0] or time_ns, time_ns)
        self._commit(_ending())
        if to_disk:
            os.fsync(self._file.fileno())

    def close(self) -> None:
        """Add the index."""
        with self._file:
            self._mcap.finish()
            self._commit(b"")

    def _commit(self, ending: bytes) -> None:
        """Write what is new over the last ending, with a new one."""
        spool, file = self._spool, self._file
        new = spool.getvalue()
        try:
            file.seek(spool.written)
            left = memoryview(new + ending)
            while left:
                left = left[file.write(left) :]
        except OSError:
            with contextlib.suppress(OSError):
                file.seek(spool.written)
                file.write(_ending())
                file.truncate()
            raise
        spool.seek(0)
        spool.truncate()
        spool.written += len(new)
        self._describe()

    def _describe(self) -> None:
        span = {
            "starting_time": {"nanoseconds_since_epoch": self._times_ns[0]},
            "duration": {"nanoseconds": self._times_ns[1] - self._times_ns[0]},
            "message_count": self._counts.total(),
        }
        topics = [
            {"message_count": self._counts[topic], "topic_metadata": {
                "name": topic, "type": kind, "serialization_format": "cdr",
                "offered_qos_profiles": "", "type_description_hash": self._hashes[kind]}}
            for topic, kind in self._topics.items()
        ]  # fmt: skip
        content = {
            "version": METADATA_VERSION, "storage_identifier": "mcap", **span,
            "topics_with_message_count": topics, "compression_format": "", "compression_mode": "",
            "relative_file_paths": [self._name], "files": [{"path": self._name, **span}],
            "custom_data": None, "ros_distro": os.environ.get("ROS_DISTRO", ""),
        }  # fmt: skip
        draft = self._folder / "metadata.yaml.part"
        plain = json.loads(json.dumps(content))  # Or YAML would write what repeats as an alias.
        draft.write_text(yaml.safe_dump({"rosbag2_bagfile_information": plain}))
        draft.replace(self._folder / "metadata.yaml")
