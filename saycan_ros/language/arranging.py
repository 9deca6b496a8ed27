"""The relations that make a stack, a line, or a place beside a thing."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from saycan_ros.core.errors import RefusedError
from saycan_ros.core.geometry import Array
from saycan_ros.core.goal import BY, PLACEMENTS, Goal, Relation, assume, relation
from saycan_ros.core.scene import TABLE, Scene
from saycan_ros.language.selectors import position
from saycan_ros.language.syntax import DIRECTIONS

GAPS_M = (0.03, 0.06)
"""Between outlines, where no distance is given."""
NUDGE_M = 0.06
FINGERS_M = 0.04
LINES, LINE_GRID_M = 2, 0.03
SLANTS = {"horizontal": (0.0, 1.0), "vertical": (1.0, 0.0), "diagonal": (math.sqrt(0.5),) * 2}


def _radius_m(scene: Scene, name: str, direction: ArrayLike | None = None) -> float:
    """Half its extent from above, along a direction or at most."""
    thing = scene.find(name)
    if thing is None or thing.box is None:
        return FINGERS_M / 2
    if thing.kind.round:
        return thing.box.size[0] / 2
    if direction is None:
        return math.hypot(*thing.box.size[:2]) / 2
    return float(np.ptp(thing.box.corners()[:, :2] @ np.asarray(direction))) / 2


def _by(item: str, anchor: str, offset: ArrayLike) -> Relation:
    x, y = np.asarray(offset).round(2).tolist()
    return Relation(BY, (item, anchor), (x + 0.0, y + 0.0))


def _at_point(scene: Scene, item: str, point: Array) -> Relation:
    """Measured from the nearest zone, which does not move."""
    if not scene.zones:
        raise RefusedError("there is no zone to measure a place on the table from")
    zone = min(scene.zones, key=lambda zone: math.dist(zone.center, point))
    return _by(item, zone.name, point - zone.center)


def beside(
    scene: Scene, item: str, side: str, anchor: str, distance_m: float | None, crowd: int
) -> Iterator[Relation]:
    """Spots on one side of `anchor`, or on any, for one of `crowd` things. The best is first.

    A distance is between centres. A thing that is its own anchor is moved that far.
    """
    here, there = (np.array(scene.center_of(name) or (0.0, 0.0)) for name in (item, anchor))
    sides = [DIRECTIONS[side]] if side in DIRECTIONS else list(DIRECTIONS.values())
    sides.sort(key=lambda direction: -np.dot(direction, here - there))
    if item == anchor:
        yield _at_point(
            scene, item, position(scene, item) + np.multiply(sides[0], distance_m or NUDGE_M)
        )
        return
    lanes = sorted(range(-(crowd // 2), crowd // 2 + 1), key=abs) if side in DIRECTIONS else [0]
    for gap_m, lane, (x, y) in itertools.product(GAPS_M[: 1 + (crowd == 1)], lanes, sides):
        along_m = distance_m or _radius_m(scene, anchor, (x, y)) + _radius_m(scene, item) + gap_m
        across_m = lane * (2 * _radius_m(scene, item) + FINGERS_M / 2)
        yield _by(item, anchor, (x * along_m - y * across_m, y * along_m + x * across_m))


def occupant(scene: Scene, wanted: Relation) -> str:
    """What stands on the spot of a `by` relation, if anything does."""
    if wanted.predicate != BY or (anchor := scene.center_of(wanted.args[1])) is None:
        return ""
    spot, others = np.add(anchor, wanted.offset), (t for t in scene.things if t.box)
    return next((
        t.name for t in others
        if t.name not in wanted.args and t.box and t.box.contains((*spot, t.box.center[2]), 0.02)
    ), "")  # fmt: skip


def between(scene: Scene, item: str, first: str, second: str) -> Relation:
    return _by(item, first, (position(scene, second) - position(scene, first)) / 2)


def in_place_of(scene: Scene, item: str, other: str) -> Relation:
    thing = scene.thing(other)
    if thing.on == item:
        return relation("on", item, other)
    if thing.on == TABLE and any(above.name == item for above in scene.resting_on(other)):
        return relation("on", item, TABLE)
    if thing.on != TABLE:
        return relation("in" if thing.inside == thing.on else "on", item, thing.on)
    if thing.zones:
        return relation("at", item, thing.zones[0])
    return _at_point(scene, item, position(scene, other))


def after(scene: Scene, effect: Relation) -> Scene:
    """As `assume`, but a thing that is placed keeps its outline, roughly where it will be."""
    if effect.predicate not in PLACEMENTS:
        return assume(scene, effect)
    box, there = scene.thing(effect.args[0]).box, scene.center_of(effect.args[1])
    scene = assume(scene, effect)
    if box and there:
        box = box.moved((*np.add(there, effect.offset) - box.center[:2], 0.0))
        scene = scene.with_thing(replace(scene.thing(effect.args[0]), box=box))
    return scene


def tower(order: Sequence[str]) -> Goal:
    return tuple(relation("on", upper, lower) for lower, upper in itertools.pairwise(order))


def top_first(scene: Scene, names: Iterable[str]) -> list[str]:
    """Each before what it rests on, and otherwise by name."""

    def level(name: str) -> int:
        below, count = scene.find(name), 0
        while below and count < len(scene.things) and (below := scene.find(below.on)):
            count += 1
        return count

    return sorted(names, key=lambda name: (-level(name), name))


def tower_orders(scene: Scene, items: Sequence[str]) -> list[list[str]]:
    """For each thing that could be the base, the order that leaves most of what is stacked."""
    flat = [name for name in items if scene.thing(name).kind.flat_top]
    orders = []
    for base in flat or items[:1]:
        order = [base]
        while above := [t.name for t in scene.resting_on(order[-1]) if t.name in flat]:
            order.append(above[0])
        rest = top_first(scene, [name for name in items if name not in order])
        orders.append(order + sorted(rest, key=lambda name: name not in flat))
    return orders


def lines(scene: Scene, items: Sequence[str], slant: str, zone: str) -> list[Goal]:
    """The lines within the zones' span that have most room, and need least carrying."""
    points = np.array([position(scene, name) for name in items])
    span = np.array([zone.center for zone in scene.zones] + points.tolist())
    low, high = span.min(axis=0), span.max(axis=0)
    grid = itertools.product(
        *(np.arange(a, b + 1e-6, LINE_GRID_M) for a, b in zip(low, high, strict=True))
    )
    centers = [position(scene, zone)] if zone else list(map(np.array, grid))
    radius_m = max(_radius_m(scene, name) for name in items)
    steps = (np.arange(len(items)) - (len(items) - 1) / 2) * (2 * radius_m + FINGERS_M * 0.75)
    standing = [thing for thing in scene.things if thing.box and thing.visible]
    places = np.array([position(scene, thing.name) for thing in standing])
    needed = [_radius_m(scene, thing.name) + radius_m + FINGERS_M / 2 for thing in standing]
    # A thing may as well stay on its own spot. One on another's spot has to be moved first.
    weights = np.array([[
        0.0 if thing.name == name else 2.0 if thing.name in items else 10.0 for thing in standing
    ] for name in items])  # fmt: skip
    found = []
    for direction in [SLANTS[slant]] if slant else list(SLANTS.values())[:2]:
        order = np.argsort(points @ direction)
        for center in centers:
            spots = center + np.outer(steps, direction)
            crowding = (np.linalg.norm(spots[:, None] - places, axis=2) < needed) * weights[order]
            outside = np.maximum(np.maximum(low - spots, spots - high), 0.0).sum()
            carried_m = np.linalg.norm(spots - points[order], axis=1).sum()
            found.append((crowding.sum() + 100 * outside + carried_m, order, spots))
    found.sort(key=lambda line: line[0])
    return [
        tuple(
            _at_point(scene, items[index], spot) for index, spot in zip(order, spots, strict=True)
        )
        for _, order, spots in found[:LINES]
    ]
