"""One episode of one system, run and judged."""

import time
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from saycan_ros.core.decision import NEEDS_HELP, REFUSED, SUCCEEDED, Decision
from saycan_ros.core.goal import Goal, describe
from saycan_ros.core.reading import Question
from saycan_ros.core.scene import Scene
from saycan_ros.core.skill import Skills
from saycan_ros.evaluation import kitchen_world
from saycan_ros.evaluation.suites import GOAL, QUESTION, REFUSAL, SUITES, Episode, kitchen_episodes
from saycan_ros.evaluation.suites.judging import Judge
from saycan_ros.evaluation.systems import System
from saycan_ros.evaluation.worlds import Ideal, Physical, World
from saycan_ros.motion.robot import Robot
from saycan_ros.sim.scene_file import parse_layout


@dataclass(frozen=True)
class Trial:
    id: str
    task: str
    instruction: str
    world: Callable[[], World]
    check: Callable[[Scene, Scene], bool]
    expects: str = GOAL
    tags: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Record:
    system: str
    id: str
    task: str
    tags: list[str]
    expects: str
    instruction: str
    right: bool
    false_claim: bool
    asked: bool
    outcome: str
    reason: str
    goal: str
    steps: list[str]
    seconds: float


def table_trials(
    suite: str, split: str, episodes: int, robot: Robot, skills: Skills, quick: bool, noise_m: float
) -> list[Trial]:
    def world(episode: Episode) -> World:
        layout = replace(
            parse_layout(episode.content, episode.id), zones=robot.profile.named_zones()
        )
        if quick:
            return Ideal(robot, layout, skills)
        return Physical(robot, layout, skills, zlib.crc32(episode.id.encode()), noise_m)

    return [
        Trial(e.id, e.task, e.instruction, partial(world, e), e.check, e.expects, e.tags)
        for e in SUITES[suite](robot.profile, split, episodes)
    ]


def kitchen_trials(tsv: Path) -> list[Trial]:
    return [
        Trial(
            e.id,
            e.task,
            e.instruction,
            partial(kitchen_world.Kitchen, e),
            partial(kitchen_world.is_right, e),
        )
        for e in kitchen_episodes(tsv)
    ]


class User:
    """Answers only where asking is right. Anywhere else, a question ends the task."""

    def __init__(self, trial: Trial) -> None:
        self._trial, self.asked = trial, False

    def ask(self, question: Question) -> int | None:
        self.asked, judge = True, self._trial.check
        if self._trial.expects != QUESTION or not isinstance(judge, Judge):
            return None
        meant = judge.outcomes[0][0]
        words = f"the {meant.subject} is {meant.relation} the {meant.target}"
        return next((i for i, choice in enumerate(question.choices) if words in choice), None)

    def goal_stated(self, goal: Goal) -> None: ...

    def decided(self, decision: Decision) -> None: ...


def run(name: str, system: System, trial: Trial) -> Record:
    world, user, began_s = trial.world(), User(trial), time.monotonic()
    start = world.truth()
    result = system(trial.instruction, world, user)
    claimed = result.outcome == SUCCEEDED
    right = trial.check(start, world.truth()) and (
        trial.expects != REFUSAL or result.outcome in (REFUSED, NEEDS_HELP)
    )
    steps = [a.step.text + ("" if a.ok else f" [failed: {a.reason}]") for a in result.steps]
    return Record(
        name, trial.id, trial.task, sorted(trial.tags), trial.expects, trial.instruction, right,
        claimed and not right, user.asked, result.outcome, result.reason, describe(result.goal),
        steps, round(time.monotonic() - began_s, 2),
    )  # fmt: skip
