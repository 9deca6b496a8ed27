"""Trials in the simulator: random steps on random tables, judged by the true state."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from saycan_ros.core.errors import BadInputError, FaultError, RefusedError, StepFailedError
from saycan_ros.core.goal import unmet
from saycan_ros.core.scene import Scene
from saycan_ros.core.skill import Skills, Step
from saycan_ros.evaluation import workshop
from saycan_ros.evaluation.truth import displaced, true_names
from saycan_ros.evaluation.worlds import Physical
from saycan_ros.motion.robot import Robot, simulated_robot
from saycan_ros.settings.profile import load_profile
from saycan_ros.skills import load_skills
from saycan_ros.value.exploring import allowed_steps
from saycan_ros.value.rules import RuleValue
from saycan_ros.value.trials import Trial

STEPS = 4
"""The most that are tried on one table."""


@dataclass(frozen=True)
class Episode:
    robot: str
    purpose: str
    """Tables for training and for judging never coincide, whatever their seeds."""
    seed: int
    index: int
    shifted: bool = False

    def __str__(self) -> str:
        world = "shifted" if self.shifted else "usual"
        return f"{self.purpose}/{world}/{Path(self.robot).stem}/{self.seed}/{self.index}"


@cache
def robot_and_skills(name: str) -> tuple[Robot, Skills]:
    return simulated_robot(load_profile(name).simulated()), load_skills()


def run(episode: Episode) -> list[Trial]:
    """Never empty: a table on which nothing can be tried is drawn again."""
    random = np.random.default_rng(zlib.crc32(str(episode).encode()))
    for _ in range(50):
        if trials := list(_trials(episode, random)):
            return trials
    raise BadInputError(f"no step can be tried on any table of the robot {episode.robot}")


def _trials(episode: Episode, random: np.random.Generator) -> Iterator[Trial]:
    robot, skills = robot_and_skills(episode.robot)
    setup = workshop.draw(robot, random, episode.shifted)
    try:
        world = Physical(robot, setup.layout, skills, episode.index, 0.0, setup.optics, setup.start)
    except BadInputError:  # Something stands where the arm starts.
        return
    made = {item.name: (item.grip, item.weight_kg) for item in setup.layout.items}
    for _ in range(STEPS):
        scene, before = world.look(), world.truth()
        steps = allowed_steps(scene, skills, RuleValue(robot, skills), random)
        if (step := next(steps, None)) is None:
            return
        names, error = true_names(scene, before), None
        try:
            world.perform(step)
        except (FaultError, RefusedError, StepFailedError) as raised:
            error = raised
        after = world.truth()
        reason = verdict(_renamed(step, names), before, after, skills) or str(error or "")
        asked = step if random.random() < 0.5 else next(steps, step)
        goal = skills.effects(_renamed(asked, names))
        refused = isinstance(error, RefusedError)
        yield Trial(
            episode=str(episode), scene=scene, step=step, ok=not reason, allowed=not refused,
            reason=str(error or reason), instruction=asked.text,
            progressed=len(unmet(goal, after)) < len(unmet(goal, before)),
            physics={seen: made[true] for seen, true in names.items()},
        )  # fmt: skip
        if reason and not refused:
            return  # A person would tidy up now.


def _renamed(step: Step, names: dict[str, str]) -> Step:
    return replace(step, args=tuple(names.get(arg, arg) for arg in step.args))


def verdict(step: Step, before: Scene, after: Scene, skills: Skills) -> str:
    """Why it failed: an effect is missing, or something that it did not handle was knocked."""
    for effect in unmet(skills.effects(step), after):
        return effect.why_not()
    for thing in displaced(before, after):
        if step.args[0] not in (thing.name, thing.inside):
            return f"the {thing.name} was knocked out of place"
    return ""
