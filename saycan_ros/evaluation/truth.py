"""The simulator's true state, set against what the camera saw and against an earlier state."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace

from saycan_ros.core.scene import Scene, Thing

SAME_THING_M, KNOCKED_M = 0.03, 0.02


def true_names(seen: Scene, truth: Scene) -> dict[str, str]:
    """The camera may name a thing otherwise, so they are paired by shape and place."""
    in_hand = {seen.held: truth.held} if seen.held and truth.held else {}
    return in_hand | {
        thing.name: true.name
        for thing in seen.things
        for true in truth.things
        if thing.box and true.box and thing.shape in (true.shape, "")
        and math.dist(thing.box.center, true.box.center) < min(SAME_THING_M, true.box.size[2] / 2)
    }  # fmt: skip


def renamed(scene: Scene, names: Mapping[str, str]) -> Scene:
    def new(name: str) -> str:
        return names.get(name, name)

    things = (
        replace(t, name=new(t.name), on=new(t.on), inside=new(t.inside)) for t in scene.things
    )
    return replace(scene, things=tuple(things), held=new(scene.held))


def displaced(before: Scene, after: Scene) -> Iterator[Thing]:
    """As they were before. What only rode in a drawer has not been displaced."""
    for old, new in zip(before.things, after.things, strict=True):
        rode = old.inside == new.inside and (around := after.find(old.inside)) and around.state
        moved = old.box and new.box and math.dist(old.box.center, new.box.center) > KNOCKED_M
        if moved and not rode:
            yield old
