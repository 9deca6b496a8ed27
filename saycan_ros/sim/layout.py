"""Where the simulated objects start."""

import math
from dataclasses import dataclass

from saycan_ros.core.geometry import Box
from saycan_ros.core.scene import CLOSED, TABLE, Scene, Thing, Zone
from saycan_ros.core.shapes import SHAPES, Shape
from saycan_ros.sim.dimensions import standing_at
from saycan_ros.sim.household import HOUSEHOLD
from saycan_ros.sim.materials import MATERIALS, OILED_FRICTION, PLASTIC

MASS_KG = {"block": 0.04, "cup": 0.05, "bowl": 0.12, "tray": 0.25, "drawer": 0.3} | {
    name: ware.mass_kg for name, ware in HOUSEHOLD.items()
}
"""In plastic, at the usual size."""
KINDS = SHAPES | {
    name: Shape(name, ware.size, flat_top=ware.flat_top) for name, ware in HOUSEHOLD.items()
}


@dataclass(frozen=True)
class Item:
    """One object. Heights count from the table top."""

    name: str
    shape: str
    color: str
    box: Box
    on: str = TABLE
    inside: str = ""
    opening_m: float = 0.0
    friction: float | None = None
    mass_kg: float | None = None
    material: str = PLASTIC
    oil: float = 0.0
    design: int = 0
    """Which label is printed on it, or 0 for none."""

    @property
    def weight_kg(self) -> float:
        bulk = math.prod(self.box.size) / math.prod(KINDS[self.shape].size)
        return self.mass_kg or MASS_KG[self.shape] * bulk * MATERIALS[self.material].density

    @property
    def grip(self) -> float:
        """Its coefficient of friction."""
        return self.friction or MATERIALS[self.material].friction * math.pow(
            OILED_FRICTION, self.oil
        )

    def thing(self, table_height_m: float = 0.0, visible: bool = True) -> Thing:
        bare = Thing(
            self.name, self.shape, self.color, visible=visible, on=self.on, inside=self.inside
        )
        return standing_at(bare, self.box.moved((0, 0, table_height_m)), self.opening_m)


@dataclass(frozen=True)
class Layout:
    items: tuple[Item, ...] = ()
    obstacles: tuple[Box, ...] = ()
    zones: tuple[Zone, ...] = ()

    def labels(self) -> dict[str, str]:
        """The names that can be told by sight: each given to the only thing that looks so."""
        looks = [i.shape if i.shape == "drawer" else f"{i.color} {i.shape}" for i in self.items]
        named = zip(looks, (item.name for item in self.items), strict=True)
        return {look: name for look, name in named if name != look and looks.count(look) == 1}

    def scene(self, table_height_m: float = 0.0) -> Scene:
        """The scene as perfect perception would report it."""
        shut = {item.name for item in self.items if item.thing().state == CLOSED}
        things = tuple(item.thing(table_height_m, item.inside not in shut) for item in self.items)
        obstacles = tuple(box.moved((0, 0, table_height_m)) for box in self.obstacles)
        scene = Scene(things, obstacles=obstacles, table_height_m=table_height_m)
        return scene.with_zones(self.zones)
