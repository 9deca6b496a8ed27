"""Reads a scene file into a Layout, and refuses one that could not stand on a table."""

import itertools
import math
import zlib
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, model_validator

from saycan_ros.core.errors import BadInputError
from saycan_ros.core.geometry import Box, vec3
from saycan_ros.core.scene import TABLE, Zone
from saycan_ros.core.shapes import COLORS
from saycan_ros.settings.files import read_yaml
from saycan_ros.settings.schema import Number, Strict, validated
from saycan_ros.settings.values import Xy, Zones, tidy
from saycan_ros.sim import dimensions
from saycan_ros.sim.household import HOUSEHOLD
from saycan_ros.sim.layout import KINDS, Item, Layout
from saycan_ros.sim.materials import MATERIALS, PLASTIC
from saycan_ros.sim.packing import Footprint, spread

MAX_OBJECTS = 150
DRAWER_COLOR = "brown"
DRAWER_FACES_FORWARD_UP_TO_X_M = 0.42
DRAWER_LOAD_SETBACK_M = 0.065
HOLDERS = ("bowl", "tray", "drawer")


def _tidy(text: str) -> str:
    return " ".join("gray" if word == "grey" else word for word in tidy(text).split())


def _one_of(valid: Collection[str]) -> AfterValidator:
    def check(word: str) -> str:
        if word not in valid:
            raise ValueError(f"expected one of {', '.join(valid)}")
        return word

    return AfterValidator(check)


Name = Annotated[str, AfterValidator(_tidy)]
Length = Annotated[Number, Field(ge=0.001, le=2)]


class _Object(Strict):
    shape: Annotated[Name, _one_of(KINDS)]
    color: Annotated[Name, _one_of(COLORS)] | None = None
    name: Name | None = None
    at: Xy | None = None
    above: Name | None = None
    inside: Name | None = None
    yaw: Annotated[Number, Field(ge=-360, le=360)] | None = None
    open: bool | None = None
    friction: Annotated[Number, Field(ge=0.001, le=5)] | None = None
    mass: Annotated[Number, Field(ge=0.005, le=20)] | None = None
    material: Annotated[Name, _one_of(MATERIALS)] = PLASTIC
    oil: Annotated[Number, Field(ge=0, le=1)] = 0.0
    size: Annotated[Number, Field(ge=0.025, le=0.07)] | None = None
    scale: Annotated[Number, Field(ge=0.5, le=2)] | None = None

    @model_validator(mode="after")
    def _consistent(self) -> "_Object":
        if sum(place is not None for place in (self.at, self.above, self.inside)) != 1:
            raise ValueError("give exactly one of at, above and inside")
        if self.size and self.shape != "block":
            raise ValueError(f"only a block has a size, not a {self.shape}")
        if self.scale and self.shape not in HOUSEHOLD:
            raise ValueError(f"only a household object has a scale, not a {self.shape}")
        if self.shape == "drawer":
            if self.at is None:
                raise ValueError("a drawer stands on the table, so it needs `at`")
        elif self.open is not None:
            raise ValueError(f"only a drawer can be open, not a {self.shape}")
        elif self.color is None:
            raise ValueError(f"a {self.shape} needs a color: one of {', '.join(COLORS)}")
        return self


class _Obstacle(Strict):
    at: Xy
    size: tuple[Length, Length, Length]


class _File(Strict):
    format: Literal[1] = 1
    objects: Annotated[list[_Object], Field(max_length=MAX_OBJECTS)]
    obstacles: Annotated[list[_Obstacle], Field(max_length=MAX_OBJECTS)] | None = None
    zones: Zones | None = None


def load_layout(path: Path) -> Layout:
    return parse_layout(read_yaml(path), path)


def parse_layout(content: dict[str, Any], source: object) -> Layout:
    """`source` names the content in error messages."""
    file = validated(_File, content, source)
    try:
        zones = _zones(file.zones or {})
        layout = Layout(
            _placed(_named(file.objects, zones)),
            tuple(Box((*o.at, o.size[2] / 2), o.size) for o in file.obstacles or ()),
            zones,
        )
        _check_room(layout)
    except ValueError as error:
        raise BadInputError(f"{source}: {error}") from error
    return layout


def _zones(centers: Zones) -> tuple[Zone, ...]:
    zones: dict[str, Zone] = {}
    for name, center in zip(map(_tidy, centers), centers.values(), strict=True):
        if name in zones or name == TABLE:
            raise ValueError(f"zones: the name {name!r} is already taken")
        zones[name] = Zone(name, center)
    return tuple(zones.values())


def _named(objects: list[_Object], zones: tuple[Zone, ...]) -> dict[str, _Object]:
    chosen = [entry.name for entry in objects if entry.name]
    named: dict[str, _Object] = {}
    for entry in objects:
        plain = "drawer" if entry.shape == "drawer" else f"{entry.color} {entry.shape}"
        numbered = itertools.chain([plain], (f"{plain} {n}" for n in itertools.count(2)))
        name = entry.name or next(n for n in numbered if n not in named and n not in chosen)
        if name in named:
            raise ValueError(f"two objects are named {name!r}")
        if name == TABLE or any(zone.name == name for zone in zones):
            owner = "the table" if name == TABLE else "a zone"
            raise ValueError(f"an object cannot be named {name!r}: that is the name of {owner}")
        named[name] = entry
    return named


def _placed(entries: dict[str, _Object]) -> tuple[Item, ...]:
    loads: dict[str, dict[str, _Object]] = {name: {} for name in entries}
    items = []
    for name, entry in entries.items():
        support = entry.above or entry.inside
        if support is None:
            items.append(_item(name, entry, _usual_yaw(entry)))
            continue
        if support not in entries:
            raise ValueError(
                f"the {name} refers to {support!r}, but the objects are: {', '.join(entries)}"
            )
        shape = entries[support].shape
        if entry.inside and shape not in HOLDERS:
            raise ValueError(f"the {name} cannot be inside a {shape}, only a {', '.join(HOLDERS)}")
        if entry.above and not KINDS[shape].flat_top:
            raise ValueError(f"the {name} cannot be above the {support}, which has no flat top")
        loads[support][name] = entry
    for item in items:  # Grows as it goes, so that each support is placed before its load.
        for within in (False, True):
            load = {n: e for n, e in loads[item.name].items() if bool(e.inside) == within}
            items.extend(_stood_on(item, load, within) if load else ())
    by_name = {item.name: item for item in items}
    if unplaced := [name for name in entries if name not in by_name]:
        raise ValueError(f"above and inside go round in a circle for: {', '.join(unplaced)}")
    return tuple(by_name[name] for name in entries)


def _usual_yaw(entry: _Object) -> float:
    """A drawer near the robot faces the camera; a farther one faces the middle of the table."""
    x, y = entry.at or (0.0, 0.0)
    if entry.shape != "drawer" or x <= DRAWER_FACES_FORWARD_UP_TO_X_M:
        return 0.0
    return -math.pi / 2 if y > 0 else math.pi / 2


def _item(name: str, entry: _Object, usual_yaw: float) -> Item:
    size = (entry.size,) * 3 if entry.size else KINDS[entry.shape].size
    if entry.scale:
        size = vec3([entry.scale * side for side in size])
    printed = entry.shape in HOUSEHOLD and HOUSEHOLD[entry.shape].printed
    yaw = usual_yaw if entry.yaw is None else math.radians(entry.yaw)
    return Item(
        name,
        entry.shape,
        entry.color or DRAWER_COLOR,
        Box((*(entry.at or (0.0, 0.0)), size[2] / 2), size, yaw),
        opening_m=dimensions.DRAWER_TRAVEL_M if entry.open else 0.0,
        friction=entry.friction,
        mass_kg=entry.mass,
        material=entry.material,
        oil=entry.oil,
        design=1 + zlib.crc32(f"{entry.color} {entry.shape}".encode()) % 97 if printed else 0,
    )


def _stood_on(support: Item, entries: dict[str, _Object], within: bool) -> list[Item]:
    items = [_item(name, entry, support.box.yaw) for name, entry in entries.items()]
    floor = support.thing().interior
    if not within:
        floor = support.box.moved((0, 0, support.box.size[2]))
        if len(items) == 1:  # One thing may overhang, since it is centred.
            floor = replace(floor, size=(1.0, 1.0, floor.size[2]))
    elif support.shape == "drawer":
        length = 2 * (DRAWER_LOAD_SETBACK_M - dimensions.WALL_M)
        floor = dimensions.drawer_hollow(support.box, support.opening_m, length)
    assert floor is not None
    boxes = spread(replace(_footprint(support), box=floor), [_footprint(item) for item in items])
    if boxes is None:
        where = "inside" if within else "above"
        raise ValueError(f"the {' and the '.join(entries)} will not fit {where} the {support.name}")
    inside = support.name if within else support.inside
    return [
        replace(item, box=box, on=support.name, inside=inside)
        for item, box in zip(items, boxes, strict=True)
    ]


def _footprint(item: Item) -> Footprint:
    return Footprint(item.box, KINDS[item.shape].round)


def _check_room(layout: Layout) -> None:
    by_name = {item.name: item for item in layout.items}
    around: dict[str, list[str]] = {}
    parts = [(f"obstacle {n}", Footprint(box)) for n, box in enumerate(layout.obstacles, 1)]
    for item in layout.items:
        label, holder, slide = f"the {item.name}", item, item.thing().slide
        parts.append((label, _footprint(item)))
        if slide is not None:
            parts += [(label, Footprint(slide.body)), (label, Footprint(slide.handle))]
        around[label] = [label]
        while holder.inside:
            holder = by_name[holder.inside]
            around[label].append(f"the {holder.name}")
            if holder.shape == "drawer" and item.box.top > dimensions.DRAWER_FRONT_M:
                raise ValueError(f"{label} will not fit inside the {holder.name}: it is too high")
    (x0, x1), (y0, y1) = dimensions.TABLE_X_M, dimensions.TABLE_Y_M
    for label, part in parts:
        if not all(x0 <= x <= x1 and y0 <= y <= y1 for x, y, _ in part.box.corners()):
            raise ValueError(
                f"{label} is off the table, which spans x {x0} to {x1} and y {y0} to {y1} metres"
            )
    for (a, first), (b, second) in itertools.combinations(parts, 2):
        if a not in around.get(b, ()) and b not in around.get(a, ()) and first.overlaps(second):
            raise ValueError(f"{a} and {b} overlap")
