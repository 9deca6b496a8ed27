"""Where two fingers could pinch an object from above, judged from its points alone.

A grip is a box that the fingers close across, along its y. Its centre is the tool's point, and its
top is the object's there. The gripper's width and clearance are for `motion` to judge.
"""

import math
from collections.abc import Iterator

import numpy as np

from saycan_ros.core.geometry import Array, Box, pose_at, transform, vec3
from saycan_ros.perception.cloud import thinned
from saycan_ros.perception.form import Circle, Form

HEADINGS, RIM_GRIPS, MOST_GRIPS, MOST_POINTS = 12, 8, 16, 1500
POINTS_PER_STRAY = 30
"""Of so many points or more, the outermost is taken for noise."""
PAD_M, FINGER_M, CROWDED_M = 0.022, 0.036, 0.008
OFFSETS_M = np.array([0.0, -0.008, 0.008, -0.018, 0.018, -0.032, 0.032, -0.046, 0.046])
DEPTHS_M = (0.028, 0.016, 0.009, 0.003)
TIP_M = 0.017
"""How far closing fingers may reach past the tool's point."""
WIDTH_RANGE_M = (0.006, 0.16)
CELL_M, RIDGE_M = 0.006, 0.004
MOST_UNSEEN_SHARE, UNSEEN_COST_M = 0.45, 0.008
MOST_SKEW, MOST_LEVER_M, MOST_FLARE_M = 0.5, 0.06, 0.007
# What costs one point: faces that are not parallel, weight off to one side, and so on.
SKEW_COST, LEVER_COST_M, FLARE_COST_M, WIDTH_COST_M, DEPTH_GAIN_M = 0.2, 0.015, 0.003, 0.08, 0.03
WALL_M, RIM_DEPTH_M, STEEP_SHARE, HANDLE_POINTS = 0.006, 0.016, 0.65, 5


def grips(form: Form, bottom: float, eye: Array) -> list[Box]:
    """The best first."""
    points = thinned(form.points, MOST_POINTS)
    center = _center_of_mass(form, bottom)
    found = [
        pair
        for k in range(HEADINGS)
        for pair in _across(
            points, pose_at((*center, 0), form.box.yaw + k * math.pi / HEADINGS), bottom, eye
        )
    ]
    rims = list(on_the_rim(form.circle, form.hollow)) if form.circle and form.hollow else []
    rims = [rim for rim in rims if not _at_a_handle(rim, points)]
    return [grip for _, grip in sorted(found, key=lambda p: p[0])][: MOST_GRIPS - len(rims)] + rims


def _center_of_mass(form: Form, bottom: float) -> Array:
    """From above, taking it to be solid beneath what is seen."""
    if form.circle:
        return np.array([form.circle.x, form.circle.y])
    points = form.points[np.argsort(-form.points[:, 2])]
    tops = points[np.unique((points[:, :2] // CELL_M) @ (1, 1j), return_index=True)[1]]
    return np.asarray(
        np.average(tops[:, :2], axis=0, weights=np.maximum(tops[:, 2] - bottom, 1e-4))
    )


def _across(points: Array, frame: Array, bottom: float, eye: Array) -> Iterator[tuple[float, Box]]:
    """For each depth, the best strip that is closed along the y of `frame`, and its cost."""
    x, y, z = ((points - frame[:3, 3]) @ frame[:3, :3]).T.astype(np.float32)
    along = x - OFFSETS_M[:, None]
    strip, beside = np.abs(along) < PAD_M / 2, np.abs(along) < FINGER_M / 2
    tops = np.where(strip, z, bottom).max(axis=1)

    def faces(chosen: Array) -> Array:
        """(2, strips): the least and greatest y. Far apart the wrong way if there is no point."""
        spare = np.minimum(np.count_nonzero(chosen, axis=1) // POINTS_PER_STRAY, 1)
        ends = [
            np.sort(np.where(chosen, side * y, 1))[np.arange(len(spare)), spare] for side in (1, -1)
        ]
        return np.array([ends[0], -ends[1]])

    sight = eye - frame[:3, 3]
    facing = float(sight @ frame[:3, 1] / np.linalg.norm(sight))
    ridges = faces(strip & (z > tops[:, None] - RIDGE_M)).mean(axis=0)
    for depth_m in DEPTHS_M:
        levels = np.maximum(tops - depth_m, (tops + bottom) / 2)
        held = strip & (z > levels[:, None] - TIP_M)
        low, high = faces(held)
        ends = [faces(held & (side * along > PAD_M / 6)) for side in (-1, 1)]
        skews = np.abs(ends[0] - ends[1]).max(axis=0) / (PAD_M * 2 / 3)
        # Fingers slide off a shape that widens towards their tips.
        flares = (high - low) - np.diff(faces(strip & (z > levels[:, None])), axis=0)[0]
        # The far side of a rounded thing is out of sight, and is taken to mirror the near one.
        unseen = np.sign(facing) * (low + high - 2 * ridges)
        unseen = unseen.clip(0, MOST_UNSEEN_SHARE * abs(facing) * np.abs(high - low))
        low, high = low - unseen * (facing > 0), high + unseen * (facing < 0)
        levers = np.hypot(OFFSETS_M, (low + high) / 2)
        costs = skews / SKEW_COST + levers / LEVER_COST_M + flares / FLARE_COST_M
        costs += (high - low) / WIDTH_COST_M - (tops - levels) / DEPTH_GAIN_M
        costs += unseen / UNSEEN_COST_M + abs(facing)
        # Fingers are wider than their pads, and need room beside the rest of the object.
        around = np.diff(faces(beside & (z > levels[:, None] - TIP_M)), axis=0)[0]
        costs += (around - (high - low) - CROWDED_M).clip(0) / CROWDED_M
        fit = (skews < MOST_SKEW) & (levers < MOST_LEVER_M) & (flares < MOST_FLARE_M)
        fit &= (high - low > WIDTH_RANGE_M[0]) & (high - low < WIDTH_RANGE_M[1])
        if fit.any():
            at = np.where(fit, costs, np.inf).argmin()
            center = transform(frame, (OFFSETS_M[at], (low[at] + high[at]) / 2, levels[at]))
            size = (PAD_M, high[at] - low[at], 2 * (tops[at] - levels[at]))
            yield costs[at], Box(vec3(center), vec3(size), math.atan2(frame[1, 0], frame[0, 0]))
        if (tops - bottom).max() < 2 * DEPTHS_M[1]:
            break


def _at_a_handle(rim: Box, points: Array) -> bool:
    """The outer finger would close on it, and not on the wall."""
    x, y, _ = rim.local(points).T
    return bool(np.count_nonzero((np.abs(x) < FINGER_M / 2) & (y > 2 * WALL_M)) >= HANDLE_POINTS)


def on_the_rim(circle: Circle, hollow: Box) -> Iterator[Box]:
    """One finger inside a mug. A sloping or a wide vessel would swing in such a grip."""
    if circle.radius_m > MOST_LEVER_M or hollow.size[0] / 2 < STEEP_SHARE * circle.radius_m:
        return
    for k in range(RIM_GRIPS):
        frame = pose_at((circle.x, circle.y, hollow.top), yaw := k * math.tau / RIM_GRIPS)
        center = transform(frame, (0, circle.radius_m - WALL_M / 2, -RIM_DEPTH_M))
        yield Box(vec3(center), (PAD_M, WALL_M, 2 * RIM_DEPTH_M), yaw)
