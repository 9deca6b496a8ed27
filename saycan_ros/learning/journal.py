"""What has been tried in a library, one line for each iteration, so that practice can resume."""

import contextlib
import fcntl
import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from saycan_ros.core.errors import BadInputError, BusyError
from saycan_ros.core.lesson import Lesson
from saycan_ros.settings.files import write_text

FILE, FORMAT = "practice.jsonl", 1
IGNORED = ".index*\n.*.part\n.lock\n"


class Journal:
    def __init__(self, folder: Path) -> None:
        self._path, self.lessons = folder / FILE, list[Lesson]()
        text = self._path.read_text("utf-8-sig", "replace") if self._path.is_file() else ""
        for number, line in enumerate(filter(str.strip, text.splitlines()), 1):
            try:
                fields = json.loads(line)
                if fields.pop("format") != FORMAT:
                    raise ValueError(f"it is not of format {FORMAT}")
                self.lessons.append(Lesson(**fields))
            except (AttributeError, KeyError, TypeError, ValueError) as error:
                raise BadInputError(f"{self._path}, line {number}: {error}") from error

    def add(self, lesson: Lesson) -> None:
        self.lessons.append(lesson)
        lines = (json.dumps({"format": FORMAT, **asdict(each)}) for each in self.lessons)
        write_text(self._path, "\n".join(lines) + "\n")


@contextlib.contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """One writer at a time. The lock ends with its process, however that ends."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = (folder / ".lock").open("a")
    except OSError as error:
        raise BadInputError(f"{folder}: {error.strerror}") from error
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            raise BusyError(f"another process is changing {folder}") from error
        if not (folder / ".gitignore").exists():
            write_text(folder / ".gitignore", IGNORED)
        yield
