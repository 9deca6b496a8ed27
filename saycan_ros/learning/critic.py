"""Judges code by running it in fresh scenes, against goals fixed before it was written."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass

from saycan_ros.core.errors import RefusedError
from saycan_ros.evaluation import workers
from saycan_ros.learning import sandbox, trial
from saycan_ros.learning.library import Shelf
from saycan_ros.learning.trial import Trial, Verdict
from saycan_ros.settings.parameters import LearnerParameters
from saycan_ros.settings.profile import load_profile
from saycan_ros.value import card

DRY_RUNS, TRIALS, PASS_SHARE = 30, 8, 0.9


@dataclass(frozen=True)
class Review:
    code: str
    verdicts: tuple[Verdict, ...]

    @property
    def failures(self) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if not verdict.passed]

    @property
    def passed(self) -> int:
        return len(self.verdicts) - len(self.failures)

    @property
    def good(self) -> bool:
        return self.passed >= PASS_SHARE * max(len(self.verdicts), 1)

    @property
    def moves(self) -> int:
        return sum(len(verdict.moves) for verdict in self.verdicts)


@dataclass(frozen=True)
class Critic:
    robot: str
    value: str
    run: workers.Mapper

    def review(self, shelf: Shelf, name: str, *key: object) -> Review:
        """The cheap checks come first: types, dry runs, and only then camera and physics.

        One failure in physics may be chance, so it earns as many trials again.
        """
        code = shelf[name].code
        try:
            self.check_types(shelf, name)
        except RefusedError as error:
            return Review(code, (Verdict(None, error=str(error)),))
        dry = Review(code, self.trials(shelf, name, DRY_RUNS, "dry", *key, physics=False))
        if dry.failures:
            return Review(code, tuple(dry.failures))
        review = Review(code, self.trials(shelf, name, TRIALS, "first", *key))
        if len(review.failures) == 1:
            return Review(code, review.verdicts + self.trials(shelf, name, TRIALS, "more", *key))
        return review

    def check_types(self, shelf: Shelf, name: str) -> None:
        sandbox.check_types(shelf.program(name), trial.bench(self.robot)[1])

    def trials(
        self, shelf: Shelf, name: str, count: int, *key: object, physics: bool = True
    ) -> tuple[Verdict, ...]:
        program, aim, value = shelf.program(name), shelf[name].aim, self.value * physics
        jobs = [Trial(program, aim, (*key, index), self.robot, value) for index in range(count)]
        return tuple(self.run(trial.run, jobs))


@contextlib.contextmanager
def critic_for(settings: LearnerParameters) -> Iterator[Critic]:
    load_profile(settings.robot).require_simulation()
    card.version(settings.value, real=False)
    with workers.pool(settings.workers or None, settings.ray) as run:
        yield Critic(settings.robot, settings.value, run)
