"""Gives things the names that they were taught, or that a detector finds, where those are sure."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from saycan_ros.core.errors import BadInputError
from saycan_ros.core.geometry import Box
from saycan_ros.core.scene import Scene, stem_of
from saycan_ros.perception.cloud import Cloud
from saycan_ros.perception.identity import unused_name

MOVED_M = 0.015
CLEAR_LEAD = 0.05
"""A name for one object is sure only if no other thing comes this near to earning it."""


@dataclass(frozen=True)
class Opinion:
    name: str
    score: float
    sure: bool
    unique: bool = False
    """It names one object, and not a kind."""


class Recogniser(Protocol):
    def edition(self) -> object:
        """Changes whenever its opinions might."""

    def opinions(self, surfaces: Sequence[Cloud]) -> list[Opinion | None]:
        """One for each surface, all of which are from one frame."""


@dataclass(frozen=True)
class _Verdict:
    opinion: Opinion | None
    box: Box


class Namer:
    """Asks about a thing only when it is new or has moved. Earlier recognisers come first."""

    def __init__(self, recognisers: Sequence[Recogniser]) -> None:
        self._recognisers = recognisers
        self._editions: list[object] = []
        self.forget()

    def forget(self) -> None:
        self._verdicts: dict[str, _Verdict] = {}
        self._given: dict[str, str] = {}

    def named(self, scene: Scene, surfaces: Mapping[str, Cloud]) -> tuple[Scene, dict[str, Cloud]]:
        """The scene, and its things' surfaces, under their new names."""
        if (editions := [each.edition() for each in self._recognisers]) != self._editions:
            self._editions = editions
            self.forget()
        self._drop(self._verdicts.keys() - {thing.name for thing in scene.things})
        self._ask(scene, surfaces)
        opinions = {
            thing.name: verdict.opinion
            for thing in scene.things
            if (verdict := self._verdicts.get(thing.name))
            and verdict.opinion
            and (verdict.opinion.unique or not thing.shape)  # A fit is surer than a detector.
        }
        names: dict[str, str] = {}
        for plain, opinion in sorted(opinions.items(), key=lambda pair: pair[0] not in self._given):
            rivals = [o.score for n, o in opinions.items() if o.name == opinion.name and n != plain]
            kept = opinion.name in (given := self._given.get(plain, ""), stem_of(given))
            if opinion.unique:
                leads = kept or opinion.score > max(rivals, default=-math.inf) + CLEAR_LEAD
                free = opinion.name not in {*scene.names, *names.values()} - {plain}
                if opinion.sure and leads and free:
                    names[plain] = opinion.name
            elif opinion.sure:
                used = {*scene.names, *self._given.values(), *names.values()}
                names[plain] = given if kept else unused_name(opinion.name, used)
        self._given = {p: n for p, n in self._given.items() if n not in names.values()} | names

        def public(name: str) -> str:
            return names.get(name, name)

        doubts = {plain: opinion.name for plain, opinion in opinions.items() if plain not in names}
        things = tuple(
            replace(t, name=public(t.name), on=public(t.on), inside=public(t.inside),
                    perhaps=doubts.get(t.name, ""))
            for t in scene.things
        )  # fmt: skip
        renamed = {public(name): surface for name, surface in surfaces.items()}
        return replace(scene, things=things, held=public(scene.held)), renamed

    def _drop(self, gone: Collection[str]) -> None:
        """What comes back may be another that looks alike, so it must earn its name anew."""
        for plain in gone:
            if (opinion := self._verdicts.pop(plain).opinion) and opinion.unique:
                self._given.pop(plain, None)

    def _ask(self, scene: Scene, surfaces: Mapping[str, Cloud]) -> None:
        boxes = {
            thing.name: thing.box
            for thing in scene.things
            if thing.box and thing.name in surfaces and not thing.kind.furniture
            and not ((old := self._verdicts.get(thing.name))
                     and _same_place(old.box, thing.box))
        }  # fmt: skip
        found: dict[str, Opinion] = {}
        for recogniser in self._recognisers:
            if open_ := [name for name in boxes if not (name in found and found[name].sure)]:
                answers = recogniser.opinions([surfaces[name] for name in open_])
                for name, answer in zip(open_, answers, strict=True):
                    if answer and (answer.sure or name not in found):
                        found[name] = answer
        for name, box in boxes.items():
            new, old = found.get(name), self._verdicts.get(name)
            if new and old and old.opinion and old.opinion.sure and old.opinion.name == new.name:
                new = replace(new, sure=True)  # It was followed here, and its looks still allow it.
            self._verdicts[name] = _Verdict(new, box)


def _same_place(first: Box, second: Box) -> bool:
    sizes = sorted(first.size), sorted(second.size)
    return math.dist(first.center, second.center) + math.dist(*sizes) < MOVED_M


def shown(visible: Collection[str], chosen: str) -> str:
    """Which thing a lesson is about: the one chosen, or else the only one."""
    if chosen in visible or (not chosen and len(visible) == 1):
        return chosen or next(iter(visible))
    wrong = f"I do not see the {chosen}" if chosen else "show one object, or choose with --thing"
    raise BadInputError(f"{wrong}; I see: {', '.join(visible) or 'nothing'}")
