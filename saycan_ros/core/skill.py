"""A skill is declared once. Options, prompts, checks and motion all derive from the declaration."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from saycan_ros.core.errors import BadInputError, RefusedError
from saycan_ros.core.geometry import Vec2, offset_in_words
from saycan_ros.core.goal import BY, Goal, Relation
from saycan_ros.core.moves import Move
from saycan_ros.core.scene import Scene, Thing

OBJECT, ZONE, LANDMARK = "object", "zone", "landmark"
"""A landmark is an object or a zone."""
MAX_OPTIONS = 100_000


@dataclass(frozen=True)
class Step:
    """A skill with its arguments: one option for Say and Can, or one goal for the arm."""

    skill: str
    args: tuple[str, ...] = ()
    text: str = ""
    offset: Vec2 = (0.0, 0.0)


DONE = Step("done", text="done")
STEPS_KEPT = 2**15


@dataclass(frozen=True)
class Param:
    name: str
    kind: str = OBJECT
    accepts: Callable[[Thing], bool] = lambda _: True

    def values(self, scene: Scene) -> list[str]:
        things = [thing.name for thing in scene.things if self.accepts(thing)]
        zones = [zone.name for zone in scene.zones]
        return {OBJECT: things, ZONE: zones, LANDMARK: things + zones}[self.kind]


@dataclass(frozen=True)
class Skill:
    name: str
    words: str
    """How the step reads, with a `{field}` for each parameter, and `{where}` for an offset."""
    params: tuple[Param, ...]
    needs: tuple[Relation, ...]
    """Preconditions, whose arguments are parameter names."""
    effects: tuple[Relation, ...]
    """What the camera must show afterwards."""
    moves: Callable[[Step], Sequence[Move]]
    offered: bool = True
    """False for skills that only a person may choose, with `saycan do`."""

    def step(self, *args: str, offset: Vec2 = (0.0, 0.0)) -> Step:
        fields = {"where": offset_in_words(offset), **self._values(args)}
        return Step(self.name, args, self.words.format_map(fields), offset)

    def steps(self, scene: Scene, wanted: Iterable[Relation]) -> Iterator[Step]:
        """All its wordings in a scene. Offsets have no end, so only those `wanted` are worded."""
        spots = [relation for relation in wanted if relation.predicate == BY]
        aims = [effect for effect in self.effects if effect.predicate == BY]
        for args in itertools.product(*(param.values(scene) for param in self.params)):
            if len(set(args)) == len(args):
                bound = [aim.bind(self._values(args)).args for aim in aims]
                offsets = [spot.offset for spot in spots if spot.args in bound]
                for offset in dict.fromkeys(offsets if aims else [(0.0, 0.0)]):
                    yield self.step(*args, offset=offset)

    def needs_of(self, step: Step) -> Goal:
        return tuple(need.bind(self._values(step.args)) for need in self.needs)

    def effects_of(self, step: Step) -> Goal:
        return tuple(effect.bind(self._values(step.args), step.offset) for effect in self.effects)

    def check(self, step: Step, scene: Scene) -> None:
        """Refuse a step whose arguments are absent from the scene, or of the wrong kind."""
        for param, arg in zip(self.params, self._values(step.args).values(), strict=True):
            if param.kind == ZONE or (param.kind == LANDMARK and not scene.find(arg)):
                scene.zone(arg)
            elif not param.accepts(scene.thing(arg)):
                raise RefusedError(f"the {arg} cannot be the {param.name} of {self.name}")
        if len(set(step.args)) < len(step.args):
            raise RefusedError(f"{self.name} needs different objects")

    def _values(self, args: Sequence[str]) -> dict[str, str]:
        names = [param.name for param in self.params]
        if len(args) != len(names):
            wanted = " ".join(name.upper() for name in names) or "no arguments"
            raise RefusedError(f"{self.name} takes {wanted}, but got {len(args)}")
        return dict(zip(names, args, strict=True))


class Skills:
    """A closed set of skills. Nothing outside it can be offered or run."""

    def __init__(self, skills: Iterable[Skill]) -> None:
        self._by_name = {skill.name: skill for skill in skills}
        self._bound = lru_cache(STEPS_KEPT)(self._bind)

    def _bind(self, step: Step) -> tuple[Goal, Goal]:
        return self[step.skill].needs_of(step), self[step.skill].effects_of(step)

    def __iter__(self) -> Iterator[Skill]:
        return iter(self._by_name.values())

    def __getitem__(self, name: str) -> Skill:
        if name not in self._by_name:
            raise RefusedError(f"there is no skill {name!r}; there are: {', '.join(self._by_name)}")
        return self._by_name[name]

    def needs(self, step: Step) -> Goal:
        return self._bound(step)[0]

    def effects(self, step: Step) -> Goal:
        return self._bound(step)[1]

    def check_size(self, scene: Scene) -> None:
        """Refuse a scene with too many options, by counting them before any is worded."""
        count = sum(
            math.prod(len(param.values(scene)) for param in skill.params)
            for skill in self
            if skill.offered and all(effect.predicate != BY for effect in skill.effects)
        )
        if count > MAX_OPTIONS:
            raise BadInputError(f"the scene gives {count} options; the limit is {MAX_OPTIONS}")

    def options(self, scene: Scene, wanted: Goal = ()) -> list[Step]:
        """Every step that can be worded in this scene, possible or not."""
        self.check_size(scene)
        steps = [step for skill in self if skill.offered for step in skill.steps(scene, wanted)]
        early = {
            step
            for step in steps
            if any(n.predicate == "holding" and not n.holds(scene) for n in self.needs(step))
        }
        # Placing a thing that is not in the hand would double the list, where moving it will do.
        covered = {self.effects(step) for step in steps if step not in early}
        return [step for step in steps if step not in early or self.effects(step) not in covered]
