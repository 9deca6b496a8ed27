"""The scene as the physics has it. Relations come from contacts, which perception never sees."""

import math
from collections import defaultdict
from dataclasses import replace

import mujoco
import numpy as np

from saycan_ros.core.geometry import UNIT_CORNERS, Box, pose_at, vec3
from saycan_ros.core.scene import CLOSED, TABLE, Scene, Thing
from saycan_ros.sim.dimensions import WALL_M, drawer_hollow, standing_at
from saycan_ros.sim.layout import Layout
from saycan_ros.sim.objects import SLIDE_PREFIX, THING_PREFIX

LEVEL_COSINE = math.cos(math.radians(10))
SUPPORT_COSINE = 0.7
"""A contact bears weight when its normal is at least this close to vertical."""


def true_scene(
    model: mujoco.MjModel, data: mujoco.MjData, layout: Layout, table_height_m: float
) -> Scene:
    """A thing that is held, falling, tilted or toppled is neither on nor in anything."""
    start = layout.scene(table_height_m)
    things = {thing.name: _posed(data, thing) for thing in start.things}
    supports = _supports(model, data)

    def on(thing: Thing) -> str:
        if thing.kind.furniture:
            return TABLE
        lowest = min(supports[thing.name], default=(0.0, ""))[1]
        return lowest if _is_level(data, thing) else ""

    def inside(thing: Thing) -> str:
        for _ in things:
            below = things.get(on(thing))
            if below is None:
                break
            if _within(thing, below):
                return below.name
            thing = below
        return ""

    shut = {name for name, thing in things.items() if thing.state == CLOSED}
    related = (replace(t, on=on(t), inside=inside(t)) for t in things.values())
    shown = tuple(replace(t, visible=t.inside not in shut) for t in related)
    return replace(start, things=shown).with_zones(start.zones)


def _is_level(data: mujoco.MjData, thing: Thing) -> bool:
    upward = data.body(THING_PREFIX + thing.name).xmat[6:]
    return bool((upward[2] if thing.kind.container else np.abs(upward).max()) > LEVEL_COSINE)


def _posed(data: mujoco.MjData, thing: Thing) -> Thing:
    body = data.body(THING_PREFIX + thing.name)
    rotation = body.xmat.reshape(3, 3)
    level_axis = rotation[:, 0 if abs(rotation[2, 0]) < SUPPORT_COSINE else 1]
    yaw = math.atan2(level_axis[1], level_axis[0])
    assert thing.box is not None
    corners = (UNIT_CORNERS * thing.box.size) @ rotation.T @ pose_at((0, 0, 0), yaw)[:3, :3]
    box = Box(vec3(body.xpos), vec3(np.ptp(corners, axis=0)), yaw)
    opening_m = float(data.joint(SLIDE_PREFIX + thing.name).qpos[0]) if thing.slide else 0.0
    posed = standing_at(thing, box, max(opening_m, 0.0))
    return posed if _is_level(data, thing) else replace(posed, interior=None)


def _supports(model: mujoco.MjModel, data: mujoco.MjData) -> dict[str, list[tuple[float, str]]]:
    """For each thing, the height and the owner of every contact that pushes it up."""

    def owner(geom: int) -> str:
        body: str = model.body(model.geom_bodyid[geom]).name
        if body.startswith((THING_PREFIX, SLIDE_PREFIX)):
            return body.split(":", 1)[1]
        return TABLE if model.geom(geom).name == TABLE else ""

    supports = defaultdict(list)
    for contact in data.contact:
        rise = contact.frame[2]  # The normal points from the first geom to the second.
        lower, upper = map(owner, contact.geom if rise > 0 else contact.geom[::-1])
        if lower and upper and abs(rise) > SUPPORT_COSINE:
            supports[upper].append((float(contact.pos[2]), lower))
    return supports


def _within(thing: Thing, container: Thing) -> bool:
    hollow = container.interior
    assert thing.box is not None
    assert container.box is not None
    if container.slide is not None:
        length = container.box.size[0] - 4 * WALL_M
        hollow = drawer_hollow(container.box, container.slide.opening_m, length)
    if hollow is None or thing.box.bottom > hollow.top - WALL_M:
        return False
    return bool(hollow.contains((*thing.box.center[:2], hollow.center[2])))
