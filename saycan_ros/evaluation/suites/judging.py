"""Judges of a true final scene. They share no code with the planner's goals."""

import itertools
import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from saycan_ros.core.geometry import Vec2, Vec3
from saycan_ros.core.scene import Scene, Thing

TOLERANCE_M = 0.04
BESIDE_M = 0.12
"""From a bowl's centre to that of a block which is a little to one side of it."""
SIDES: dict[str, Vec2] = {"left": (0, 1), "right": (0, -1), "top": (1, 0), "bottom": (-1, 0)}
HELD, FREE = "held", "free"


def center(thing: Thing) -> Vec3:
    if thing.box is None:
        raise ValueError(f"the {thing.name} has no box, so this is not a true scene")
    return thing.box.center


@dataclass(frozen=True)
class Fact:
    """`subject` is in, not in or on a thing, at a zone, or a little to one of a bowl's SIDES.

    With the relation "is", the target is HELD, a drawer's state, or FREE to end up anywhere.
    """

    subject: str
    relation: str
    target: str

    def holds(self, scene: Scene) -> bool:
        thing = scene.thing(self.subject)
        if self.relation == "is":
            return self.target in (FREE, HELD if scene.held == thing.name else thing.state)
        if not thing.on:
            return False
        match self.relation:
            case "in":
                return thing.inside == self.target
            case "not in":
                return thing.inside != self.target
            case "on":
                return thing.on == self.target
            case "at":
                return math.dist(center(thing)[:2], scene.zone(self.target).center) <= TOLERANCE_M
        x, y = SIDES[self.relation]
        dx, dy, _ = np.subtract(center(thing), center(scene.thing(self.target)))
        along_m, across_m = dx * x + dy * y, dx * y - dy * x
        return not thing.inside and bool(max(abs(along_m - BESIDE_M), abs(across_m)) <= TOLERANCE_M)


Outcome = tuple[Fact, ...]


def undisturbed(start: Scene, end: Scene, but: Collection[str] = ()) -> bool:
    """Every thing not named in `but` is where it was. A drawer's contents may ride with it."""

    def stayed(before: Thing, after: Thing) -> bool:
        if before.inside and start.thing(before.inside).slide:
            return after.inside == before.inside
        near = math.dist(center(before), center(after)) <= TOLERANCE_M
        return near and after.state == before.state

    return all(stayed(t, end.thing(t.name)) for t in start.things if t.name not in but)


@dataclass(frozen=True)
class Judge:
    """Accepts any one of `outcomes`, with only its subjects moved and nothing else in hand."""

    outcomes: tuple[Outcome, ...]

    def __call__(self, start: Scene, end: Scene) -> bool:
        return any(
            all(fact.holds(end) for fact in facts)
            and (not end.held or Fact(end.held, "is", HELD) in facts)
            and undisturbed(start, end, but={fact.subject for fact in facts})
            for facts in self.outcomes
        )


def all_of(*facts: Fact) -> Judge:
    return Judge((facts,))


def any_of(outcomes: Iterable[Iterable[Fact]]) -> Judge:
    return Judge(tuple(tuple(facts) for facts in outcomes))


NOTHING_MOVED = all_of()


def tower(bottom_up: Sequence[str], zone: str = "") -> Outcome:
    base = Fact(bottom_up[0], "at", zone) if zone else Fact(bottom_up[0], "is", FREE)
    return (base, *(Fact(upper, "on", lower) for lower, upper in itertools.pairwise(bottom_up)))


@dataclass(frozen=True)
class Line:
    """Accepts `blocks` in single file, within a strip TOLERANCE_M wide that runs any way."""

    blocks: tuple[str, ...]

    def __call__(self, start: Scene, end: Scene) -> bool:
        along_m, across_m = principal_axes([center(end.thing(b))[:2] for b in self.blocks])
        straight = np.ptp(across_m) <= TOLERANCE_M
        single_file = np.diff(np.sort(along_m)).min() >= 0.75 * TOLERANCE_M
        down = all_of(*(Fact(block, "on", "table") for block in self.blocks))
        return bool(straight and single_file) and down(start, end)


def principal_axes(points: Sequence[Vec2]) -> tuple[list[float], list[float]]:
    """Each point's position along and across the line that fits them best."""
    offsets = np.subtract(points, np.mean(points, axis=0))
    along, across = (np.linalg.svd(offsets)[2] @ offsets.T).tolist()
    return along, across
