"""A checked plan: what the arm will do, segment by segment, and what it expects to find."""

from __future__ import annotations

from dataclasses import dataclass, replace

from saycan_ros.core.geometry import Array, Box
from saycan_ros.core.scene import Scene
from saycan_ros.motion.solids import Load
from saycan_ros.motion.trajectory import Trajectory


@dataclass(frozen=True, eq=False)
class State:
    """The arm and the scene at one point of a plan."""

    scene: Scene
    joints: Array
    grip_width_m: float
    load: Load | None = None
    emptied: bool = False
    """The hand is known to be empty, because this plan opened it or found it so."""

    def grip_check(self) -> CheckGrip:
        without = State(replace(self.scene, held=""), self.joints, 0.0, emptied=True)
        return CheckGrip(self.scene.held, without)


@dataclass(frozen=True, eq=False)
class Motion:
    phase: str
    trajectory: Trajectory
    load: Load | None
    sets_down: bool = False
    """If the load slips, it lands in the way, so the motion must stop."""


@dataclass(frozen=True)
class Open:
    """Move the fingers to a gap with nothing between them that would stop them."""

    phase: str
    width_m: float


@dataclass(frozen=True, eq=False)
class Close:
    """Close the fingers on `name`, which is this wide. With no name, the hand should be empty."""

    phase: str
    name: str
    width_m: float
    escape: Plan | None = None
    """What frees the hand if the fingers stop at another width."""
    rough: bool = False
    """The width is less certain than a known shape's."""


@dataclass(frozen=True, eq=False)
class CheckGrip:
    """The fingers must still be apart. If not, the arm goes home from `without`."""

    name: str
    without: State


@dataclass(frozen=True)
class Look:
    """Stand still while a camera on the wrist takes a frame."""

    phase: str = "look"


Segment = Motion | Open | Close | CheckGrip | Look


@dataclass(frozen=True, eq=False)
class Plan:
    segments: tuple[Segment, ...]
    end: State
    expected: tuple[Box, ...] = ()
    """Space that this plan will itself fill, so that what is seen there is no intruder."""

    def then(self, rest: Plan) -> Plan:
        return Plan(self.segments + rest.segments, rest.end, self.expected + rest.expected)
