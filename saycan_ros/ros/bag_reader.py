"""Reads our messages from any rosbag2, as far as it is whole.

They are found by type, and decoded by the definitions in the bag, so those of older releases open.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import zstandard
from rosbags.typesys import Stores, get_types_from_msg, get_typestore
from rosbags.typesys.store import Typestore

from saycan_ros.core.errors import BadInputError
from saycan_ros.core.record import FORMAT, Record
from saycan_ros.ros.bag_files import files_of, rows_of
from saycan_ros.ros.convert import from_msg
from saycan_ros.settings.files import user_path


@dataclass(frozen=True)
class Stored:
    time_s: float
    kind: type
    definition: str
    data: bytes

    def value(self) -> Any:
        name = _name(self.kind)
        try:
            # `--compression-mode message` stores each as a zstd frame; CDR begins with a zero.
            packed = self.data.startswith(zstandard.FRAME_HEADER)
            data = zstandard.decompress(self.data) if packed else self.data
            message = _types(self.definition, name).deserialize_cdr(data, name)
            if (version := getattr(message, "format", FORMAT)) > FORMAT:
                raise BadInputError(f"the bag is of format {version}; this release reads {FORMAT}")
            return from_msg(message, self.kind)
        except BadInputError:
            raise
        except Exception as error:  # rosbags raises whatever the bytes lead it to.
            raise BadInputError(f"the bag is damaged: a {name} cannot be decoded") from error


def _name(kind: type) -> str:
    return f"saycan_ros/msg/{kind.__name__}"


@cache
def _types(definition: str, name: str) -> Typestore:
    store = get_typestore(Stores.EMPTY)
    store.register(get_types_from_msg(definition, name))
    return store


class Bag:
    """`warn` is told of each file that is damaged. What comes before the damage is still read."""

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self.path, self._warn = user_path(path), cache(warn)
        if not self.path.exists():
            raise BadInputError(f"{path}: there is no such bag")
        self._files = files_of(self.path)
        if not self._files:
            raise BadInputError(f"{path} is not a bag: it has no .mcap or .db3 file")

    def messages(self, *kinds: type) -> Iterator[Stored]:
        wanted = {_name(kind): kind for kind in kinds}
        for file in self._files:
            try:
                for time_ns, name, definition, data in rows_of(file, list(wanted)):
                    yield Stored(time_ns / 1e9, wanted[name], definition, data)
            except Exception as error:  # noqa: BLE001
                cause = str(error).partition("\n")[0] or type(error).__name__
                self._warn(f"{file} is damaged or cut off, and is read only up to there ({cause})")

    def records(
        self, start_s: float = 0.0, end_s: float = float("inf"), last: int | None = None
    ) -> tuple[Sequence[Stored], int]:
        """The `last` of those in a span counted from the first, and how many the span has."""
        kept, count, first_s = deque[Stored](maxlen=last), 0, None
        for stored in self.messages(Record):
            first_s = stored.time_s if first_s is None else first_s
            if start_s <= stored.time_s - first_s <= end_s:
                kept.append(stored)
                count += 1
        if first_s is None:
            raise BadInputError(f"{self.path} holds no readable decision: no topic /saycan/record")
        if not kept:
            raise BadInputError(f"{self.path} has no decision from {start_s:g} s to {end_s:g} s")
        return kept, count
