"""Turns a fitted solid into a Thing, with its hollow and its drawer."""

import math
from dataclasses import replace

import numpy as np

from saycan_ros.core.geometry import Box, transform
from saycan_ros.core.scene import CLOSED, Slide, Thing
from saycan_ros.perception.cloud import Cloud
from saycan_ros.perception.form import Circle, vessel
from saycan_ros.perception.grips import PAD_M, on_the_rim
from saycan_ros.perception.sighting import Sighting
from saycan_ros.perception.solids import TRAVEL_SHARE, WALL_M, Solid

MUG_M, STEEP_SHARE = 0.068, 0.92
FLOOR_PROBES, LEAST_FLOOR_PROBES = 9, 15


def describe(name: str, sighting: Sighting, cloud: Cloud) -> Thing:
    """The thing, as yet on nothing."""
    solid = sighting.solid
    thing = Thing(name, solid.shape, sighting.color, _tidy(solid), on="")
    if solid.shape == "drawer":
        floor, wall, _, front, handle = solid.slabs[:5]
        mouth, _, roof = np.array(solid.box.size) / 2
        body = solid.part(np.array([mouth, floor[0, 1], -roof]), front[1])
        slide = Slide(body, solid.part(*handle), solid.opening_m, TRAVEL_SHARE * solid.box.size[0])
        low = np.array([mouth, wall[1, 1], floor[1, 2]])
        hollow = solid.part(low, np.array([front[0, 0], -wall[1, 1], wall[1, 2]]))
        interior = None if slide.state == CLOSED else _on_its_floor(hollow, cloud)
        return replace(thing, slide=slide, state=slide.state, interior=interior)
    if not thing.kind.container:
        return thing
    box = _tidy(solid.reaching(solid.box.bottom + WALL_M))
    x, y = (min(side, solid.foot_m) if solid.round else side for side in box.size[:2])
    hollow = replace(box, size=(x - 2 * WALL_M, y - 2 * WALL_M, box.size[2]))
    thing = replace(thing, interior=_on_its_floor(hollow, cloud))
    return (
        _mug(thing, _tidy(solid), hollow)
        if solid.foot_m > max(MUG_M, STEEP_SHARE * solid.box.size[0])
        else thing
    )


def _mug(cup: Thing, box: Box, hollow: Box) -> Thing:
    """A steep vessel that may be too wide for the gripper can also be taken by its rim."""
    circle = Circle(*box.center[:2], box.size[0] / 2)
    across = [
        Box((0, 0, box.size[2] / 2 - 0.02), (PAD_M, box.size[0], 0.04), k * math.pi / 4)
        for k in range(4)
    ]
    parts = tuple(map(box.relative, vessel(circle, hollow, box.bottom)))
    return replace(
        cup, parts=parts, grips=(*across, *map(box.relative, on_the_rim(circle, hollow)))
    )


def _tidy(solid: Solid) -> Box:
    """Its box, with the least yaw that its symmetry allows."""
    box = solid.box
    if solid.round:
        return replace(box, yaw=0.0)
    period = {"block": math.pi / 2, "tray": math.pi}.get(solid.shape, 2 * math.pi)
    turns = round(box.yaw / period)
    x, y = box.size[1::-1] if solid.shape == "block" and turns % 2 else box.size[:2]
    return Box(box.center, (x, y, box.size[2]), box.yaw - turns * period)


def _on_its_floor(hollow: Box, cloud: Cloud) -> Box:
    """The hollow with its floor as measured, if enough of that is in view."""
    spots = np.linspace(-0.33, 0.33, FLOOR_PROBES)
    local = np.array([(x, y, -0.5) for x in spots for y in spots]) * hollow.size
    probes = transform(hollow.pose, local)
    descent = (cloud.view.eye[2] - probes[:, 2]) / cloud.view.project(probes)[1]
    rises = -cloud.view.clearance(probes) * descent
    rises = rises[np.abs(rises) < 2 * cloud.tolerance_m]
    if len(rises) < LEAST_FLOOR_PROBES:
        return hollow
    rise = float(np.median(rises))
    return replace(hollow.moved((0, 0, rise / 2)), size=(*hollow.size[:2], hollow.size[2] - rise))
