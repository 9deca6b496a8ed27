"""Where the tool might grasp a thing, and where a thing might be set down. Geometry alone."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from saycan_ros.core.errors import RefusedError
from saycan_ros.core.geometry import Array, Box, Vec3, pose_at, transform, vec3
from saycan_ros.core.goal import BY, BY_TOLERANCE_M
from saycan_ros.core.moves import Put
from saycan_ros.core.scene import TABLE, Scene, Thing
from saycan_ros.motion.robot import Robot, heading, pointing_down
from saycan_ros.motion.solids import Solid

SPARE_WIDTHS_M = (0.016, 0.008)
"""How much wider than the thing the fingers open, where there is no room to open fully."""
LEAST_SPARE_M = 0.012
FIXED_JAW_ROOM_M = 0.004
GRASP_DEPTHS_M = (0.02, 0.008)
TIP_ROOMS_M, MOST_ABOVE_GRIP_M = (0.0, 0.012, 0.016, 0.019), 0.007
DROP_M = 0.003
NEIGHBOUR_GAP_M = 0.006
GRID_M = 0.005
MAX_SPOTS = 8
ASIDE_M = 0.08
"""The least that a thing is moved when it is taken from the table only to be put back on it."""


class LastingError(RefusedError):
    """A refusal that moving other things would not mend."""


@dataclass(frozen=True, eq=False)
class Grasp:
    tool_pose: Array
    width_m: float
    shift: Array
    """How far closing pushes the thing: to the fixed jaw, where there is one."""


def turns_from(now: float, headings: Sequence[float]) -> list[float]:
    """The headings, the smallest turn first."""
    return sorted(headings, key=lambda to: abs((to - now + math.pi) % math.tau - math.pi))


def grasps(thing: Thing, box: Box, robot: Robot, now: float) -> list[Grasp]:
    """Grasps from above, best first. `now` is the heading at which the wrist need not turn."""
    room_m = FIXED_JAW_ROOM_M if robot.profile.require_tool().fixed_jaw else 0.0
    widest_m = robot.profile.gripper.width - LEAST_SPARE_M
    pinches = list(_at_grips(thing, box, now) if thing.parts else _of_shape(thing, box, now))
    if not pinches:
        raise RefusedError(f"I see no place to grip the {thing.name}")
    found = []
    for point, yaw, width_m in pinches:
        if width_m <= widest_m:
            aside = pose_at((0.0, -robot.grip_offset_m(width_m) - room_m, 0.0))
            pose = pointing_down(point, yaw) @ aside
            found.append(Grasp(pose, width_m, -room_m * pose[:3, 1]))
    if not found:
        raise LastingError(
            f"the {thing.name} is {100 * min(width_m for *_, width_m in pinches):.1f} cm wide, "
            f"and the gripper takes at most {100 * widest_m:.1f} cm"
        )
    return found


def _of_shape(thing: Thing, box: Box, now: float) -> Iterator[tuple[Vec3, float, float]]:
    """The tool's point and heading, and the width, for each way to pinch a box or a cylinder."""
    round_ = thing.kind.round
    count = 12 if round_ else 4
    headings = [(now if round_ else box.yaw) + math.tau * k / count for k in range(count)]
    for yaw in turns_from(now, headings):
        width_m = box.size[0 if round_ else 1 - round((yaw - box.yaw) / (math.pi / 2)) % 2]
        for depth_m in GRASP_DEPTHS_M:
            yield (*box.center[:2], max(box.top - depth_m, box.center[2])), yaw, width_m


def _at_grips(thing: Thing, box: Box, now: float) -> Iterator[tuple[Vec3, float, float]]:
    """The same for any other form. Fingertips may need raising to clear what it lies on."""
    for grip in map(box.absolute, thing.grips):
        x, y, z = grip.center
        for height_m in dict.fromkeys(max(z, box.bottom + tip_m) for tip_m in TIP_ROOMS_M):
            if height_m == z or height_m < grip.top + MOST_ABOVE_GRIP_M:
                for yaw in turns_from(now, (grip.yaw, grip.yaw + math.pi)):
                    yield (x, y, height_m), yaw, grip.size[1]


def easy_heading(robot: Robot, point: Sequence[float]) -> float:
    """The tool's heading over `point` when the wrist is turned as it is at home."""
    home = robot.tool_pose(robot.home)
    base = robot.data.xanchor[0]
    bearings = [math.atan2(p[1] - base[1], p[0] - base[0]) for p in (point, home[:3, 3])]
    return heading(home) + bearings[0] - bearings[1]


def _grid(half_x: float, half_y: float, step_m: float) -> Array:
    xs, ys = (np.arange(-(h // step_m), h // step_m + 1) * step_m for h in (half_x, half_y))
    return np.array(np.meshgrid(xs, ys, [0.0])).reshape(3, -1).T


def _area(put: Put, thing: Thing, box: Box, scene: Scene, robot: Robot) -> tuple[Array, Array]:
    """Points where the thing's underside may go, and the one that is wanted most."""
    radius_m = _radius(thing, box)
    if put.predicate == "at":
        zone = scene.zone(put.target)
        center = np.array([*zone.center, scene.table_height_m])
        points = _grid(zone.radius_m, zone.radius_m, GRID_M)
        return center + points[np.linalg.norm(points, axis=1) < zone.radius_m - 0.008], center
    if put.predicate == BY:
        if (anchor := scene.center_of(put.target)) is None:
            raise RefusedError(f"I do not know where the {put.target} is")
        center = np.array([*anchor, scene.table_height_m])
        points = _grid(BY_TOLERANCE_M / 2.5, BY_TOLERANCE_M / 2.5, GRID_M)
        return center + (*put.offset, 0.0) + points, center
    if put.target == TABLE:
        (near, far), (right, left) = robot.profile.table.x, robot.profile.table.y
        center = np.array([(near + far) / 2, (right + left) / 2, scene.table_height_m])
        points = center + _grid((far - near) / 2, (left - right) / 2, 3 * GRID_M)
        return points, np.array([*box.center[:2], scene.table_height_m])
    target = scene.thing(put.target)
    surface = target.interior if put.predicate == "in" else target.box
    if surface is None:
        raise RefusedError(f"I cannot see {put.predicate} the {target.name}")
    half = np.array(surface.size[:2]) / 2
    if put.predicate == "on":
        center = np.array([*surface.center[:2], surface.top])
        half = np.maximum(half - radius_m, 0.0)
    else:
        center = np.array([*surface.center[:2], surface.bottom])
        half -= radius_m + DROP_M
        if half.min() < 0:
            raise LastingError(f"the {thing.name} does not fit in the {target.name}")
    points = _grid(half[0], half[1], GRID_M)
    if target.kind.round:
        points = points[np.linalg.norm(points, axis=1) <= half[0]]
    return transform(pose_at(center, surface.yaw), points), center


def _radius(thing: Thing, box: Box) -> float:
    return box.size[0] / 2 if thing.kind.round else math.hypot(*box.size[:2]) / 2


def spots(
    put: Put, thing: Thing, box: Box, scene: Scene, solids: Sequence[Solid], robot: Robot
) -> Iterator[Box]:
    """Where the thing could rest, best first: free floor, then on top of what is there already."""
    points, wanted = _area(put, thing, box, scene, robot)
    floor_m, room_m = wanted[2], np.full(len(points), np.inf)
    wanted = wanted + (*put.offset, 0.0)
    in_the_way, radius_m = "", _radius(thing, box)
    for solid in solids:
        if solid.forbidden and solid.box.contains(points, radius_m + NEIGHBOUR_GAP_M).all():
            raise LastingError(
                f"the {put.target} is out of reach: it is at or past the {solid.name}"
            )
    if put.target == TABLE:
        # What is merely set aside stays out of the zones, which a goal may need.
        for zone in scene.zones:
            room_m[np.linalg.norm(points[:, :2] - zone.center, axis=1) < zone.radius_m + GRID_M] = (
                NEIGHBOUR_GAP_M
            )
        if thing.on == TABLE and thing.box:
            room_m[np.linalg.norm(points[:, :2] - thing.box.center[:2], axis=1) < ASIDE_M] = 0.0
    for solid in solids:
        level = solid.box.top > floor_m + DROP_M and solid.box.bottom < floor_m + box.size[2]
        if level and solid.name not in (thing.name, "" if put.predicate == BY else put.target):
            apart_m = solid.distance_from_above(points) - radius_m
            room_m = np.minimum(room_m, apart_m)
            in_the_way = solid.name if apart_m.min() < NEIGHBOUR_GAP_M else in_the_way
    # Room for the fingers is worth a detour, and on the open table it is worth a long one.
    cramped = np.maximum(0.05 - room_m, 0.0) * (10.0 if put.target == TABLE else 0.9)
    cost = np.linalg.norm(points - wanted, axis=1) + cramped
    cost[room_m < NEIGHBOUR_GAP_M] = np.inf
    places: list[Array] = []
    while len(places) < MAX_SPOTS and np.isfinite(cost.min()):
        places.append(points[cost.argmin()])
        cost[np.linalg.norm(points - places[-1], axis=1) < 0.015] = np.inf
    places += [
        np.array([*other.box.center[:2], other.box.top])
        for other in scene.things
        if other.box and other.visible and other.name != thing.name
        and other.kind.flat_top and not other.kind.furniture and not scene.resting_on(other.name)
        and put.target in {"at": other.zones, "in": (other.inside,)}.get(put.predicate, ())
    ]  # fmt: skip
    if not places:
        where = f"{put.predicate} the {put.target}"
        raise RefusedError(f"there is no room {where}: the {in_the_way} is in the way", in_the_way)
    target = scene.find(put.target)
    yaw = target.box.yaw if target and target.box and not target.kind.round else 0.0
    for place in places:
        yield Box(vec3(place + (0.0, 0.0, box.size[2] / 2)), box.size, yaw)
