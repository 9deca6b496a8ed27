"""Fits guesses to points, and tests them against everything that the camera saw."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from saycan_ros.core.geometry import Box, transform, vec3
from saycan_ros.core.shapes import SHAPES
from saycan_ros.perception.cloud import Cloud, thinned
from saycan_ros.perception.colors import alike, tints
from saycan_ros.perception.ground import table_colored
from saycan_ros.perception.solids import AROUND, PROBES_ROUND, WALL_M, Solid

SIZE_RANGE = (0.65, 1.4)
"""How far a thing may differ from its shape's usual size."""
LEAST_SEEN_SHARE = {"block": 0.17, "cup": 0.3, "bowl": 0.13, "tray": 0.07, "drawer": 0.2}
"""The area that must be in view, as a share of the footprint."""
KNOWN_SEEN_FACTOR = 0.3
MOST_SEEN_THROUGH = 0.02
HOPELESS_SEEN_THROUGH = 0.3
MOST_HOLES = 0.5
MOST_LID_SHARE = 0.6
MOUTH_SHARE = 0.72
"""A lid is looked for this far out from the middle, beyond most contents."""
MOST_TILT_RAD, MOST_HELD_TILT_RAD = math.radians(5), math.radians(15)
PROMISING_SHARE = 0.3
"""Of the area that must be in view, what a guess must explain to be worth a fit."""

SEEN_THROUGH_COST = 4.0
KNOWN_BONUS, USUAL_BONUS, STRETCH_COST = 1.08, 1.03, 1.05
SCORED_POINTS, FITTED_POINTS, SAMPLED_POINTS = 300, 500, 2500
SCORED_PER_SHAPE, FITTED_GUESSES = 5, 3
REACHES = (2.0, 1.5, 1.2, 1.2, 1.2, 1.2)
"""For each round of a fit, how many tolerances away a point may be and still pull."""
PAST_EDGE_REACH = 0.4
"""Points past a block's edge may be its neighbour's, so only the nearest of them pull."""
SETTLED_M = 2e-4
POSE_STIFFNESS, SIZE_STIFFNESS, FLAT_TOP_STIFFNESS = 0.3, 3.0, 150.0
"""A guess weighs as much as this many points. A flat top would spread over its neighbours."""
UNFITTED_SHARE = 0.25
"""The lowest part of a shape is not fitted, as floors differ in thickness."""


@dataclass(frozen=True)
class Guess:
    solid: Solid
    known: bool = False
    """It was there, like this, in an earlier frame."""


def plausible(shape: str, size: Sequence[float]) -> bool:
    pairs = zip(size, SHAPES[shape].size, strict=False)
    return all(SIZE_RANGE[0] <= side / usual <= SIZE_RANGE[1] for side, usual in pairs)


def seen_through(solid: Solid, cloud: Cloud, surely: bool = False) -> float:
    """The share of the solid that the camera shows to be empty space."""
    clearance = cloud.view.clearance(solid.probes(), surely)
    return np.count_nonzero(clearance > cloud.tolerance_m) / len(clearance)


def ranked(guesses: Iterable[Guess], cloud: Cloud) -> list[Guess]:
    """The guesses worth fitting, those that explain most of the cloud first."""
    tested = [(seen_through(guess.solid, cloud), guess) for guess in guesses]
    tested.sort(key=lambda pair: (not pair[1].known, pair[0]))
    room = dict.fromkeys(SHAPES, SCORED_PER_SHAPE)
    scored = []
    for through, guess in tested:
        if through < HOPELESS_SEEN_THROUGH and room[guess.solid.shape]:
            room[guess.solid.shape] -= 1
            scored.append((_score(guess, cloud, through), guess))
    return [guess for score, guess in sorted(scored, key=lambda pair: -pair[0]) if score > 0]


def best_fit(guesses: Iterable[Guess], cloud: Cloud, in_hand: bool = False) -> Solid | None:
    """The first of the best guesses that, once fitted, nothing in the picture contradicts.

    What is `in_hand` may tilt, and is guessed so roughly that no guess is given up unfitted.
    """
    for guess in ranked(guesses, cloud)[:FITTED_GUESSES]:
        if in_hand or _promising(guess, cloud):
            solid, tilt_rad = refined(guess.solid, cloud)
            if tilt_rad <= (MOST_HELD_TILT_RAD if in_hand else MOST_TILT_RAD):
                solid = _stretched(solid, cloud)
                if _borne_out(Guess(solid, guess.known), cloud):
                    return solid
    return None


def _promising(guess: Guess, cloud: Cloud) -> bool:
    explained_m2 = _score(guess, cloud, 0.0) * cloud.pixel_m**2
    return explained_m2 > PROMISING_SHARE * _needed_m2(guess) and not _has_lid(guess.solid, cloud)


def _score(guess: Guess, cloud: Cloud, through: float) -> float:
    solid = guess.solid
    bonus = KNOWN_BONUS if guess.known else 1.0
    if solid.box.size[:2] == SHAPES[solid.shape].size[:2]:
        bonus *= USUAL_BONUS
    points = thinned(cloud.points, SAMPLED_POINTS)
    near = points[solid.outline.contains(points, cloud.tolerance_m)]
    if not len(near):
        return 0.0
    squares = np.square(solid.offsets(thinned(near, SCORED_POINTS), cloud.view.eye)).sum(axis=1)
    explained = len(near) * float(np.maximum(1 - squares / cloud.tolerance_m**2, 0).mean())
    return bonus * explained * math.exp(-SEEN_THROUGH_COST * through)


def _stretched(solid: Solid, cloud: Cloud) -> Solid:
    """Its height was assumed. Let it end at the table instead, if that explains more."""
    standing = solid.reaching(cloud.table_height_m)
    if solid.shape == "drawer" or solid.box.bottom < cloud.table_height_m:
        return standing
    if solid.box.bottom - cloud.table_height_m < WALL_M / 2:
        return solid
    if not plausible(solid.shape, standing.box.size):
        return solid
    if solid.round and solid.box.bottom - cloud.table_height_m > 2 * WALL_M:
        standing = refined(standing, cloud)[0]  # Stretching changes the slope of its wall.
    short, tall = (_score(Guess(s), cloud, seen_through(s, cloud)) for s in (solid, standing))
    return standing if tall > STRETCH_COST * short else solid


def refined(solid: Solid, cloud: Cloud) -> tuple[Solid, float]:
    """Gauss-Newton on position, yaw and dimensions. Also gives the tilt that the points ask for."""
    eye, tolerance_m, box = cloud.view.eye, cloud.tolerance_m, solid.box
    near = cloud.points[solid.outline.contains(cloud.points, 2 * tolerance_m)]
    points = thinned(near[near[:, 2] > box.bottom + UNFITTED_SHARE * box.size[2]], FITTED_POINTS)
    assumed, lever_m = solid.dimensions, box.size[0] / 2
    stiffness = np.array([POSE_STIFFNESS] * 4 + [SIZE_STIFFNESS] * (len(assumed) + 2))
    if SHAPES[solid.shape].flat_top:
        stiffness[4:6] = FLAT_TOP_STIFFNESS
    for reach in REACHES:
        offsets = solid.offsets(points, eye)
        errors = np.linalg.norm(offsets, axis=1)
        normals = offsets / (errors[:, None] + 1e-12)
        turns = np.cross(solid.box.local(points), normals) / lever_m
        growths = [
            (errors - np.linalg.norm(solid.resized(grown).offsets(points, eye), axis=1)) / 1e-5
            for grown in solid.dimensions + 1e-5 * np.eye(len(assumed))
        ]
        jacobian = np.column_stack([normals, turns[:, 2], *growths, turns[:, :2]])
        past_edge = (np.count_nonzero(offsets, axis=1) > 1) & (solid.shape == "block")
        reach_m = reach * tolerance_m * np.where(past_edge, PAST_EDGE_REACH, 1.0)
        weighted = jacobian.T * np.square(np.maximum(1 - (errors / reach_m) ** 2, 0))
        hessian, gradient = weighted @ jacobian + np.diag(stiffness), weighted @ errors
        gradient[4:-2] += stiffness[4:-2] * (assumed - solid.dimensions)
        step = np.linalg.solve(hessian[:-2, :-2], gradient[:-2])
        center = vec3(solid.box.pose[:3] @ (*step[:3], 1))
        moved = Box(center, solid.box.size, solid.box.yaw + float(step[3]) / lever_m)
        solid = replace(solid, box=moved).resized(solid.dimensions + step[4:])
        if np.abs(step).max() < SETTLED_M:
            break
    return solid, math.hypot(*np.linalg.solve(hessian, gradient)[-2:]) / lever_m


def _borne_out(guess: Guess, cloud: Cloud) -> bool:
    solid = guess.solid
    if not plausible(solid.shape, solid.box.size):
        return False
    clearance = cloud.view.clearance(solid.probes(), surely=True)
    if (clearance > cloud.tolerance_m).mean() > MOST_SEEN_THROUGH:
        return False
    if np.isnan(clearance).mean() > MOST_HOLES:
        return False
    if _has_lid(solid, cloud) or _is_a_ring(solid, cloud):
        return False
    distances = solid.distances(
        thinned(cloud.points, SAMPLED_POINTS), cloud.view.eye, cloud.tolerance_m
    )
    seen_m2 = cloud.area_m2 * (distances < cloud.tolerance_m).mean()
    return bool(seen_m2 >= _needed_m2(guess))


def _needed_m2(guess: Guess) -> float:
    length_m, width_m, _ = guess.solid.box.size
    share = LEAST_SEEN_SHARE[guess.solid.shape] * (KNOWN_SEEN_FACTOR if guess.known else 1)
    return share * length_m * width_m


def _has_lid(solid: Solid, cloud: Cloud) -> bool:
    """A can, a book or an upturned cup has a container's outline, but is shut at the rim."""
    if SHAPES[solid.shape].flat_top:
        return False
    ring = MOUTH_SHARE * AROUND
    mouth = np.column_stack([ring.real, ring.imag, np.ones(len(ring))]) * solid.box.size / 2
    clearance = cloud.view.clearance(transform(solid.box.pose, mouth))
    level = np.abs(clearance) <= cloud.tolerance_m
    return bool(level.sum() > MOST_LID_SHARE * (clearance >= -cloud.tolerance_m).sum())


def _is_a_ring(solid: Solid, cloud: Cloud) -> bool:
    """A roll of tape has a bowl's wall, but where its floor should be the table shows."""
    if not solid.round:
        return False
    view, (x, y, _) = cloud.view, solid.box.center
    ring = MOUTH_SHARE * solid.foot_m / 2 * np.outer((0.5, 1), AROUND).ravel()
    floor = np.column_stack([x + ring.real, y + ring.imag, np.full(len(ring), solid.box.bottom)])
    floor = floor[np.abs(view.clearance(floor)) < WALL_M + cloud.tolerance_m]
    if len(floor) < PROBES_ROUND / 2:
        return False
    pixels = np.rint(view.project(floor)[0]).astype(np.intp) @ (1, view.width)
    painted = alike(tints(view.color[np.divmod(pixels, view.width)].astype(float)), cloud.tint)
    bare = table_colored(view, pixels, cloud.table_height_m, cloud.tolerance_m) & ~painted
    return bool(bare.mean() > MOST_LID_SHARE)
