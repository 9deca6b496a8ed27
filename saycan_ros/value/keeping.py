"""Stores the steps of real tasks as trials, without holding the arm up."""

import secrets
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from saycan_ros.core.decision import Attempt, Situation
from saycan_ros.core.errors import BadInputError
from saycan_ros.core.goal import unmet
from saycan_ros.core.scene import Scene
from saycan_ros.value.trials import Trial, TrialStore, lab_trials


def new_episode() -> str:
    return f"{time.strftime('%Y-%m-%d %H:%M:%S')} {secrets.token_hex(2)}"


class Keeper:
    """For one task. A trial that cannot be stored is told to `warn`, and the task goes on."""

    def __init__(self, setting: str, real: bool, warn: Callable[[str], object]) -> None:
        named = {"auto": lab_trials() if real else None, "none": None}
        self._path, self._real, self._warn = named.get(setting.lower(), Path(setting)), real, warn
        self._episode, self._writer = new_episode(), ThreadPoolExecutor(1)

    def keep(self, before: Situation, attempt: Attempt, after: Scene | None) -> None:
        """With no scene `after`, the step was cut short, and only a person can say how it went."""
        if self._path is None:
            return
        left = len(unmet(before.goal, before.scene))
        trial = Trial(
            episode=self._episode, scene=before.scene, step=attempt.step, real=self._real,
            ok=attempt.ok if after else None, reason=attempt.reason, instruction=before.instruction,
            progressed=len(unmet(before.goal, after)) < left if after else None,
            after_jpeg=after.snapshot.color_jpeg if after and after.snapshot else b"",
        )  # fmt: skip
        self._writer.submit(self._store, self._path, trial)

    def _store(self, path: Path, trial: Trial) -> None:
        try:
            TrialStore(path, create=True).add([trial])
        except BadInputError as error:
            self._warn(f"a trial was not stored: {error}")

    def close(self) -> None:
        self._writer.shutdown()
