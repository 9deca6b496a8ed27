"""Joins the scenes from several viewpoints into one, in which each thing has one name."""

import itertools
import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np

from saycan_ros.core.geometry import Box, Vec3
from saycan_ros.core.scene import Scene, Thing, stem_of

AROUND_M = 0.015

Sightings = dict[int, Thing]
"""One thing, as each viewpoint has it."""


def center(thing: Thing) -> Vec3:
    return thing.box.center if thing.box else (0.0, 0.0, 0.0)


def same(one: Thing, other: Thing) -> bool:
    alike = stem_of(one.name) == stem_of(other.name)
    return bool(alike and one.box and one.box.contains(center(other)))


def _grouped(scenes: Mapping[int, Scene]) -> list[Sightings]:
    groups: list[Sightings] = []
    for index, scene in scenes.items():
        for thing in scene.things:
            free = (group for group in groups if index not in group)
            group = next((g for g in free if any(same(t, thing) for t in g.values())), None)
            if group is None:
                groups.append(group := {})
            group[index] = thing
    return groups


def _clearest(group: Sightings, scenes: Mapping[int, Scene]) -> int:
    """The viewpoint that has it nearest to the middle of its picture."""

    def badness(index: int) -> tuple[bool, float]:
        thing, snapshot = group[index], scenes[index].snapshot
        assert snapshot is not None
        return not thing.visible, math.dist(snapshot.project(np.array(center(thing))),
                                            snapshot.lens[2:])  # fmt: skip

    return min(group, key=badness)


def _names(things: Sequence[Thing], known: Sequence[Thing], taken: Collection[str]) -> list[str]:
    """What has stayed put keeps its name, and what has moved gets one of those left over."""
    pairs = sorted(
        (math.dist(center(new), center(old)), index, old.name)
        for index, new in enumerate(things)
        for old in known
        if stem_of(old.name) == stem_of(new.name) and old.name not in taken
    )
    names: dict[int, str] = {}
    for _, index, name in pairs:
        if index not in names and name not in names.values():
            names[index] = name
    for index, thing in enumerate(things):
        stem, used = stem_of(thing.name), {*taken, *names.values()}
        numbered = itertools.chain([stem], (f"{stem} {n}" for n in itertools.count(2)))
        names.setdefault(index, next(name for name in numbered if name not in used))
    return [names[index] for index in range(len(things))]


def merged_things(
    scenes: Mapping[int, Scene], known: Sequence[Thing], taken: Collection[str]
) -> list[Thing]:
    """Named after the `known` things, but with none of the names that are `taken`."""
    groups = _grouped(scenes)
    best = [_clearest(group, scenes) for group in groups]
    things = [group[index] for group, index in zip(groups, best, strict=True)]
    names = _names(things, known, taken)
    shared = {
        (index, thing.name): name
        for group, name in zip(groups, names, strict=True)
        for index, thing in group.items()
    }
    return [
        replace(thing, name=name, on=shared.get((index, thing.on), thing.on),
                inside=shared.get((index, thing.inside), thing.inside),
                moving=any(sighting.moving for sighting in group.values()))
        for thing, name, index, group in zip(things, names, best, groups, strict=True)
    ]  # fmt: skip


def merged_obstacles(scenes: Collection[Scene], things: Sequence[Thing]) -> tuple[Box, ...]:
    """Less those that are only part of a thing, cut off by one picture's edge."""
    obstacles: list[Box] = []
    for scene in scenes:
        missed = [t for t in things if not any(s.visible and same(s, t) for s in scene.things)]
        outlines = [thing.box for thing in missed if thing.box and thing.visible]
        outlines += [box for t in missed if t.slide for box in (t.slide.body, t.slide.handle)]
        for obstacle in scene.obstacles:
            top = obstacle.corners()[1::2]
            # A box that is askew to the thing that it covers sticks out at the corners.
            inner = (top + top.mean(axis=0)) / 2, (top + top[[1, 3, 0, 2]]) / 2
            if not any(box.contains(np.vstack(inner), AROUND_M).all() for box in outlines):
                obstacles.append(obstacle)
    return tuple(obstacles)
