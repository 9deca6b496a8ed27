"""The files of a rosbag2: MCAP or sqlite3, split or not, compressed or not."""

import contextlib
import re
import sqlite3
import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import zstandard
from mcap.reader import McapReader, NonSeekingReader, SeekingReader

Row = tuple[int, str, str, bytes]
"""A message's time in nanoseconds, its type's name and definition, and its data."""


def files_of(bag: Path) -> list[Path]:
    """In the order of recording. `bag` is a folder, or one file."""
    found = bag.iterdir() if bag.is_dir() else [bag]
    # A recorder that is killed as it compresses leaves both files. The plain one is whole.
    parts = {_plain(file): file for file in sorted(found, reverse=True)}
    return [parts[name] for name in sorted(parts, key=_numbers) if name.suffix in _READERS]


def _plain(path: Path) -> Path:
    """Its name before `--compression-mode file`."""
    return path.with_suffix("") if path.suffix == ".zstd" else path


def _numbers(path: Path) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", path.stem)]


def rows_of(path: Path, names: list[str]) -> Iterator[Row]:
    """The messages of the types named. Raises whatever a damaged file leads its reader to."""
    read = _READERS[_plain(path).suffix]
    if path == _plain(path):
        yield from read(path, names)
        return
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, _plain(path).name)
        with path.open("rb") as packed, copy.open("wb") as unpacked:
            zstandard.ZstdDecompressor().copy_stream(packed, unpacked)
        yield from read(copy, names)


def _mcap(path: Path, names: list[str]) -> Iterator[Row]:
    with path.open("rb") as file:
        reader: McapReader
        topics = None
        with contextlib.suppress(Exception):  # A recorder that was killed wrote no index.
            reader = SeekingReader(file, validate_crcs=True)
            if (summary := reader.get_summary()) and summary.chunk_indexes:
                ours = {key for key, schema in summary.schemas.items() if schema.name in names}
                topics = [c.topic for c in summary.channels.values() if c.schema_id in ours]
        if topics is None:
            file.seek(0)
            reader = NonSeekingReader(file, validate_crcs=True)
        texts = cache(bytes.decode)
        found = reader.iter_messages(topics, log_time_order=False) if topics != [] else ()
        for schema, _, message in found:
            if schema and schema.name in names:
                yield message.log_time, schema.name, texts(schema.data), message.data


def _sqlite(path: Path, names: list[str]) -> Iterator[Row]:
    with contextlib.closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as db:
        marks = ", ".join("?" * len(names))
        yield from db.execute(
            f"""SELECT timestamp, type, (SELECT encoded_message_definition
                    FROM message_definitions WHERE topic_type = type), data
                FROM messages JOIN topics ON topics.id = topic_id
                WHERE type IN ({marks}) ORDER BY messages.id""",
            names,
        )


_READERS = {".mcap": _mcap, ".db3": _sqlite}
