"""The random tables that Can is trained and judged on: parts of mixed materials, in clutter."""

import contextlib
import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.spatial.transform import Rotation

from saycan_ros.core.errors import BadInputError
from saycan_ros.core.geometry import Array, pose_at, vec3
from saycan_ros.core.scene import TABLE
from saycan_ros.core.shapes import COLORS, SHAPES
from saycan_ros.evaluation.scenes import BASE_M, is_small
from saycan_ros.motion.robot import Robot
from saycan_ros.settings.profile import Profile
from saycan_ros.sim.camera import Optics
from saycan_ros.sim.layout import Item, Layout
from saycan_ros.sim.scene_file import parse_layout

MATERIAL_SHARES = {"plastic": 0.31, "wood": 0.08, "rubber": 0.08, "steel": 0.53}
OILY_SHARE, SPREAD = 0.7, 0.2
"""A thing's friction and mass are within SPREAD of what its looks suggest."""
SHAPE_SHARES = {"block": 0.55, "cup": 0.17, "bowl": 0.14, "tray": 0.14}
DRAWER_SHARE, TOWER_SHARE, LOADED_SHARE, ASTRAY_SHARE = 0.2, 0.5, 0.2, 0.3
PLACING_TRIES = 12
SHIFTED_FRICTION, SHIFTED_CAMERA_M, SHIFTED_LIGHT = 0.3, (0.006, 0.008, 0.0), (0.85, 0.75, 0.62)


@dataclass(frozen=True, eq=False)
class Setup:
    layout: Layout
    optics: Optics
    start: Array
    """The arm's joints."""


def draw(robot: Robot, random: Generator, shifted: bool = False) -> Setup:
    """`shifted` is another world: all is more slippery, the camera is 1 cm off, the light dim."""
    astray = random.uniform(-0.2, 0.2, len(robot.home)) * (random.random() < ASTRAY_SHARE)
    start = np.clip(robot.home + astray, robot.lower + 0.03, robot.upper - 0.03)
    return furnished(_layout(robot.profile, random), robot.profile, random, shifted, start)


def furnished(
    layout: Layout, profile: Profile, random: Generator, shifted: bool, start: Array
) -> Setup:
    """The layout with each thing's own friction and mass, and a camera and light of its own."""
    slip = SHIFTED_FRICTION if shifted else 1.0
    items = tuple(_made(item, random, slip) for item in layout.items)
    layout = replace(layout, items=items, zones=profile.named_zones())
    return Setup(layout, _optics(random, shifted), start)


def finish(random: Generator) -> dict[str, Any]:
    """A thing's material and oil, as in a scene file."""
    oil = random.random() * (random.random() < OILY_SHARE)
    return {"material": _one_of(MATERIAL_SHARES, random), "oil": oil}


def _one_of(shares: dict[str, float], random: Generator) -> str:
    return str(random.choice(list(shares), p=list(shares.values())))


def _made(item: Item, random: Generator, slip: float) -> Item:
    if item.shape == "drawer":
        return item
    rougher, heavier = random.uniform(1 - SPREAD, 1 + SPREAD, 2).tolist()
    return replace(item, friction=slip * rougher * item.grip, mass_kg=heavier * item.weight_kg)


def _optics(random: Generator, shifted: bool) -> Optics:
    error = pose_at(random.normal(0.0, 0.0018, 3) + np.multiply(SHIFTED_CAMERA_M, shifted))
    error[:3, :3] = Rotation.from_rotvec(random.normal(0.0, 0.1, 3), degrees=True).as_matrix()
    towards = np.append(random.uniform(-0.6, 0.6, 2), 1.0)
    gain = random.uniform(0.8, 1.1) * random.uniform(0.94, 1.06, 3)
    return Optics(
        to_light=vec3(towards / np.linalg.norm(towards)),
        ambient=random.uniform(0.55, 0.75),
        gain=SHIFTED_LIGHT if shifted else vec3(gain),
        color_noise=random.uniform(1.0, 4.0),
        depth_noise_m=random.uniform(0.0005, 0.0015),
        moved_m=vec3(random.uniform(-0.04, 0.04, 3)),
        error=error,
    )


def _layout(profile: Profile, random: Generator) -> Layout:
    small, objects = is_small(profile), list[dict[str, Any]]()
    count, layout = random.integers(2, 6) if small else random.integers(4, 11), Layout()
    low, high = zip(profile.table.x, profile.table.y, strict=True)
    if not small and random.random() < DRAWER_SHARE:
        at = [random.uniform(0.28, 0.4), random.choice([-1, 1]) * random.uniform(0.32, 0.42)]
        objects.append({"shape": "drawer", "at": at, "open": bool(random.integers(2))})
    for color in random.permutation(COLORS[:10])[:count].tolist():
        shape = _one_of(SHAPE_SHARES, random) if layout.items else "block"
        entry: dict[str, Any] = {"shape": shape, "color": color, **finish(random)}
        if shape == "block" and random.random() < 0.5:
            entry["size"] = random.uniform(0.03, 0.045 if small else 0.06)
        for _ in range(PLACING_TRIES):
            place = _support(layout, shape, random) or {"at": random.uniform(low, high).tolist()}
            if math.hypot(*place.get("at", (1, 1))) > BASE_M + max(SHAPES[shape].size) / 2:
                placed = entry | place | {"yaw": random.uniform(0, 180)}
                with contextlib.suppress(BadInputError):
                    layout = parse_layout({"objects": [*objects, placed]}, "a random scene")
                    objects.append(placed)
                    break
    return _askew(layout, random)


def _support(layout: Layout, shape: str, random: Generator) -> dict[str, Any]:
    covered, chance = {item.on for item in layout.items}, random.random()
    tops = [i.name for i in layout.items if i.shape == "block" and i.name not in covered]
    holders = [i.name for i in layout.items if i.shape in ("bowl", "tray", "drawer")]
    if shape == "block" and tops and chance < TOWER_SHARE:
        return {"above": tops[-1]}
    if shape in ("block", "cup") and holders and chance > 1 - LOADED_SHARE:
        return {"inside": str(random.choice(holders))}
    return {}


def _askew(layout: Layout, random: Generator) -> Layout:
    """Towers as people build them: each block a little off the one below."""
    blocks = {item.name for item in layout.items if item.shape == "block"}
    shifts = {TABLE: np.zeros(3)}
    for item in sorted(layout.items, key=lambda item: item.box.bottom):
        own = random.uniform(-0.01, 0.01, 3) * (1, 1, 0) * (item.on in blocks)
        shifts[item.name] = shifts[item.on] + own
    items = (replace(item, box=item.box.moved(shifts[item.name])) for item in layout.items)
    return replace(layout, items=tuple(items))
