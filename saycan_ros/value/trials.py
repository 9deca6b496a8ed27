"""Trials, and the SQLite file that keeps them. A write is whole or absent, whatever happens."""

import contextlib
import hashlib
import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from saycan_ros.core.errors import BadInputError
from saycan_ros.core.scene import Scene
from saycan_ros.core.skill import Step
from saycan_ros.settings.files import data_folder, user_path

FORMAT, APPLICATION = 1, 0x53436E54
"""The file's `user_version` and `application_id`."""


def lab_trials() -> Path:
    return data_folder() / "trials.db"


class Trial(BaseModel):
    """One step, tried in one scene."""

    model_config = ConfigDict(frozen=True, ser_json_bytes="base64", val_json_bytes="base64")

    episode: str
    """Trials of one episode share their things, so they are held out together."""
    scene: Scene
    step: Step
    ok: bool | None
    """None where nobody could tell, as after a stop. Such a trial is not learned from."""
    reason: str = ""
    allowed: bool = True
    """By the hard checks. If not, nothing moved."""
    real: bool = False
    instruction: str = ""
    progressed: bool | None = None
    """Whether it brought the instruction's goal nearer."""
    physics: dict[str, tuple[float, float]] = {}
    """From the simulator: each thing's friction, and its mass in kilograms."""
    after_jpeg: bytes = b""

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.model_dump_json().encode()).hexdigest()[:12]

    @property
    def usable(self) -> bool:
        seen = bool(self.scene.snapshot and self.scene.hand)
        return seen and self.allowed and self.ok is not None and bool(self.step.args)


class TrialStore:
    def __init__(self, path: Path, create: bool = False) -> None:
        self.path = path = user_path(path)
        if not (create or path.is_file()):
            raise BadInputError(f"{path}: there is no such file of trials")
        with self._opened() as db:
            if create and not db.execute("SELECT 1 FROM sqlite_master").fetchone():
                db.executescript(f"""BEGIN IMMEDIATE;
                    CREATE TABLE IF NOT EXISTS trials (number INTEGER PRIMARY KEY AUTOINCREMENT,
                        episode TEXT NOT NULL, ok INTEGER, trial TEXT NOT NULL);
                    CREATE INDEX IF NOT EXISTS episodes ON trials (episode);
                    PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {FORMAT};
                    COMMIT""")
            if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION:
                raise BadInputError(f"{path} is not a file of trials")
            if (version := db.execute("PRAGMA user_version").fetchone()[0]) != FORMAT:
                raise BadInputError(f"{path} is of format {version}; this release reads {FORMAT}")

    @contextlib.contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with contextlib.closing(sqlite3.connect(self.path)) as db, db:
                yield db
        except (OSError, sqlite3.Error, ValueError) as error:
            cause = str(error).partition("\n")[0]
            raise BadInputError(f"cannot use the trials in {self.path}: {cause}") from error

    def add(self, trials: Iterable[Trial]) -> list[int]:
        """Their numbers. All are stored, or none."""
        insert = "INSERT INTO trials (episode, ok, trial) VALUES (?, ?, ?)"
        with self._opened() as db:
            rows = ((trial.episode, trial.ok, trial.model_dump_json()) for trial in trials)
            return [db.execute(insert, row).lastrowid or 0 for row in rows]

    def relabel(self, numbers: Iterable[int], ok: bool | None) -> None:
        """The first verdict stays in the stored trial."""
        with self._opened() as db:
            for number in numbers:
                update = "UPDATE trials SET ok = ? WHERE CAST(number AS TEXT) = ?"
                if not db.execute(update, (ok, str(number))).rowcount:
                    raise BadInputError(f"{self.path} has no trial {number}")

    def episodes(self) -> dict[str, int]:
        """How many trials each has."""
        with self._opened() as db:
            return dict(db.execute("SELECT episode, COUNT(*) FROM trials GROUP BY episode"))

    def read(self, last: int = -1) -> dict[int, Trial]:
        """By number, oldest first, with their present labels."""
        select = "SELECT number, ok, trial FROM trials ORDER BY number DESC LIMIT ?"
        with self._opened() as db:
            newest_first = {
                number: Trial.model_validate_json(text).model_copy(
                    update={"ok": None if ok is None else bool(ok)}
                )
                for number, ok, text in db.execute(select, (last,))
            }
        return dict(reversed(newest_first.items()))
