"""The kinds of object that the robot knows by sight."""

from dataclasses import dataclass

from saycan_ros.core.geometry import Vec3

COLORS = (
    "red", "orange", "yellow", "green", "cyan", "blue", "purple", "pink", "brown", "gray",
    "white", "black",
)  # fmt: skip


@dataclass(frozen=True)
class Shape:
    name: str
    size: Vec3
    """The usual extent in metres. The simulator builds this; perception measures what it sees."""
    round: bool = False
    container: bool = False
    flat_top: bool = False
    furniture: bool = False
    """Fixed to the table, so never picked up."""


SHAPES = {
    shape.name: shape
    for shape in (
        Shape("block", (0.04, 0.04, 0.04), flat_top=True),
        Shape("cup", (0.06, 0.06, 0.08), round=True, container=True),
        Shape("bowl", (0.12, 0.12, 0.045), round=True, container=True),
        Shape("tray", (0.14, 0.20, 0.025), container=True),
        Shape("drawer", (0.20, 0.22, 0.08), container=True, flat_top=True, furniture=True),
    )
}
UNKNOWN_SHAPE = Shape("", (0.0, 0.0, 0.0))
UNKNOWN_VESSEL = Shape("", (0.0, 0.0, 0.0), container=True)
