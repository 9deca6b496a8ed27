"""First guesses at an object, from the outline of its highest points."""

import math
from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from saycan_ros.core.geometry import Array, Box
from saycan_ros.core.shapes import SHAPES
from saycan_ros.perception.cloud import Cloud, thinned
from saycan_ros.perception.fitting import SIZE_RANGE, Guess, plausible, ranked, refined
from saycan_ros.perception.footprints import bounding_box, circles
from saycan_ros.perception.solids import (
    HANDLE_SHARE,
    HANDLE_THICKNESS_M,
    USUAL_HANDLE_M,
    WALL_M,
    Solid,
)

OUTLINE_SWELL_M = 0.001
"""By how much noise widens an outline."""
CORNER_ROUNDING_M = 0.003
LEAST_EDGE_SHARE = 0.3
MOST_EDGES = 5
CIRCLE_POINTS = 120
CIRCLE_BAND_M = 0.003
NARROW_FOOT_SHARE = 0.8
USUAL_DIAMETER_SLACK_M = 0.005
LEAST_SLIDE_AREA_M2 = 1.5e-4
SLIDE_GAP_M = 0.008


def angular(shape: str, outline: Array, top: float) -> Iterator[Solid]:
    """The outline as measured, and the usual size pushed into each of its corners.

    The latter find things that are partly hidden, or that touch another of their colour.
    """
    length, width, height = SHAPES[shape].size
    whole = bounding_box(outline, top, top)
    if max(whole.size) < LEAST_EDGE_SHARE * width:
        return
    sides, yaw = (whole.size[0] - OUTLINE_SWELL_M, whole.size[1] - OUTLINE_SWELL_M), whole.yaw
    if sides[0] > sides[1]:
        sides, yaw = (sides[1], sides[0]), yaw + math.pi / 2
    if plausible(shape, sides):
        tall = sum(sides) / 2 if shape == "block" else height
        yield Solid.hung(shape, whole.center, (*sides, tall), yaw)
        yield Solid.hung(shape, whole.center, (length, width, height), yaw)
    hull = cv2.convexHull(outline[:, :2].astype(np.float32))
    corners = cv2.approxPolyDP(hull, CORNER_ROUNDING_M, True)[:, 0].astype(float) @ (1, 1j)
    if len(corners) > 2 and (corners.conj() * np.roll(corners, -1)).imag.sum() < 0:
        corners = corners[::-1]
    edges = np.roll(corners, -1) - corners
    for index in np.argsort(-np.abs(edges))[:MOST_EDGES]:
        start, span = corners[index], abs(edges[index])
        if span < LEAST_EDGE_SHARE * length:
            break
        way = edges[index] / span
        for along, across, turn in dict.fromkeys([(length, width, 1), (width, length, 1j)]):
            if turn == 1j and length == width:
                continue
            for reach in (along / 2, span - along / 2):
                center = start + way * complex(reach, across / 2)
                middle = (float(center.real), float(center.imag), top)
                yield Solid.hung(
                    shape, middle, (length, width, height), float(np.angle(way * turn))
                )


def circular(outline: Array, top: float) -> Iterator[Solid]:
    """For each round shape, the best circle of its size through three points of the outline."""
    centers, radii, errors = circles(thinned(outline, CIRCLE_POINTS)[:, :2] @ (1, 1j))
    votes = np.maximum(1 - errors / CIRCLE_BAND_M, 0).sum(axis=1)
    diameters = 2 * radii + WALL_M
    for shape in (shape for shape in SHAPES.values() if shape.round):
        usual, _, height = shape.size
        fitting = (diameters > SIZE_RANGE[0] * usual) & (diameters < SIZE_RANGE[1] * usual)
        for allowed in (fitting, np.abs(diameters - usual) < USUAL_DIAMETER_SLACK_M):
            if allowed.any():
                best = np.argmax(votes * allowed)
                middle = (float(centers[best].real), float(centers[best].imag), top)
                across = float(diameters[best]) if allowed is fitting else usual
                solid = Solid.hung(shape.name, middle, (across, across, height))
                yield solid
                if allowed is fitting:
                    yield replace(solid, foot_m=NARROW_FOOT_SHARE * solid.foot_m)


def drawers(outline: Array, top: float, cloud: Cloud) -> Iterator[Solid]:
    """A cabinet, with a slide on whichever side something of its colour sticks out."""
    if not plausible("drawer", (*SHAPES["drawer"].size[:2], top - cloud.table_height_m)):
        return
    boxes = (
        Guess(replace(solid, shape="block").reaching(cloud.table_height_m))
        for solid in angular("drawer", outline, top)
    )
    for best in ranked(boxes, cloud)[:1]:
        box = refined(best.solid, cloud)[0].box
        for quarter in range(4):
            x, y = box.size[1::-1] if quarter % 2 else box.size[:2]
            turned = Box(box.center, (x, y, box.size[2]), box.yaw + quarter * math.pi / 2)
            yield from openings(Solid("drawer", turned), cloud)


def openings(drawer: Solid, cloud: Cloud) -> Iterator[Solid]:
    """The drawer, pulled out as far as its handle, its front or its side walls are seen to go."""
    depth, width, height = drawer.box.size
    x, y, z = drawer.box.local(cloud.points).T
    x, y, z = x - depth / 2, np.abs(y), z / height + 0.5
    ahead = (x > SLIDE_GAP_M) & (x < depth + USUAL_HANDLE_M) & (y < width / 2) & (z < 1)
    high, middle = ahead & (z > HANDLE_SHARE), y < HANDLE_THICKNESS_M
    for part, beyond_m in (
        (high & middle, USUAL_HANDLE_M),
        (high & ~middle, 0.0),
        (ahead & ~middle, 0.0),
    ):
        if part.mean() * cloud.area_m2 > LEAST_SLIDE_AREA_M2:
            opening_m = float(np.percentile(x[part], 98)) - beyond_m
            if opening_m > -SLIDE_GAP_M:
                yield replace(drawer, opening_m=max(opening_m, 0.0))
