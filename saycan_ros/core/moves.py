"""The moves that skills are made of. The arm plans and checks each; a skill cannot skip that."""

from dataclasses import dataclass

from saycan_ros.core.geometry import Vec2, Vec3


@dataclass(frozen=True)
class Take:
    """Grasp a thing from above and lift it."""

    thing: str


@dataclass(frozen=True)
class Put:
    """Set the held thing down `in` or `on` a thing, `on` the table, `at` a zone, or `by` either."""

    predicate: str
    target: str
    offset: Vec2 = (0.0, 0.0)
    """Metres from the target's centre to the preferred spot."""


@dataclass(frozen=True)
class Pull:
    """Slide a drawer by its handle, fully open or fully shut."""

    drawer: str
    open: bool


@dataclass(frozen=True)
class Hover:
    """Bring the fingertips, pointing down, to `offset` from the middle of a thing's top."""

    thing: str
    offset: Vec3 = (0.0, 0.0, 0.08)


@dataclass(frozen=True)
class Stroke:
    """Travel to the first waypoint, then move slowly and straight through the rest.

    The tool points down with the heading `yaw`, and may touch `thing` and nothing else.
    """

    thing: str
    waypoints: tuple[Vec3, ...]
    yaw: float


@dataclass(frozen=True)
class Delegate:
    """Carry out strokes from a policy behind a `ProposeMotion` action, looking between them."""

    action: str
    thing: str
    max_rounds: int = 6


@dataclass(frozen=True)
class Park:
    """Go home, clear of the camera's view."""


@dataclass(frozen=True)
class Release:
    """Open the gripper where it is."""


@dataclass(frozen=True)
class Retreat:
    """Back away a little from a start that is too close to something."""


Move = Take | Put | Pull | Hover | Stroke | Delegate | Park | Release | Retreat
