"""Notices a camera that is no longer where its calibration says.

The table shows a tilt or a change of height. A slide, or a turn about the vertical, leaves the
table as it was, but moves the one other thing whose place is known: the robot.
"""

import itertools
import math
from collections.abc import Collection

import mujoco
import numpy as np

from saycan_ros.core.errors import RefusedError
from saycan_ros.core.frame import Frame
from saycan_ros.core.geometry import Array, Vec2
from saycan_ros.core.scene import Scene, stem_of
from saycan_ros.motion.robot import Posture, Robot
from saycan_ros.perception.table import AskewError, levelled
from saycan_ros.perception.view import View

MOST_PIXELS = 1_000_000
RAYS, LEAST_POINTS, MOST_POINTS = 1500, 40, 300
OWN_GROUP = np.array([1, 0, 0, 0, 0, 0], np.uint8)
LEAST_FACING = 0.3
LEAST_HEIGHT_M = 0.03
MATCH_M = 0.003
SEARCH_M, WIDE_SEARCH_M, COARSE_M = 0.04, 0.24, 0.008
BETTER_BY, CONVINCING = 0.15, 0.4
"""Shares of the robot's surface: that a slide must gain, and that it must explain."""
ABSENT_M, ABSENT_SHARE = 0.05, 0.5
SAME_THING_M, LEAST_SHARED = 0.1, 2
ADVICE = "if it was bumped, put it back or run `saycan calibrate`"


def _surface(robot: Robot, posture: Posture, view: View) -> tuple[Array, Array]:
    """Points of the robot that the camera should see, and how squarely each faces it."""
    parts, random = robot.view(posture), np.random.default_rng(0)
    areas = np.prod(parts.part_sizes, axis=1) ** (2 / 3)
    if robot.profile.camera.on_wrist:
        areas *= robot.in_tool
    chosen = random.choice(len(areas), 8 * RAYS, p=areas / areas.sum())
    within = random.uniform(-0.5, 0.5, (len(chosen), 3)) * parts.part_sizes[chosen]
    poses = parts.part_poses[chosen]
    aims = (poses[:, :3, :3] @ within[..., None])[..., 0] + poses[:, :3, 3]
    rays = aims[view.clearance(aims) != -np.inf][:RAYS] - view.eye
    rays /= np.linalg.norm(rays, axis=1, keepdims=True)
    count = len(rays)
    geoms, distances, normals = np.empty(count, np.int32), np.empty(count), np.zeros((count, 3))
    if count:
        mujoco.mj_multiRay(robot.model, robot.data, view.eye.copy(), rays.ravel(), OWN_GROUP,
                           True, -1, geoms, distances, normals.ravel(), count, 10.0)  # fmt: skip
    points, facing = view.eye + rays * distances[:, None], np.abs((rays * normals).sum(axis=1))
    raised = points[:, 2] > robot.profile.table.height + LEAST_HEIGHT_M
    measurable = (facing > LEAST_FACING) & (
        view.project(points)[1] > robot.profile.camera.min_range
    )
    kept = np.flatnonzero((geoms >= 0) & measurable & raised)[:MOST_POINTS]
    return points[kept], facing[kept]


def _slides(reach_m: float, step_m: float) -> Array:
    steps = np.arange(-round(reach_m / step_m), round(reach_m / step_m) + 1) * step_m
    return np.stack(np.meshgrid(steps, steps, 0.0), axis=-1).reshape(-1, 3)


def arm_offset_m(view: View, robot: Robot, posture: Posture) -> float | None:
    """How far from its true place the arm appears. 0 unless that is surely over the tolerance.

    Infinite if it is nowhere near, and None if too little of it is in view to tell.
    """
    camera, (points, facing) = robot.profile.camera, _surface(robot, posture, view)
    if len(points) < LEAST_POINTS:
        return None

    def matches(slides: Array) -> Array:
        gaps_m = view.clearance((points + slides[:, None]).reshape(-1, 3)).reshape(len(slides), -1)
        fits = np.nan_to_num(np.exp(-0.5 * np.minimum(np.abs(gaps_m) * facing / MATCH_M, 9) ** 2))
        return np.asarray(fits.mean(axis=1))

    def best_of(slides: Array) -> tuple[Array, float]:
        scores = matches(slides)
        winner = np.argmax(scores - 0.1 * np.linalg.norm(slides, axis=1))
        return slides[winner], float(scores[winner])

    allowed = _slides(camera.bump_tolerance, camera.bump_tolerance / 6)
    _, as_given = best_of(allowed[np.linalg.norm(allowed, axis=1) <= 0.51 * camera.bump_tolerance])
    if as_given + BETTER_BY > 1:
        return 0.0
    rough, _ = best_of(_slides(WIDE_SEARCH_M if as_given < CONVINCING else SEARCH_M, COARSE_M))
    slide, best = best_of(rough + _slides(COARSE_M, COARSE_M / 4))
    offset_m = float(np.linalg.norm(slide))
    if best > max(CONVINCING, as_given + BETTER_BY) and offset_m > camera.bump_tolerance:
        return offset_m
    past_m = view.clearance(points)
    if (unhidden := np.count_nonzero(past_m > -ABSENT_M)) < LEAST_POINTS:
        return None
    return math.inf if np.count_nonzero(past_m > ABSENT_M) > ABSENT_SHARE * unhidden else 0.0


def _standing(scene: Scene) -> list[tuple[str, Vec2]]:
    seen = (thing for thing in scene.things if thing.visible and thing.name != scene.held)
    return [(stem_of(thing.name), thing.box.center[:2]) for thing in seen if thing.box]


def require_agreeing(scenes: Collection[Scene], tolerance_m: float) -> None:
    """A camera that has slipped on the wrist puts each thing elsewhere from each viewpoint."""
    for mine, theirs in itertools.combinations(map(_standing, scenes), 2):
        apart_m = [[math.dist(at, there) for alike, there in theirs if alike == name]
                   for name, at in mine]  # fmt: skip
        gaps_m = [min(row) for row in apart_m if row and min(row) < SAME_THING_M]
        if len(gaps_m) >= LEAST_SHARED and min(gaps_m) > tolerance_m:
            raise RefusedError(
                f"the camera has moved: its viewpoints disagree by {1000 * min(gaps_m):.0f} mm; "
                + ADVICE
            )


def require_unmoved(frame: Frame, robot: Robot, posture: Posture) -> bool:
    """Raises RefusedError for a camera that has moved. False if the arm could not be checked."""
    profile, view = robot.profile, View.of(frame, MOST_PIXELS)
    try:
        level, _ = levelled(view, profile.watched_region(), profile.table.height)
    except AskewError as error:
        raise RefusedError(f"the camera may have been bumped, for {error}") from error
    if not profile.camera.notice_bumps:
        return False
    # Levelling turns the view about the table, but a camera on the wrist can only turn in place.
    lean_m = float(np.linalg.norm((level.eye - view.eye)[:2]))
    if profile.camera.on_wrist and lean_m > profile.camera.bump_tolerance:
        raise RefusedError(
            f"the camera has moved: it sees the table {1000 * lean_m:.0f} mm askew; {ADVICE}"
        )
    offset_m = arm_offset_m(view if profile.camera.on_wrist else level, robot, posture)
    if offset_m == math.inf:
        raise RefusedError(f"the camera has moved: it does not see the arm where it is; {ADVICE}")
    if offset_m:
        raise RefusedError(
            f"the camera has moved: it sees the arm {1000 * offset_m:.0f} mm from where it is; "
            + ADVICE
        )
    return offset_m is not None
