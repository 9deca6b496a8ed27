"""Finds what is between the fingers."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from saycan_ros.core.frame import RobotView
from saycan_ros.core.geometry import Array, Box, vec3
from saycan_ros.core.shapes import SHAPES
from saycan_ros.perception import guesses
from saycan_ros.perception.cloud import Cloud
from saycan_ros.perception.colors import alike, main_color_name
from saycan_ros.perception.fitting import Guess, best_fit
from saycan_ros.perception.footprints import bounding_box
from saycan_ros.perception.groups import patches
from saycan_ros.perception.robot_mask import on_robot
from saycan_ros.perception.sighting import Sighting, fringe
from saycan_ros.perception.solids import Solid
from saycan_ros.perception.view import Mask

FINGER_PAD_M = 0.003
"""Much less than elsewhere: the usual padding would hide most of a block."""
GRASP_SIZE_M = (0.08, 0.016, 0.05)
"""Where a held thing must show, round the tool point. It widens with the fingers."""
REACH_M = 0.22
LEAST_AREA_M2 = 6e-5
LEAST_EXPLAINED_SHARE, LEAST_WHOLE_SHARE = 0.85, 0.6
GAP_M = 0.012
UNKNOWN_MARGIN_M = 0.005


@dataclass(frozen=True, eq=False)
class Held:
    sighting: Sighting | None
    """None if it has no known shape."""
    box: Box
    color: str
    surface: Cloud


def find_held(
    cloud: Cloud, robot: RobotView, known: Sequence[Sighting], printed: bool
) -> Held | None:
    """With `printed`, there are things about that may have several colours."""
    if not robot.gripping:
        return None
    tool = robot.tool_pose[:3, 3]
    near = cloud[np.linalg.norm(cloud.points - tool, axis=1) < REACH_M]
    near = near[~on_robot(robot, near.points, max(FINGER_PAD_M, cloud.tolerance_m))]
    half = np.maximum(GRASP_SIZE_M, (0, robot.grip_width_m, 0)) / 2
    local = (near.points - tool) @ robot.tool_pose[:3, :3]
    between = np.asarray((np.abs(local) < half).all(axis=1))
    if near[between].area_m2 < LEAST_AREA_M2:
        return None
    tints = near.tints[between]
    similar = alike(near.tints, tints[np.argsort(tints[:, 0])[len(tints) // 2]])
    paint = _hanging(near[similar], near.points[between & similar][:, 2].max(), between[similar])
    bottom = _lowest(paint.points)
    solid = best_fit(_guesses(paint, robot, bottom, known), paint, in_hand=True)
    whole = _hanging(near, near.points[between][:, 2].max(), between) if printed else paint
    if (
        solid is None
        or fringe(solid, paint).mean() < LEAST_EXPLAINED_SHARE
        or fringe(solid, whole).mean() < LEAST_WHOLE_SHARE
    ):
        paint, bottom = whole, _lowest(whole.points)
        around = np.vstack([paint.points, (2 * tool - paint.points)])  # Its far side is unseen.
        top = max(paint.points[:, 2].max(), tool[2])
        box = bounding_box(around, bottom, top)
        box = replace(box, size=vec3(np.add(box.size, 2 * UNKNOWN_MARGIN_M)))
        return Held(None, box, main_color_name(paint.rgb), near[box.contains(near.points)])
    own = paint[fringe(solid, paint)]
    if _lowest(own.points) < solid.box.bottom:
        solid = solid.reaching(_lowest(own.points))
    sighting = Sighting.of(solid, own)
    return Held(sighting, solid.box, sighting.color, near[fringe(solid, near)])


def _hanging(paint: Cloud, height_m: float, between: Mask) -> Cloud:
    """The points that join on to those between the fingers, without a gap below or beside."""
    heights = np.sort(paint.points[:, 2])
    gaps = np.flatnonzero((np.diff(heights) > GAP_M) & (heights[1:] <= height_m))
    above = paint.points[:, 2] > (heights[gaps[-1]] if len(gaps) else -np.inf)
    labels = patches(paint.points[above], GAP_M)
    return paint[above][np.isin(labels, labels[between[above]])]


def _lowest(points: Array) -> float:
    return float(np.percentile(points[:, 2], 0.5))


def _guesses(
    paint: Cloud, robot: RobotView, bottom: float, known: Sequence[Sighting]
) -> Iterator[Guess]:
    """The hand may hide its top or its bottom, so it is hung from each in turn."""
    x, y, _ = robot.tool_pose[:3, 3].tolist()
    yaw = math.atan2(robot.tool_pose[1, 1], robot.tool_pose[0, 1])
    highest = float(np.percentile(paint.points[:, 2], 98))
    sizes = [(s.solid.shape, s.solid.box.size, True) for s in known if alike(s.tint, paint.tint)]
    sizes += [(shape.name, shape.size, False) for shape in SHAPES.values()]
    for shape, size, remembered in sizes:
        if not SHAPES[shape].furniture:
            for top in (highest, bottom + size[2]):
                yield Guess(Solid.hung(shape, (x, y, top), size, yaw), remembered)
    rim = paint.points[paint.points[:, 2] > highest - 2 * paint.tolerance_m]
    yield from map(Guess, guesses.circular(rim, highest))
    yield from map(Guess, guesses.angular("tray", rim, highest))
    for top in (highest, bottom + SHAPES["block"].size[2]):
        yield from map(Guess, guesses.angular("block", paint.points, top))
