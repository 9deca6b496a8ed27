"""The scene and the profile as solids that the arm must keep away from."""

import math
from collections import deque
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from saycan_ros.core.geometry import Array, Box, pose_at, transform, vec3
from saycan_ros.core.scene import TABLE, Scene, Thing
from saycan_ros.settings.profile import Profile

RING_PIECES = 12
THINNEST_M = 0.002
WALL_M = 4.0
"""How thick the table and the workspace's walls are taken to be: nothing gets beyond them."""


@dataclass(frozen=True)
class Solid:
    name: str
    box: Box
    round: bool = False
    """An upright cylinder, whose diameter is the box's x size."""
    sliding: bool = False
    """Part of a drawer that moves with its handle."""
    forbidden: bool = False
    """A limit that holds in full, even near contact."""

    @cached_property
    def pose(self) -> Array:
        return self.box.pose

    def distance_from_above(self, points: Array) -> Array:
        """From each point to the footprint; 0 or less inside it."""
        local = self.box.local(points)[..., :2]
        if self.round:
            return np.asarray(np.linalg.norm(local, axis=-1) - self.box.size[0] / 2)
        beyond = np.abs(local) - np.array(self.box.size[:2]) / 2
        return np.asarray(np.linalg.norm(np.maximum(beyond, 0.0), axis=-1))


def _span(frame: Box, low: Array, high: Array) -> Box:
    """The box between two corners that are given in another box's frame."""
    size = np.maximum(high - low, THINNEST_M)
    return Box(vec3(transform(frame.pose, (low + high) / 2)), vec3(size), frame.yaw)


def _shell(outline: Box, hollow: Box, round_: bool) -> list[Solid]:
    """A container as a floor and walls, so that fingers may go inside."""
    outer = np.array(outline.size) / 2
    floor = _span(outline, -outer, np.append(outer[:2], hollow.bottom - outline.center[2]))
    walls = []
    if round_:
        inner = hollow.size[0] / 2
        side = outer[0] * math.tan(math.pi / RING_PIECES)
        for piece in range(RING_PIECES):
            turned = replace(outline, yaw=2 * math.pi * piece / RING_PIECES)
            low, high = np.array([inner, -side, -outer[2]]), np.array([outer[0], side, outer[2]])
            walls.append(_span(turned, low, high))
    else:
        corners = outline.local(hollow.corners())
        for axis in (0, 1):
            before, after = outer.copy(), -outer
            before[axis], after[axis] = corners[:, axis].min(), corners[:, axis].max()
            walls += [_span(outline, -outer, before), _span(outline, after, outer)]
    return [Solid("", floor, round_), *(Solid("", wall) for wall in walls)]


def solids_of(thing: Thing) -> list[Solid]:
    if thing.box is None:
        return []
    if thing.parts:
        parts = [Solid("", thing.box.absolute(part)) for part in thing.parts]
    elif thing.slide:
        body, hollow = thing.slide.body, thing.interior
        moving = _shell(body, hollow, False) if hollow else [Solid("", body)]
        moving.append(Solid("", thing.slide.handle))
        parts = [Solid("", thing.box), *(replace(part, sliding=True) for part in moving)]
    elif thing.interior and thing.shape != "cup":
        parts = _shell(thing.box, thing.interior, thing.kind.round)
    else:
        parts = [Solid("", thing.box, thing.kind.round)]
    return [replace(part, name=thing.name) for part in parts]


def fixed_solids(profile: Profile, table_height_m: float) -> list[Solid]:
    """The table, the workspace's walls, keep-out volumes and fixtures."""
    room = profile.require_workspace().box
    cube = (WALL_M, WALL_M, WALL_M)
    solids = [Solid(TABLE, Box((*room.center[:2], table_height_m - WALL_M / 2), cube))]
    for outward in (*np.eye(3), *-np.eye(3)):
        center = room.center + outward * (np.array(room.size) + WALL_M) / 2
        if outward[2] >= 0 or room.bottom > table_height_m:
            solids.append(Solid("edge of the workspace", Box(vec3(center), cube), forbidden=True))
    solids += [
        Solid(f"keep-out volume {volume.name}".strip(), volume.box, forbidden=True)
        for volume in profile.keep_out
    ]
    return solids + [Solid(volume.name or "fixture", volume.box) for volume in profile.fixtures]


_RECENT: deque[tuple[Scene, Profile, tuple[Solid, ...]]] = deque(maxlen=4)
"""Each check asks again, and comparing two scenes would cost as much as making their solids."""


def scene_solids(scene: Scene, profile: Profile) -> tuple[Solid, ...]:
    """Everything but the robot and what it holds. Hidden things count where they were last seen."""
    for known, under, solids in list(_RECENT):
        if known is scene and under is profile:
            return solids
    solids = (
        *fixed_solids(profile, scene.table_height_m),
        *(Solid("obstacle", box) for box in scene.obstacles),
        *(part for thing in scene.things if thing.name != scene.held for part in solids_of(thing)),
    )
    _RECENT.append((scene, profile, solids))
    return solids


@dataclass(frozen=True, eq=False)
class Load:
    """A thing in the gripper."""

    thing: Thing
    size: Array
    in_tool: Array
    """4x4, from the thing's centre to the tool's frame."""

    def pose(self, tool_pose: Array) -> Array:
        return np.asarray(tool_pose @ self.in_tool)


def load_of(thing: Thing, box: Box, tool_pose: Array) -> Load:
    in_tool = np.linalg.inv(tool_pose) @ pose_at(box.center, box.yaw)
    return Load(thing, np.array(box.size), in_tool)
