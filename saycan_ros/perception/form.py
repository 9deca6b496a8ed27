"""The form of an object of no known shape: its outline, its hollow, and boxes that hold it."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from saycan_ros.core.geometry import Array, Box
from saycan_ros.perception.cloud import thinned
from saycan_ros.perception.covering import MARGIN_M, cover
from saycan_ros.perception.footprints import bounding_box, circles, hull
from saycan_ros.perception.view import View

MOST_POINTS, OUTLINE_POINTS = 2500, 60
ROUND_BAND_SHARE, LEAST_ROUND_BAND_M = 0.05, 0.0012
LEAST_ROUND_SHARE, MOST_SEEN_THROUGH, BODY_SHARE = 0.6, 0.12, 0.75
MOST_GAP_M = 0.006
FAR_SIDE = 0.15
"""An outline that faces further than this from the camera may only be where sight ends."""
TOP_BAND_M, RIDGE_M = 0.003, 0.005
MOST_OFF_AXIS_M, MOST_LOPSIDED = 0.008, 0.05
RIM_M = 0.012
LEAST_HOLLOW_M, LEAST_OPEN_SHARE = 0.015, 0.6
LEAST_WALL_M, FLOOR_M = 0.006, 0.006
CROWN_M, NARROW_CROWN_SHARE = 0.035, 0.6
MOST_PARTS, STAVES, DISC_PARTS = 6, 12, 4


@dataclass(frozen=True)
class Circle:
    x: float
    y: float
    radius_m: float

    def ranges(self, points: Array) -> Array:
        return np.asarray(np.hypot(points[:, 0] - self.x, points[:, 1] - self.y))

    def opposite(self, points: Array) -> Array:
        """Those within it, turned half way round its axis."""
        body = points[self.ranges(points) < self.radius_m + MARGIN_M / 2]
        return np.asarray(body * (-1, -1, 1) + (2 * self.x, 2 * self.y, 0))


@dataclass(frozen=True, eq=False)
class Form:
    points: Array
    """What was seen, and the far side that symmetry gives."""
    box: Box
    circle: Circle | None
    """Its body's, if that is round from above."""
    hollow: Box | None
    """From the floor to the rim, and as wide as the floor."""

    @classmethod
    def of(cls, points: Array, view: View, tolerance_m: float) -> "Form":
        points = thinned(points, MOST_POINTS).astype(float)
        heights = points[:, 2]
        top = float(np.median(heights[heights > np.percentile(heights, 99) - TOP_BAND_M]))
        top = max(top, float(heights.max()) - tolerance_m)
        # A handle spoils a vessel's outline, but not its rim.
        rim = _circle(points[heights > top - RIM_M], view, tolerance_m)
        if rim and (rim.ranges(points) < rim.radius_m + RIM_M).mean() < BODY_SHARE:
            rim = None
        hollow = _hollow(points, rim, top, view) if rim else None
        circle = rim if hollow else _circle(points, view, tolerance_m) or rim
        if circle and not hollow:
            hollow = _hollow(points, circle, top, view)
        if circle:
            points = np.vstack([points, circle.opposite(points)])
        else:
            points = np.vstack([points, _far_side(points, view, tolerance_m)])
        box = bounding_box(points, min(float(heights.min()), top - TOP_BAND_M), top)
        if circle and max(box.size[:2]) < 2 * (circle.radius_m + tolerance_m):
            side_m, (x, y, _) = (box.size[0] + box.size[1]) / 2, np.subtract(box.center, view.eye)
            box = Box(box.center, (side_m, side_m, box.size[2]), math.atan2(y, x))
        return cls(points, box, circle, hollow)

    def parts(self, bottom: float) -> list[Box]:
        """Boxes that hold it, from `bottom` up, and leave room round a neck or in a hollow."""
        points, top, circle = self.points, self.box.top, self.circle
        if circle and self.hollow:
            outside = points[circle.ranges(points) > circle.radius_m + MARGIN_M]
            return [*vessel(circle, self.hollow, bottom), *cover(outside, bottom, MOST_PARTS)]
        for depth_m in (CROWN_M, CROWN_M * 0.6):
            crown, level = points[points[:, 2] > top - depth_m], top - depth_m
            narrow = cv2.contourArea(hull(crown)) < NARROW_CROWN_SHARE * cv2.contourArea(
                hull(points)
            )
            if narrow and level > bottom + depth_m / 2:
                body = np.minimum(points, (np.inf, np.inf, level))
                return [*self._tier(body, bottom), *self._tier(crown, level)]
        return self._tier(points, bottom)

    def _tier(self, points: Array, bottom: float) -> list[Box]:
        if self.circle is None:
            return list(cover(points, bottom, MOST_PARTS))
        circle, top = self.circle, float(points[:, 2].max())
        ranges = circle.ranges(points)
        radius_m = min(float(ranges.max()), circle.radius_m + MARGIN_M)
        size = (2 * radius_m, 2 * radius_m * math.sin(math.pi / 2 / DISC_PARTS), top - bottom)
        center = (circle.x, circle.y, (top + bottom) / 2)
        disc = [
            Box(center, size, self.box.yaw + k * math.pi / DISC_PARTS) for k in range(DISC_PARTS)
        ]
        return [*disc, *cover(points[ranges > radius_m], bottom, MOST_PARTS)]


def _circle(points: Array, view: View, tolerance_m: float) -> Circle | None:
    """The circle that the outline's near side follows, unless a rectangle does better, or the
    camera sees through the far side that it implies."""
    if len(points) < OUTLINE_POINTS / 2:
        return None
    corners = hull(points).astype(float) @ (1, 1j)
    corners = np.append(corners, corners[0])
    along = np.append(0, np.cumsum(np.abs(np.diff(corners))))
    outline = np.interp(np.linspace(0, along[-1], OUTLINE_POINTS, False), along, corners)
    rectangle = bounding_box(points, 0, 0)
    sight = view.eye - points.mean(axis=0)
    outward = np.exp(1j * np.angle(-1j * (np.roll(outline, -1) - np.roll(outline, 1))))
    outline = outline[
        (outward.conj() * complex(*sight[:2])).real > -FAR_SIDE * np.linalg.norm(sight)
    ]
    if len(outline) < OUTLINE_POINTS / 4:
        return None
    flat = np.column_stack([outline.real, outline.imag, np.zeros(len(outline))])
    narrow_m, wide_m = sorted(rectangle.size[:2])
    band_m = max(LEAST_ROUND_BAND_M, ROUND_BAND_SHARE * narrow_m / 2)
    _, radii, errors = circles(outline)
    on = (errors < band_m) & ((radii > 0.42 * narrow_m) & (radii < 0.56 * wide_m))[:, None]
    # A convex outline also spans the gaps between the arms of a cross.
    on &= np.abs(outline[:, None] - points[:, :2] @ (1, 1j)).min(axis=1) < MOST_GAP_M
    best = on[on.sum(axis=1).argmax()]
    inset = (np.divide(rectangle.size, 2) - np.abs(rectangle.local(flat)))[:, :2].min(axis=1)
    if best.mean() < max(LEAST_ROUND_SHARE, (inset < band_m).mean()):
        return None
    terms = np.column_stack([2 * flat[best, :2], np.ones(best.sum())])
    x, y, rest = np.linalg.lstsq(terms, np.abs(outline[best]) ** 2, rcond=None)[0].tolist()
    circle = Circle(x, y, math.sqrt(max(rest + x * x + y * y, 0.0)))
    through = view.clearance(circle.opposite(points), surely=True) > 2 * tolerance_m
    return circle if len(through) and through.mean() < MOST_SEEN_THROUGH else None


def _far_side(points: Array, view: View, tolerance_m: float) -> Array:
    """What the camera cannot see of it, if it may be the same after half a turn about its top."""
    ridge = points[points[:, 2] > np.percentile(points[:, 2], 90) - RIDGE_M]
    x, y, _ = bounding_box(ridge, 0, 0).center
    turned = points * (-1, -1, 1) + (2 * x, 2 * y, 0)
    if (
        math.dist((x, y), bounding_box(points, 0, 0).center[:2]) > MOST_OFF_AXIS_M
        or (view.clearance(turned, surely=True) > tolerance_m).mean() > MOST_LOPSIDED
    ):
        return points[:0]
    return turned[view.clearance(turned) < 0]


def _hollow(points: Array, circle: Circle, top: float, view: View) -> Box | None:
    """A vessel has a level rim, and the camera sees down past its mouth."""
    ranges, heights = circle.ranges(points), points[:, 2]
    rim = points[(heights > top - RIM_M / 2) & (ranges > 0.75 * circle.radius_m)]
    bearings = np.arctan2(rim[:, 1] - circle.y, rim[:, 0] - circle.x) % math.tau
    if len(np.unique(bearings // (math.tau / STAVES))) < STAVES * 0.6:
        return None
    ring = 0.6 * circle.radius_m * np.exp(1j * np.linspace(0, math.tau, 2 * STAVES, False))
    mouth = np.column_stack([circle.x + ring.real, circle.y + ring.imag, np.full(len(ring), top)])
    if (view.clearance(mouth) > LEAST_HOLLOW_M).mean() < LEAST_OPEN_SHARE:
        return None
    floor = float(heights.min())
    wall = ranges[(heights > floor + FLOOR_M) & (ranges < circle.radius_m)]
    inner_m = min(
        float(np.percentile(wall, 2)) if len(wall) else 0.0, circle.radius_m - LEAST_WALL_M
    )
    if inner_m < LEAST_HOLLOW_M:
        return None
    return Box((circle.x, circle.y, (floor + top) / 2), (2 * inner_m, 2 * inner_m, top - floor))


def vessel(circle: Circle, hollow: Box, bottom: float) -> list[Box]:
    """A floor and a ring of staves."""
    inner_m, outer_m = hollow.size[0] / 2, circle.radius_m + MARGIN_M
    size = (outer_m - inner_m, 2 * outer_m * math.tan(math.pi / STAVES), hollow.top - bottom)
    middle = Box((circle.x, circle.y, (hollow.top + bottom) / 2), size)
    staves = [replace(middle, yaw=k * math.tau / STAVES) for k in range(STAVES)]
    side_m, thick_m = math.sqrt(2) * inner_m, max(hollow.bottom - bottom, MARGIN_M)
    floor = Box((circle.x, circle.y, bottom + thick_m / 2), (side_m, side_m, thick_m))
    return [floor, *(s.moved(s.pose[:3, 0] * (inner_m + outer_m) / 2) for s in staves)]
