"""Builds the table and the objects of a Layout in MuJoCo."""

import math

import mujoco
import numpy as np
from scipy.spatial.transform import Rotation

from saycan_ros.core.geometry import Box, Vec3
from saycan_ros.core.scene import TABLE
from saycan_ros.sim import dimensions as dims
from saycan_ros.sim.dimensions import WALL_M
from saycan_ros.sim.household import CYLINDER, HOUSEHOLD
from saycan_ros.sim.layout import Item, Layout
from saycan_ros.sim.materials import FRICTION, MATERIALS

THING_PREFIX, SLIDE_PREFIX, OBSTACLE_PREFIX = "thing:", "slide:", "obstacle:"

RGB = {
    "red": (0.85, 0.12, 0.12), "orange": (0.95, 0.50, 0.10), "yellow": (0.93, 0.85, 0.15),
    "green": (0.18, 0.68, 0.24), "cyan": (0.15, 0.80, 0.85), "blue": (0.14, 0.30, 0.88),
    "purple": (0.55, 0.20, 0.78), "pink": (0.97, 0.55, 0.74), "brown": (0.45, 0.27, 0.13),
    "gray": (0.48, 0.48, 0.48), "white": (0.97, 0.97, 0.97), "black": (0.08, 0.08, 0.08),
}  # fmt: skip
TABLE_RGB = (0.78, 0.76, 0.72)
OBSTACLE_RGB = (0.36, 0.42, 0.46)
TABLE_THICKNESS_M = 0.04
CONTACT_TIME_S = 0.005
"""Stiff enough that things sink into each other by hundredths of a millimetre."""
STAVES = 16
DRAWER_FRICTION_N = 3.0
DRAWER_DAMPING_NS_M = 5.0


def add_layout(spec: mujoco.MjSpec, layout: Layout, table_height_m: float) -> None:
    spec.nuser_geom = 3  # Its material's index, its oil and its label, for the camera.
    (x0, x1), (y0, y1) = dims.TABLE_X_M, dims.TABLE_Y_M
    top = (x1, y1, table_height_m)
    table = _slab(spec.worldbody, (x0, y0, table_height_m - TABLE_THICKNESS_M), top)
    table.name = TABLE
    _finish([table], TABLE_RGB)
    for number, box in enumerate(layout.obstacles, 1):
        body = _body(spec, f"{OBSTACLE_PREFIX}{number}", box, table_height_m)
        _finish([_solid(body, box.size)], OBSTACLE_RGB)
    for item in layout.items:
        body = _body(spec, THING_PREFIX + item.name, item.box, table_height_m)
        if item.shape in HOUSEHOLD:
            _ware(body, item)
            continue
        if item.shape == "drawer":
            _cabinet(body, item.box.size)
            _finish(list(body.geoms), RGB[item.color], item)
            slide = _slide(body, item)
            spec.add_exclude(bodyname1=body.name, bodyname2=slide.name)
            body = slide
        else:
            body.add_freejoint()
            if item.shape == "block":
                _solid(body, item.box.size)
            elif item.shape == "tray":
                _tray(body, item.box.size)
            else:
                _vessel(body, item.box.size, dims.FLOOR_DIAMETER_M[item.shape])
        _finish(list(body.geoms), RGB[item.color], item)
        _weigh(list(body.geoms), item.weight_kg)


def _body(spec: mujoco.MjSpec, name: str, box: Box, table_height_m: float) -> mujoco.MjsBody:
    """A body whose origin is the centre of its outline."""
    quat = (math.cos(box.yaw / 2), 0, 0, math.sin(box.yaw / 2))
    return spec.worldbody.add_body(
        name=name, pos=box.moved((0, 0, table_height_m)).center, quat=quat
    )


def _slab(body: mujoco.MjsBody, corner: Vec3, opposite: Vec3) -> mujoco.MjsGeom:
    return body.add_geom(
        type=mujoco.mjtGeom.mjGEOM_BOX,
        pos=np.add(corner, opposite) / 2,
        size=np.abs(np.subtract(corner, opposite)) / 2,
    )


def _solid(body: mujoco.MjsBody, size: Vec3) -> mujoco.MjsGeom:
    return body.add_geom(type=mujoco.mjtGeom.mjGEOM_BOX, size=np.array(size) / 2)


def _tray(body: mujoco.MjsBody, size: Vec3) -> None:
    x, y, z = np.array(size) / 2
    floor = WALL_M - z  # Walls start above the floor's underside, so that it alone makes contacts.
    _slab(body, (-x, -y, -z), (x, y, floor))
    for side in (-1, 1):
        _slab(body, (side * x, -y, floor), (side * (x - WALL_M), y, z))
        _slab(body, (-x, side * y, floor), (x, side * (y - WALL_M), z))


def _vessel(body: mujoco.MjsBody, size: Vec3, floor_diameter_m: float) -> None:
    """A disc and a ring of staves, which lean out if the rim is wider than the floor."""
    half_angle = math.pi / STAVES
    low, high = floor_diameter_m / 2 + WALL_M / 2, size[0] / 2 - WALL_M / 2
    base, rim = WALL_M / 2 - size[2] / 2, size[2] / 2
    disc = (low + WALL_M / 2, WALL_M / 2, 0)
    body.add_geom(type=mujoco.mjtGeom.mjGEOM_CYLINDER, size=disc, pos=(0, 0, base))
    lean = math.atan2(high - low, rim - base)
    length = math.hypot(high - low, rim - base) - WALL_M * math.tan(lean)
    for stave in range(STAVES):
        turn = Rotation.from_euler("z", 2 * half_angle * stave)
        body.add_geom(
            type=mujoco.mjtGeom.mjGEOM_BOX,
            size=(WALL_M / 2, high * math.tan(half_angle), length / 2),
            pos=turn.apply(((low + high) / 2, 0, (base + rim) / 2)),
            quat=np.roll((turn * Rotation.from_euler("y", lean)).as_quat(), 1),
        )


def _ware(body: mujoco.MjsBody, item: Item) -> None:
    body.add_freejoint()
    parts = HOUSEHOLD[item.shape].sized(item.box.size).parts
    bulk_m3 = sum(math.prod(part.size) for part in parts)
    for part in parts:
        x, y, z = np.array(part.size) / 2
        geom = body.add_geom(
            type=getattr(mujoco.mjtGeom, f"mjGEOM_{part.kind.upper()}"),
            size=(x, z, 0) if part.kind == CYLINDER else (x, y, z),
            pos=part.at,
            quat=np.roll(part.rotation.as_quat(), 1),
            mass=item.weight_kg * math.prod(part.size) / bulk_m3,
        )
        _finish([geom], RGB["black" if part.dark else item.color], item)
        geom.userdata = [*list(geom.userdata)[:2], 0 if part.dark else item.design]


def _cabinet(body: mujoco.MjsBody, size: Vec3) -> None:
    x, y, z = np.array(size) / 2
    _slab(body, (-x, -y, z - WALL_M), (x, y, z))
    _slab(body, (-x, -y, -z), (WALL_M - x, y, z))
    for side in (-1, 1):
        _slab(body, (-x, side * y, -z), (x, side * (y - WALL_M), z))


def _slide(cabinet: mujoco.MjsBody, item: Item) -> mujoco.MjsBody:
    """The joint's position is the opening in metres."""
    name, (depth, _, height) = SLIDE_PREFIX + item.name, item.box.size
    body = cabinet.add_body(name=name, pos=(item.opening_m, 0, -height / 2))
    body.add_joint(
        name=name,
        type=mujoco.mjtJoint.mjJNT_SLIDE,
        axis=(1, 0, 0),
        ref=item.opening_m,
        range=(0, dims.DRAWER_TRAVEL_M),
        limited=mujoco.mjtLimited.mjLIMITED_TRUE,
        frictionloss=DRAWER_FRICTION_N,
        damping=DRAWER_DAMPING_NS_M,
    )
    front, back, y = depth / 2, 2 * WALL_M - depth / 2, dims.DRAWER_WIDTH_M / 2
    under, floor, rim = WALL_M, dims.DRAWER_FLOOR_M, dims.DRAWER_RIM_M
    _slab(body, (back, -y, under), (front, y, floor))
    _slab(body, (back, -y, floor), (back + WALL_M, y, rim))
    _slab(body, (front - WALL_M, -y, floor), (front, y, dims.DRAWER_FRONT_M))
    for side in (-1, 1):
        _slab(body, (back, side * y, floor), (front, side * (y - WALL_M), rim))
    handle = _solid(body, dims.HANDLE_SIZE_M)
    handle.pos = (front + dims.HANDLE_SIZE_M[0] / 2, 0, dims.HANDLE_HEIGHT_M)
    return body


def _finish(geoms: list[mujoco.MjsGeom], rgb: Vec3, item: Item | None = None) -> None:
    for geom in geoms:
        geom.rgba = (*rgb, 1)
        geom.group = 0
        geom.solref = (CONTACT_TIME_S, 1)
        geom.friction[0] = item.grip if item else FRICTION
        geom.userdata = [list(MATERIALS).index(item.material), item.oil, 0] if item else [0] * 3
        if item and (item.friction or item.grip != FRICTION):
            geom.priority = 1  # Otherwise a contact takes the rougher of its two surfaces.


def _weigh(geoms: list[mujoco.MjsGeom], mass_kg: float) -> None:
    volumes = [
        8 * math.prod(geom.size)
        if geom.type == mujoco.mjtGeom.mjGEOM_BOX
        else 2 * math.pi * geom.size[0] ** 2 * geom.size[1]
        for geom in geoms
    ]
    for geom, volume in zip(geoms, volumes, strict=True):
        geom.mass = mass_kg * volume / sum(volumes)
