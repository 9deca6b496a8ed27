"""The steps of tasks as trials, from their records: those of a running task, or of a bag."""

import secrets
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from pathlib import Path

from saycan_ros.core.errors import BadInputError
from saycan_ros.core.goal import unmet
from saycan_ros.core.record import Record, sequel
from saycan_ros.value.trials import Trial, TrialStore, lab_trials


def new_episode() -> str:
    return f"{time.strftime('%Y-%m-%d %H:%M:%S')} {secrets.token_hex(2)}"


def trials_in(records: Iterable[Record]) -> Iterator[Trial]:
    """A step with no scene after it was cut short, and only a person can say how it went."""
    for record, following in pairwise(records):
        attempt, after = sequel(record, following)
        if record.decision and attempt and attempt.moved and not record.dry_run:
            before = record.decision.situation
            left = len(unmet(before.goal, before.scene))
            yield Trial(
                episode=record.task, scene=record.situation.scene, step=attempt.step,
                ok=attempt.ok if after else None, reason=attempt.reason, real=record.real,
                instruction=before.instruction,
                progressed=len(unmet(before.goal, after)) < left if after else None,
                after_jpeg=after.snapshot.color_jpeg if after and after.snapshot else b"",
            )  # fmt: skip


class Keeper:
    """A trial that cannot be stored is told to `warn`, and the task goes on."""

    def __init__(self, setting: str, real: bool, warn: Callable[[str], object]) -> None:
        named = {"auto": lab_trials() if real else None, "none": None}
        self._path, self._warn = named.get(setting.lower(), Path(setting)), warn
        self._latest: list[Record] = []

    def keep(self, record: Record) -> None:
        self._latest = [*self._latest[-1:], record]
        try:
            if self._path and (trials := list(trials_in(self._latest))):
                TrialStore(self._path, create=True).add(trials)
        except BadInputError as error:
            self._warn(f"a trial was not stored: {error}")
