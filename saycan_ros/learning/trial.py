"""One run of written code in one scene, judged from the true state."""

import contextlib
import zlib
from dataclasses import dataclass, replace
from functools import cache

from saycan_ros.core.decision import Situation
from saycan_ros.core.errors import FaultError, RefusedError, StepFailedError
from saycan_ros.core.goal import unmet
from saycan_ros.core.ports import Value
from saycan_ros.core.scene import Scene, stem_of
from saycan_ros.core.skill import Step
from saycan_ros.evaluation.collecting import robot_and_skills
from saycan_ros.evaluation.truth import displaced, renamed, true_names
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
    error, start, names, as_seen = "", world.truth(), dict[str, str](), case
    try:
        names = _look_alikes(scene := world.look(), start)
        if names:
            args = tuple(names.get(arg, arg) for arg in case.args)
            as_seen = replace(case, args=args, wishes=trial.aim.wishes(renamed(start, names), args))
        _perform(trial, as_seen, world, scene, moves)
    except (FaultError, RefusedError, StepFailedError) as raised:
        error = str(raised)
    critique = _critique(as_seen, renamed(start, names), renamed(world.truth(), names))
    return Verdict(case, tuple(move.text for move in moves), error, critique)


def _look_alikes(seen: Scene, truth: Scene) -> dict[str, str]:
    """The camera's name for each thing that it numbers otherwise than the simulator does."""
    pairs = true_names(seen, truth).items()
    names = {true: name for name, true in pairs if name != true and stem_of(name) == stem_of(true)}
    return names if names.keys() == set(names.values()) else {}


def _perform(trial: Trial, case: Case, world: World, scene: Scene, moves: list[Step]) -> None:
    """As the SayCan loop would, but with no second try and no help."""
    api = bench(trial.robot)[1]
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
    for thing in displaced(start, end):
        if thing.name not in subjects:
            return f"the {thing.name} was moved, which the task does not ask for"
    return ""
