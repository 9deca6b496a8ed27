"""Points as seen from above: their outlines, and the boxes and circles that those follow."""

import math
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from saycan_ros.core.geometry import Array, Box
from saycan_ros.perception.view import Mask

Complex = NDArray[Any]

CIRCLE_TRIALS = 200


def hull(points: Array) -> Array:
    """The corners of the convex outline of points, seen from above."""
    return np.asarray(cv2.convexHull(np.ascontiguousarray(points[:, :2], np.float32))[:, 0])


def bounding_box(points: Array, bottom: float, top: float) -> Box:
    """The upright box with the smallest footprint round the points."""
    (x, y), (length, width), degrees = cv2.minAreaRect(points[:, :2].astype(np.float32))
    return Box((x, y, (bottom + top) / 2), (length, width, top - bottom), math.radians(degrees))


def circles(points: Complex) -> tuple[Complex, Array, Array]:
    """Circles through random triples of x + iy: centres, radii, and each point's distance."""
    a, b, c = points[np.random.default_rng(0).integers(len(points), size=(3, CIRCLE_TRIALS))]
    b, c = b - a, c - a
    centers = a + (abs(b) ** 2 * c - abs(c) ** 2 * b) / (2j * (b.conj() * c).imag + 1e-12)
    radii = np.abs(centers - a)
    return centers, radii, np.abs(np.abs(points - centers[:, None]) - radii[:, None])


def over(region: Box, points: Array) -> Mask:
    """Which points are within the region as seen from above."""
    x, y, _ = np.abs(region.local(points)).T
    return np.asarray((x <= region.size[0] / 2) & (y <= region.size[1] / 2))


def beyond(outline: Array, points: Array) -> Array:
    """How far each point lies outside a convex outline, seen from above. Negative inside."""
    edges = np.roll(outline, -1, axis=0) - outline
    outward = edges[:, ::-1] * (1, -1) / (np.linalg.norm(edges, axis=1, keepdims=True) + 1e-12)
    return np.asarray((points[:, :2] @ outward.T - (outline * outward).sum(axis=1)).max(axis=1))


def within(box: Box, points: Array, margin_m: float) -> Mask:
    """`box.contains`, made quick for a small box among many points."""
    reach_m = math.hypot(*box.size[:2]) / 2 + 2 * margin_m
    near = np.abs(points[:, 0] - box.center[0]) <= reach_m
    near &= np.abs(points[:, 1] - box.center[1]) <= reach_m
    near[near] = box.contains(points.compress(near, axis=0), margin_m)
    return np.asarray(near)


def may_meet(first: Box, second: Box, margin_m: float) -> bool:
    """False if they are surely more than the margin apart each way. Far quicker than their gap."""
    reach_m = (math.hypot(*first.size[:2]) + math.hypot(*second.size[:2])) / 2 + 2 * margin_m
    return math.dist(first.center[:2], second.center[:2]) <= reach_m
