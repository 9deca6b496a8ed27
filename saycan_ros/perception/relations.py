"""Stands each thing on the surface beneath it, which tells what it is on and in."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from saycan_ros.core.geometry import Box
from saycan_ros.core.scene import TABLE, Thing
from saycan_ros.perception.cloud import Cloud
from saycan_ros.perception.colors import main_color_name
from saycan_ros.perception.footprints import may_meet
from saycan_ros.perception.grips import grips
from saycan_ros.perception.instances import Instance
from saycan_ros.perception.joining import UNDERSIDE_M
from saycan_ros.perception.sighting import Sighting
from saycan_ros.perception.things import describe

CONTACT_M = 0.009
"""A bottom, which is seldom in view, this near a surface rests on it."""
HEIGHT_DOUBT_SHARE = 0.22
"""By how much a thing may be taller than it was assumed to be."""
BLUR_SHARE = 0.75
OVERHANG_M = 0.002
"""How far beyond its support's edge the centre of a thing may seem to be."""


def relate(seen: Mapping[str, Sighting], hidden: Sequence[Thing], cloud: Cloud) -> list[Thing]:
    """From the bottom up, stand each thing on the highest surface that its bottom is near."""

    def supports_first(name: str) -> float:
        box = seen[name].solid.box
        return box.bottom - 0.05 * box.size[0]

    things: list[Thing] = []
    for name in sorted(seen, key=supports_first):
        solid = seen[name].solid
        surfaces = [(cloud.table_height_m, 0.0, TABLE, "")]
        for below in (*things, *hidden):
            surfaces += _surfaces(below, solid.box)
        reach_m = max(CONTACT_M, HEIGHT_DOUBT_SHARE * solid.box.size[2])
        touched = [s for s in surfaces if -CONTACT_M < solid.box.bottom - s[0] < reach_m]
        nothing = (solid.box.bottom, 0.0, "", "")
        level, _, on, inside = max(touched, key=lambda s: s[0] - s[1], default=nothing)
        thing = describe(name, replace(seen[name], solid=solid.reaching(level)), cloud)
        things.append(replace(thing, on=on, inside=inside))
    return things


def sketch(name: str, instance: Instance) -> Thing:
    """An object of no known shape, as far as others need to know to stand on it or in it."""
    color, form = main_color_name(instance.cloud.rgb), instance.form
    return Thing(name, color=color, box=form.box, interior=form.hollow, on="")


def footing(instance: Instance, others: Sequence[Thing]) -> tuple[float, str, str]:
    """The highest surface beneath an object of no known shape: its height, `on` and `inside`."""
    seen, surfaces = instance.form.box, [(instance.cloud.table_height_m, 0.0, TABLE, "")]
    for below in others:
        # Where two unknown objects meet, each is given a little of the other.
        blurred = not (below.shape or below.interior)
        slack_m = max(CONTACT_M, blurred * BLUR_SHARE * (seen.bottom - surfaces[0][0]))
        highest = min(seen.bottom + slack_m, seen.center[2])
        surfaces += [surface for surface in _surfaces(below, seen) if surface[0] < highest]
    level, _, on, inside = max(surfaces, key=lambda s: s[0] - s[1])
    level = min(level, seen.bottom + CONTACT_M)
    touching = seen.bottom - level <= np.clip(seen.size[2] / 2, UNDERSIDE_M, 1.4 * UNDERSIDE_M)
    return (level, on, inside) if touching else (level, "", "")


def stood(name: str, instance: Instance, others: Sequence[Thing]) -> Thing:
    """An object of no known shape, reaching down to its footing."""
    form, cloud, seen = instance.form, instance.cloud, instance.form.box
    level, on, inside = footing(instance, others)
    box = Box(
        (*seen.center[:2], (seen.top + level) / 2), (*seen.size[:2], seen.top - level), seen.yaw
    )
    pinches = [] if instance.at_border.any() else grips(form, level, cloud.view.eye)
    return replace(
        sketch(name, instance), box=box, on=on, inside=inside,
        parts=tuple(map(box.relative, form.parts(level))), grips=tuple(map(box.relative, pinches)),
    )  # fmt: skip


def _surfaces(below: Thing, box: Box) -> list[tuple[float, float, str, str]]:
    """Where `below` could bear `box`: height, handicap, and the `on` and `inside` it would give."""
    if below.box is None or not (below.slide or may_meet(below.box, box, OVERHANG_M)):
        return []
    surfaces = []
    if below.interior is not None:
        floor = below.interior
        offset = np.abs(floor.local(box.center)[:2]) / floor.size[:2]
        if below.slide is not None and floor.local(box.center)[0] < 0:
            offset[0] *= floor.size[0] / (floor.size[0] + box.size[0])  # Partly under the cabinet.
        if (np.hypot(*offset) if below.kind.round else offset.max()) < 0.5:
            surfaces.append((floor.bottom, -CONTACT_M / 2, below.name, below.name))
    if below.box.contains((*box.center[:2], below.box.center[2]), OVERHANG_M):
        handicap = 0.0 if below.kind.flat_top else CONTACT_M  # A rim is the last resort.
        surfaces.append((below.box.top, handicap, below.name, below.inside))
    return surfaces
