"""What the robot believes about its table at one moment. Geometry is optional throughout."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, field, replace

from saycan_ros.core.errors import RefusedError
from saycan_ros.core.geometry import Box, Vec2
from saycan_ros.core.hand import Hand
from saycan_ros.core.shapes import SHAPES, UNKNOWN_SHAPE, UNKNOWN_VESSEL, Shape
from saycan_ros.core.snapshot import Snapshot

TABLE = "table"
OPEN, CLOSED, AJAR = "open", "closed", "ajar"


def stem_of(name: str) -> str:
    """Without the number that tells look-alikes apart."""
    return re.sub(r" \d+$", "", name)


@dataclass(frozen=True)
class Slide:
    """The moving part of a drawer. The +x axis of each box is the direction of pulling."""

    body: Box
    """What sticks out of the cabinet, front panel included and handle excluded."""
    handle: Box
    opening_m: float
    travel_m: float

    @property
    def state(self) -> str:
        if self.opening_m < 0.1 * self.travel_m:
            return CLOSED
        return OPEN if self.opening_m > 0.8 * self.travel_m else AJAR


@dataclass(frozen=True)
class Thing:
    name: str
    shape: str = ""
    color: str = ""
    box: Box | None = None
    """Its outline; for a drawer, the cabinet's. Where it was last seen, if it is hidden now."""
    interior: Box | None = None
    """A container's hollow, from its floor to its rim; for a drawer, the part open to the sky."""
    slide: Slide | None = None
    state: str = ""
    """For a drawer: OPEN, CLOSED or AJAR."""
    visible: bool = True
    on: str = TABLE
    """What it rests on directly: TABLE, a thing or a container. Empty if held or unknown."""
    inside: str = ""
    """The container that holds it, or that holds the stack that it is part of."""
    zones: tuple[str, ...] = ()
    parts: tuple[Box, ...] = ()
    """For a thing that fits no known shape: boxes that hold it, in the frame of `box`."""
    grips: tuple[Box, ...] = ()
    """For such a thing: where it may be pinched, each across its own y. Best first."""
    perhaps: str = ""
    """A name that it may have. The camera is not sure, so only the user can confirm it."""
    moving: bool = False
    """Or touched by something that reaches in from outside. It must not be grasped."""

    @property
    def kind(self) -> Shape:
        return SHAPES.get(self.shape, UNKNOWN_VESSEL if self.interior else UNKNOWN_SHAPE)


@dataclass(frozen=True)
class Zone:
    name: str
    center: Vec2
    radius_m: float = 0.04

    def covers(self, box: Box) -> bool:
        return math.dist(self.center, box.center[:2]) <= self.radius_m


@dataclass(frozen=True)
class Scene:
    things: tuple[Thing, ...] = ()
    zones: tuple[Zone, ...] = ()
    obstacles: tuple[Box, ...] = ()
    """Whatever the camera sees above the table that is neither a thing nor the robot."""
    table_height_m: float = 0.0
    joints: tuple[float, ...] = ()
    """The arm's joint positions, in the profile's order."""
    grip_width_m: float = 0.0
    held: str = ""
    """The name of the thing in the gripper."""
    parked: bool = True
    """The arm is at rest at its home, clear of the camera's view."""
    route: tuple[str, ...] = ()
    """For a robot that drives: the zones that it has been to. It is at the last."""
    hand: Hand | None = field(default=None, repr=False)
    snapshot: Snapshot | None = field(default=None, repr=False, compare=False)
    """What the camera saw. A scene that was only imagined keeps that of the last real one."""

    @property
    def names(self) -> list[str]:
        """Of its things, then of its zones."""
        return [thing.name for thing in self.things] + [zone.name for zone in self.zones]

    def find(self, name: str) -> Thing | None:
        return next((thing for thing in self.things if thing.name == name), None)

    def thing(self, name: str) -> Thing:
        thing = self.find(name)
        if thing is None:
            raise self.missing(name)
        return thing

    def missing(self, name: str) -> RefusedError:
        seen = ", ".join(thing.name for thing in self.things if thing.visible) or "nothing"
        return RefusedError(f"I do not see the {name}; I see: {seen}")

    def zone(self, name: str) -> Zone:
        for zone in self.zones:
            if zone.name == name:
                return zone
        known = ", ".join(zone.name for zone in self.zones) or "none"
        raise RefusedError(f"there is no zone called {name}; the zones are: {known}")

    def center_of(self, name: str) -> Vec2 | None:
        """Where a thing or a zone is, seen from above, if that is known."""
        if thing := self.find(name):
            return thing.box.center[:2] if thing.box else None
        return next((zone.center for zone in self.zones if zone.name == name), None)

    def resting_on(self, name: str) -> tuple[Thing, ...]:
        return tuple(thing for thing in self.things if thing.on == name)

    def with_thing(self, changed: Thing) -> Scene:
        """This scene with one thing replaced, or added."""
        if self.find(changed.name) is None:
            return replace(self, things=(*self.things, changed))
        things = tuple(changed if t.name == changed.name else t for t in self.things)
        return replace(self, things=things)

    def with_zones(self, zones: tuple[Zone, ...]) -> Scene:
        """This scene with `zones`, and each thing told which of them it is at."""
        things = tuple(
            replace(t, zones=tuple(z.name for z in zones if t.on and t.box and z.covers(t.box)))
            for t in self.things
        )
        return replace(self, things=things, zones=zones)
