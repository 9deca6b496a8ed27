"""One run of written code in one scene, judged from the true state."""

import contextlib
import math
import zlib
from dataclasses import dataclass
from functools import cache

from saycan_ros.core.decision import Situation
from saycan_ros.core.errors import FaultError, RefusedError, StepFailedError
from saycan_ros.core.goal import unmet
from saycan_ros.core.ports import Value
from saycan_ros.core.scene import Scene
from saycan_ros.core.skill import Step
from saycan_ros.evaluation.collecting import KNOCKED_M, robot_and_skills
from saycan_ros.evaluation.worlds import Ideal, Physical, World
from saycan_ros.learning import cases, sandbox
from saycan_ros.learning.aim import Aim
from saycan_ros.learning.api import Api
from saycan_ros.learning.cases import Case
from saycan_ros.learning.sandbox import Program
from saycan_ros.motion.robot import Robot
from saycan_ros.planning.routines import aligned
from saycan_ros.settings.parameters import PlannerParameters
from saycan_ros.value import load_value
from saycan_ros.value.rules import RuleValue


@dataclass(frozen=True)
class Trial:
    program: Program
    aim: Aim
    key: tuple[object, ...]
    """Decides the scene and the arguments."""
    robot: str
    value: str = ""
    """The value model. With none, steps simply have their effects, after the hard checks."""


@dataclass(frozen=True)
class Verdict:
    case: Case | None
    moves: tuple[str, ...] = ()
    error: str = ""
    """Of the code, or of one of its moves."""
    critique: str = ""

    @property
    def passed(self) -> bool:
        return not (self.error or self.critique)

    def __str__(self) -> str:
        return self.error or self.critique or "it passed"


@cache
def bench(robot: str) -> tuple[Robot, Api]:
    model, skills = robot_and_skills(robot)
    return model, Api(skills)


@cache
def _value(robot: str, setting: str) -> Value:
    model, api = bench(robot)
    return load_value(setting, RuleValue(model, api.skills))


def run(trial: Trial) -> Verdict:
    robot, api = bench(trial.robot)
    try:
        case = cases.draw(trial.aim, robot, api.skills, *trial.key)
    except RefusedError as refusal:
        return Verdict(None, error=str(refusal))
    world: World = (
        Physical(robot, case.layout, api.skills, zlib.crc32(repr(trial.key).encode()), 0.0)
        if trial.value
        else Ideal(robot, case.layout, api.skills)
    )
    moves: list[Step] = []
    error, start = "", world.truth()
    try:
        _perform(trial, case, world, moves)
    except (FaultError, RefusedError, StepFailedError) as raised:
        error = str(raised)
    texts = tuple(move.text for move in moves)
    return Verdict(case, texts, error, _critique(case, start, world.truth()))


def _perform(trial: Trial, case: Case, world: World, moves: list[Step]) -> None:
    """As the SayCan loop would, but with no second try and no help."""
    api, scene = bench(trial.robot)[1], world.look()
    with contextlib.closing(sandbox.run(trial.program, case.args, api, lambda: scene)) as running:
        for proposed in running:
            moves.append(
                move := aligned(proposed, Situation("", (), scene, (), case.wishes), api.skills)
            )
            if trial.value:
                (can,) = _value(trial.robot, trial.value).can(scene, [move])
                if not can.passes(PlannerParameters().can_threshold):
                    raise RefusedError(f'"{move.text}" was refused: {can.reason}')
            world.perform(move)
            scene = world.look()
            for effect in unmet(api.skills.effects(move), scene):
                raise StepFailedError(f'after "{move.text}", {effect.why_not()}')


def _critique(case: Case, start: Scene, end: Scene) -> str:
    goal = case.goal(end)
    if missing := unmet(goal, end):
        return "; ".join(wanted.why_not() for wanted in missing)
    subjects = {wanted.args[0] for wanted in goal if wanted.args}
    for old, new in zip(start.things, end.things, strict=True):
        slid = old.inside == new.inside and (around := end.find(old.inside)) and around.state
        moved = old.box and new.box and math.dist(old.box.center, new.box.center) > KNOCKED_M
        if moved and old.name not in subjects and not slid:
            return f"the {old.name} was moved, which the task does not ask for"
    return ""
