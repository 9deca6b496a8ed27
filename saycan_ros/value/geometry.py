"""What the scene's geometry and the depth image say about a thing, a place and the arm."""

import math

import numpy as np

from saycan_ros.core.geometry import Array, Box
from saycan_ros.core.hand import Hand
from saycan_ros.core.scene import Scene, Thing
from saycan_ros.core.shapes import SHAPES

FAR_M = 0.08
"""What is further off than this makes no difference."""
RINGS_M = (0.0, 0.025, 0.06)
OUTLINE_WIDTH, RELIEF_WIDTH = 15 + len(SHAPES), 5
ARM_WIDTH = 5


def outline(box: Box, thing: Thing | None, scene: Scene) -> list[float]:
    """Its size and place, how it stands, and what is near. A bare place has no `thing`."""
    below = _tower(thing, scene)
    others = [t.box for t in scene.things if t.box and t is not thing and t.name != scene.held]
    level = [o for o in (*others, *scene.obstacles) if o.top > box.bottom + 0.005]
    gaps = [(_gap(box, other), other.top - box.top) for other in level]
    (gap_m, taller_m), (next_gap_m, _), *_ = sorted([*gaps, (FAR_M, 0.0), (FAR_M, 0.0)])
    leans = [math.dist(box.center[:2], b.center[:2]) / b.size[0] for b in below] or [0.0]
    return [
        math.log(max(min(box.size[:2]), 0.01)), math.log(max(box.size[2], 0.01)),
        max(box.size[:2]) - min(box.size[:2]), math.hypot(*box.center[:2]), box.center[1],
        box.bottom - scene.table_height_m, len(below), leans[0], max(leans),
        max(gap_m, -0.02), max(next_gap_m, -0.02), taller_m,
        bool(thing and thing.inside), bool(thing and not thing.visible),
        sum(t.inside == thing.name for t in scene.things) if thing else 0,
        *(bool(thing and thing.shape == shape) for shape in SHAPES),
    ]  # fmt: skip


def _gap(box: Box, other: Box) -> float:
    far = math.dist(box.center, other.center) > FAR_M + math.hypot(*box.size, *other.size)
    return FAR_M if far else min(box.gap_from_above(other), FAR_M)


def _tower(thing: Thing | None, scene: Scene) -> list[Box]:
    """The blocks beneath it, from the top down."""
    boxes: list[Box] = []
    while thing and (thing := scene.find(thing.on)) and len(boxes) < len(scene.things):
        if thing.box and not thing.kind.container:
            boxes.append(thing.box)
    return boxes


def relief(box: Box, raised: Array) -> list[float]:
    """From depth alone: the highest point over it and in two rings round it, against its top, and
    how far the points near its top lie off its middle. `raised` is what is above the table."""
    local = box.local(raised)
    beyond_m = (np.abs(local[:, :2]) - np.array(box.size[:2]) / 2).max(axis=1, initial=-1.0)
    over_top_m, rings = raised[:, 2] - box.top, np.digitize(beyond_m, np.add(RINGS_M, 0.004))
    heights = [min(over_top_m[rings == ring].max(initial=-FAR_M), FAR_M) for ring in range(3)]
    top = local[(rings == 0) & (np.abs(over_top_m) < 0.006), :2]
    return [*heights, float(np.hypot(*top.mean(axis=0))) if len(top) else 0.0, math.log1p(len(top))]


def arm(scene: Scene, hand: Hand) -> list[float]:
    return [
        hand.width_m, math.log(hand.force_n), hand.fixed_jaw, scene.parked,
        scene.grip_width_m / hand.width_m if scene.held else 1.0,
    ]  # fmt: skip
