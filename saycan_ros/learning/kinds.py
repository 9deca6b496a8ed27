"""The types of the skill API. At run time, each but Spot is a name."""

from typing import Literal, NewType, TypeVar

from saycan_ros.core.scene import Scene
from saycan_ros.core.shapes import COLORS

Thing = NewType("Thing", str)
Item = NewType("Item", Thing)
Block = NewType("Block", Item)
Container = NewType("Container", Thing)
Drawer = NewType("Drawer", Container)
Zone = NewType("Zone", str)
Color = NewType("Color", str)
Shape = NewType("Shape", str)
Spot = NewType("Spot", tuple[str, str, float, float])
Side = Literal["left of", "right of", "behind", "in front of", "next to"]
End = Literal["left", "right", "top", "bottom", "front", "back", "largest", "smallest"]
T = TypeVar("T", bound=str)

PARENTS = {
    "Thing": "str", "Item": "Thing", "Block": "Item", "Container": "Thing", "Drawer": "Container",
    "Zone": "str", "Color": "str", "Shape": "str", "Spot": "tuple",
}  # fmt: skip
ARGUMENTS = ("Item", "Block", "Container", "Drawer", "Zone", "Color", "Shape")
"""What a learned skill may take."""


def is_a(kind: str, wanted: str) -> bool:
    """`wanted` may be a union, as in "Thing | Zone"."""
    return kind in wanted.split(" | ") or (kind in PARENTS and is_a(PARENTS[kind], wanted))


def members(kind: str, scene: Scene) -> list[str]:
    """All that the camera sees of one of the ARGUMENTS."""
    if kind == "Zone":
        return [zone.name for zone in scene.zones]
    seen = [thing for thing in scene.things if thing.visible]
    if kind == "Color":
        return [color for color in COLORS if any(thing.color == color for thing in seen)]
    if kind == "Shape":
        return sorted({scene.thing(name).shape for name in members("Item", scene)} - {""})
    fitting = {
        "Item": [t for t in seen if t.shape not in ("bowl", "tray") and not t.kind.furniture],
        "Block": [t for t in seen if t.shape == "block"],
        "Container": [t for t in seen if t.kind.container],
        "Drawer": [t for t in seen if t.state],
    }
    return [thing.name for thing in fitting[kind]]
