"""Geometry's share of a goal: which things a selector such as "(nearest red bowl)" leaves."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from saycan_ros.core.errors import RefusedError
from saycan_ros.core.geometry import Array, Box, vec3
from saycan_ros.core.scene import TABLE, Scene, Thing
from saycan_ros.language.syntax import DIRECTIONS, ENDS

RANKINGS = (*ENDS, "middle", "nearest", "far")
TIE_M = 0.02
"""Things that differ by less than this fit a ranking equally well."""
NEAR_M = 0.2
OUTWARDS = {"left": (0, 1), "right": (0, -1), "top": (1, 0), "back": (1, 0), "bottom": (-1, 0),
            "front": (-1, 0)}  # fmt: skip


def position(scene: Scene, name: str) -> Array:
    if (center := scene.center_of(name)) is None:
        if scene.find(name):
            raise RefusedError(f"I do not know where the {name} is")
        raise scene.missing(name)
    return np.array(center)


def _thing(scene: Scene, name: str) -> Thing:
    return scene.find(name) or Thing(name, on="")


def _box(scene: Scene, name: str) -> Box:
    return _thing(scene, name).box or Box(vec3([*position(scene, name), 0.0]), (0.0, 0.0, 0.0))


def is_at(scene: Scene, name: str, place: str) -> bool:
    """On it, in it or at it, directly or as part of a stack."""
    thing = _thing(scene, name)
    for _ in scene.things:
        if place in (thing.inside, *thing.zones) or (place == thing.on and not scene.route):
            return True
        if place == TABLE:
            break
        thing = _thing(scene, thing.on)
    return False


def kept(kind: str, names: Sequence[str], others: Sequence[str], scene: Scene) -> list[str]:
    """Those of `names` that stand in that relation to `others`, or to any one of them."""

    def colors(name: str) -> set[str]:
        return {_thing(scene, name).color} - {""}

    def between(name: str) -> bool:
        first, second, point = (position(scene, n) for n in (*others[:2], name))
        return bool((first - point) @ (second - point) < 0)

    def aside(name: str) -> bool:
        offsets = (position(scene, name) - position(scene, other) for other in others)
        return any(offset @ DIRECTIONS[kind] > TIE_M / 2 for offset in offsets)

    tests: dict[str, Callable[[str], bool]] = {
        "not": lambda _: True,
        "at": lambda name: any(is_at(scene, name, other) for other in others),
        "with": lambda name: any(is_at(scene, other, name) for other in others),
        "between": between,
        "same color": lambda name: any(colors(name) & colors(other) for other in others),
        "other color": lambda name: not any(colors(name) & colors(other) for other in others),
        "empty": lambda name: not any(is_at(scene, thing.name, name) for thing in scene.things),
        "held": lambda name: name == scene.held,
    }
    return [name for name in names if name not in others and tests.get(kind, aside)(name)]


def squarely(kind: str, names: Sequence[str], other: str, scene: Scene) -> list[str]:
    """Of several on one side of a thing, those within 45 degrees of that side, if any are."""
    offsets = {name: position(scene, name) - position(scene, other) for name in names}
    within = [
        n for n, o in offsets.items() if o @ DIRECTIONS[kind] >= np.linalg.norm(o) / math.sqrt(2)
    ]
    return within or list(names)


def scores(
    kind: str, names: Sequence[str], others: Sequence[str], scene: Scene
) -> dict[str, float]:
    """In metres, and lowest for the thing that the ranking puts first. "Nearest" with nothing
    named is nearest the robot. "Top" is the far side, unless the things are stacked."""
    stacked = [
        n
        for n in names
        if _thing(scene, n).on in names or any(t.name in names for t in scene.resting_on(n))
    ]
    if stacked and kind in ("top", "bottom", "middle"):
        values = {name: _box(scene, name).center[2] for name in stacked}
    elif kind in ("largest", "smallest"):
        values = {name: math.hypot(*_box(scene, name).size) for name in names}
    elif kind in ("nearest", "far"):
        origins = [position(scene, other) for other in others] or [np.zeros(2)]
        values = {
            n: min(math.dist(position(scene, n), o) for o in origins)
            for n in names
            if n not in others
        }
    else:
        points = np.array([position(scene, name) for name in names]).reshape(-1, 2)
        widest = np.eye(2)[np.ptp(points, axis=0).argmax()] if len(names) else np.zeros(2)
        values = dict(zip(names, (points @ OUTWARDS.get(kind, widest)).tolist(), strict=True))
    if kind == "middle":
        middle = float(np.median(list(values.values()) or 0.0))
        return {name: abs(value - middle) for name, value in values.items()}
    lowest_first = kind in ("nearest", "smallest") or (kind == "bottom" and bool(stacked))
    return {name: value if lowest_first else -value for name, value in values.items()}


def that_end(kind: str, scores: dict[str, float], others: Sequence[str]) -> float:
    """The score below which "all the blocks on the left", or "near the bowl", takes a thing in."""
    if kind == "nearest" and others:
        return NEAR_M
    return (min(scores.values(), default=0.0) + max(scores.values(), default=0.0)) / 2
