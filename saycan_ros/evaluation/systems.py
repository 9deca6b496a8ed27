"""What can be evaluated: the product, the four baselines, and the product less one idea."""

import random
import re
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any

from saycan_ros.core.decision import (
    FAILED,
    SUCCEEDED,
    Attempt,
    CanScore,
    SayScore,
    Situation,
    TaskResult,
    ended_by,
)
from saycan_ros.core.errors import RefusedError, SayCanError, StepFailedError
from saycan_ros.core.goal import Relation
from saycan_ros.core.ports import Language, Observer, Value
from saycan_ros.core.reading import Understanding, all_relations
from saycan_ros.core.scene import TABLE, Scene
from saycan_ros.core.skill import DONE, Skills, Step
from saycan_ros.evaluation.rule_system import Rules
from saycan_ros.evaluation.worlds import World
from saycan_ros.language import load_language, load_model, syntax
from saycan_ros.language.backend import Backend
from saycan_ros.language.reader import Reader
from saycan_ros.language.say import Sampling
from saycan_ros.language.translator import Translator
from saycan_ros.planning.decide import Decider
from saycan_ros.planning.expecting import scene_after
from saycan_ros.planning.loop import Task
from saycan_ros.planning.relevance import Relevance
from saycan_ros.planning.settle import settle
from saycan_ros.settings.parameters import LanguageParameters, PlannerParameters

MAX_STEPS = 15
NOTEBOOK_EXAMPLES = {
    False: """objects: red block, yellow block, blue block, green bowl
task: move the yellow block to the green bowl
1. put the yellow block in the green bowl
2. done

objects: pink block, gray block, cyan block, blue bowl
task: stack the blocks
1. put the gray block on the pink block
2. put the cyan block on the gray block
3. done

objects: green block, orange block, red bowl
task: move all the blocks to the top left corner
1. put the green block at the top left corner
2. put the orange block at the top left corner
3. done
""",
    True: """objects: banana, napkin
task: can I have the banana?
1. find the banana
2. pick up the banana
3. go to the user
4. put down the banana at the user
5. done

objects: wrapper, mug
task: take hold of the mug
1. find the mug
2. pick up the mug
3. done
""",
}
"""By whether the robot drives."""


@dataclass
class Parts:
    """What the systems share, each loaded when it is first needed."""

    settings: LanguageParameters
    skills: Skills
    value: Value

    @cached_property
    def language(self) -> Translator:
        return load_language(self.settings, self.skills)

    @cached_property
    def base_model(self) -> Backend:
        return load_model(self.settings.model)

    def decider(self, language: Language, kind: type[Decider] = Decider) -> Decider:
        limits = PlannerParameters()
        return kind(language, self.value, self.skills, limits.can_threshold, limits.max_tries)


System = Callable[[str, World, Observer], TaskResult]


class _AtOnce(Executor):
    """Thinks ahead before the arm moves, since here both use one model of the robot."""

    def submit(self, call: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(call, *args, **kwargs)


def closed_loop(decider: Decider) -> System:
    return lambda text, world, user: Task(world, world, decider, user, MAX_STEPS, _AtOnce()).run(
        text
    )


def _blindly(world: World, choose: Callable[[list[Attempt]], Step]) -> TaskResult:
    """Do each chosen step, whatever came of the last, and claim success at `done`."""
    steps: list[Attempt] = []
    try:
        while (step := choose(steps)) != DONE:
            if len(steps) == MAX_STEPS:
                return TaskResult(FAILED, "out of steps", steps=tuple(steps))
            steps.append(Attempt(step, 1.0, 1.0, ok=True))
            try:
                world.perform(step)
            except (RefusedError, StepFailedError):
                continue
    except SayCanError as error:
        return replace(ended_by(error), steps=tuple(steps))
    return TaskResult(SUCCEEDED, "it chose done", steps=tuple(steps))


def model_alone(parts: Parts) -> System:
    """Our model and goals, with nothing of Can: no checks, no word of what is in the way."""

    def run(text: str, world: World, _: Observer) -> TaskResult:
        seen = world.look()
        bare = tuple(replace(t, on=t.on and TABLE, inside="", visible=True) for t in seen.things)
        reading = cache(lambda: parts.language.read(text, seen).readings[0])

        def choose(steps: list[Attempt]) -> Step:
            goal, scene = settle(reading().wishes, (), lambda _: 0.0), replace(seen, things=bare)
            for attempt in steps:
                scene = scene_after(attempt.step, scene, parts.skills)
            options = [*parts.skills.options(scene, all_relations(reading().wishes)), DONE]
            say = parts.language.say(
                Situation(text, goal, scene, tuple(steps)), options, [1.0] * len(options)
            )
            return max(zip(options, say, strict=True), key=lambda pair: pair[1].probability)[0]

        return _blindly(world, choose)

    return run


def random_feasible(parts: Parts) -> System:
    def run(text: str, world: World, _: Observer) -> TaskResult:
        rng = random.Random(text + str(world.truth()))

        def choose(_: list[Attempt]) -> Step:
            scene = world.look()
            options = [*parts.skills.options(scene), DONE]
            rng.shuffle(options)
            return next(
                s for s in options if s == DONE or parts.value.can(scene, [s])[0].probability
            )

        return _blindly(world, choose)

    return run


def notebook(parts: Parts) -> System:
    """SayCan as in its notebook: a prompted model, Can of 1 for what was detected, open loop."""

    def run(text: str, world: World, _: Observer) -> TaskResult:
        scene = world.look()
        options = [*parts.skills.options(scene), DONE]
        names = ", ".join(thing.name for thing in scene.things)
        head = f"{NOTEBOOK_EXAMPLES[bool(scene.route)]}\nobjects: {names}\ntask: {text}\n"

        def choose(steps: list[Attempt]) -> Step:
            done = "".join(f"{n}. {attempt.step.text}\n" for n, attempt in enumerate(steps, 1))
            prompt = f"{head}{done}{len(steps) + 1}."
            return options[parts.base_model.best(prompt, [f" {step.text}\n" for step in options])]

        return _blindly(world, choose)

    return run


class _AnyStep(Relevance):
    def useful(self) -> set[Step]:
        if possible := {step for step, can in self._can.items() if can.passes(self._threshold)}:
            return possible
        raise RefusedError("no step is possible")


class _WithoutRelevance(Decider):
    def _relevance(self, situation: Situation, can: dict[Step, CanScore]) -> Relevance:
        return _AnyStep(situation, self.skills, can, self.can_threshold)


class _FirstWay(Relevance):
    def effort(self, wanted: Relation) -> float:
        return 0.0


class _WithoutWays(Decider):
    def _relevance(self, situation: Situation, can: dict[Step, CanScore]) -> Relevance:
        return _FirstWay(situation, self.skills, can, self.can_threshold)


class _WithoutSelectors(Reader):
    def _restate(self, instruction: str) -> dict[str, float]:
        lines = super()._restate(instruction).items()
        bare = {re.sub(r" \([^;]*?\)+", "", line): chance for line, chance in reversed(lines)}
        return {line: chance for line, chance in bare.items() if syntax.is_answer(line)}


class _WithoutMatching(Reader):
    def _judge(self, phrase: str, names: Sequence[str]) -> list[float]:
        return [0.0] * len(names)


class _WithoutAsking(Reader):
    def read(self, instruction: str, scene: Scene) -> Understanding:
        return Understanding(super().read(instruction, scene).readings[:1])


class _WithoutSay(Translator):
    def say(
        self, situation: Situation, options: Sequence[Step], weights: Sequence[float]
    ) -> list[SayScore]:
        return Rules().say(situation, options, weights)


def _variant(
    parts: Parts, reader: type[Reader] | None = None, kind: type[Translator] = Translator,
    sampling: Sampling | None = None,
) -> System:  # fmt: skip
    ours = parts.language
    language = kind(ours.model, parts.skills, ours.card, sampling)
    language.reader = reader(ours.model, ours.card) if reader else ours.reader
    return closed_loop(parts.decider(language))


SYSTEMS: dict[str, Callable[[Parts], System]] = {
    "ours": lambda parts: closed_loop(parts.decider(parts.language)),
    "model-alone": model_alone,
    "random": random_feasible,
    "rules": lambda parts: closed_loop(parts.decider(Rules())),
    "notebook": notebook,
    "sampled": lambda parts: _variant(parts, sampling=Sampling()),
    "no-selectors": lambda parts: _variant(parts, _WithoutSelectors),
    "no-matching": lambda parts: _variant(parts, _WithoutMatching),
    "no-asking": lambda parts: _variant(parts, _WithoutAsking),
    "no-say": lambda parts: _variant(parts, kind=_WithoutSay),
    "no-ways": lambda parts: closed_loop(parts.decider(parts.language, _WithoutWays)),
    "no-relevance": lambda parts: closed_loop(parts.decider(parts.language, _WithoutRelevance)),
}
BASELINES = ("model-alone", "random", "rules", "notebook")
