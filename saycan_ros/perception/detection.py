"""Explains a cloud from the top down: fit the highest thing, take its points away, repeat."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from saycan_ros.core.geometry import Array
from saycan_ros.perception import guesses
from saycan_ros.perception.cloud import Cloud, patches
from saycan_ros.perception.colors import alike, color_name
from saycan_ros.perception.fitting import Guess, best_fit, on_surface
from saycan_ros.perception.solids import Solid
from saycan_ros.perception.view import Mask

MOST_ROUNDS = 200
MOST_FAILURES = 30
REACH_M = 0.42
"""No two points of a known shape are farther apart."""
LEAST_OUTLINE_POINTS = 6
LEAST_AREA_M2 = 8e-5
OUTLINE_CELL_PIXELS = 3
STACK_GAP_M = 0.008
GIVE_UP_MARGIN_M = 0.012
JOIN_M = 0.016
MOST_JOINED_SHARE = 0.06


@dataclass(frozen=True, eq=False)
class Sighting:
    solid: Solid
    color: str
    tint: Array

    @classmethod
    def of(cls, solid: Solid, surface: Cloud) -> "Sighting":
        return cls(solid, color_name(surface.rgb), surface.tint)


def detect(cloud: Cloud, known: Sequence[Sighting]) -> tuple[list[Sighting], Cloud]:
    """The things in the cloud, and the points that belong to none of them."""
    found: list[tuple[Solid, Cloud]] = []
    rest, untried, failures = cloud, np.ones(len(cloud), bool), 0
    for _ in range(MOST_ROUNDS):
        if not untried.any() or failures >= MOST_FAILURES:
            break
        seed = int(np.argmax(np.where(untried, rest.points[:, 2], -np.inf)))
        peak = rest.points[seed]
        distances = np.hypot(rest.points[:, 0] - peak[0], rest.points[:, 1] - peak[1])
        similar = alike(rest.tints, rest.tints[seed]) & (distances < REACH_M)
        crown = similar & untried & (rest.points[:, 2] > peak[2] - 3 * cloud.tolerance_m)
        labels = patches(rest.points[crown], OUTLINE_CELL_PIXELS * cloud.pixel_m)
        patch = crown.copy()
        patch[crown] = labels == labels[np.count_nonzero(crown[:seed])]
        if patch.sum() < LEAST_OUTLINE_POINTS or rest[similar].area_m2 < LEAST_AREA_M2:
            untried &= ~patch
            continue
        paint, top = rest[similar], _top(rest.points[patch], cloud, [s for s, _ in found])
        solid = best_fit(_guesses(paint, rest.points[patch], top, known), paint)
        if solid is None:
            failures += 1
            column = guesses.bounding_box(rest.points[patch], cloud.table_height_m, peak[2])
            untried &= ~(similar & column.contains(rest.points, GIVE_UP_MARGIN_M))
            continue
        taken = similar.copy()
        taken[similar] = on_surface(solid, paint, paint.points)
        found.append((solid, rest[taken]))
        rest, untried = rest[~taken], untried[~taken]
    return _standing_alone(found, cloud, rest)


def _top(patch: Array, cloud: Cloud, above: list[Solid]) -> float:
    """The patch's height, or the bottom of the thing that hides its top."""
    heights = patch[:, 2]
    top = float(np.median(heights[heights > np.percentile(heights, 95) - cloud.tolerance_m]))
    for box in (solid.box for solid in above):
        if 0 < box.bottom - top < STACK_GAP_M and box.contains(patch, 2 * STACK_GAP_M).mean() > 0.9:
            return box.bottom
    return top


def _guesses(paint: Cloud, patch: Array, top: float, known: Sequence[Sighting]) -> Iterator[Guess]:
    tint = paint.tint
    for earlier in known:
        if alike(earlier.tint, tint) and earlier.solid.outline.contains(patch, STACK_GAP_M).any():
            if abs(earlier.solid.box.top - top) < STACK_GAP_M or earlier.solid.shape == "drawer":
                yield Guess(earlier.solid, known=True)
            if earlier.solid.shape == "drawer":
                yield from (Guess(s, known=True) for s in guesses.openings(earlier.solid, paint))
    flat = patch[patch[:, 2] > top - 0.7 * paint.tolerance_m]
    rim = patch[patch[:, 2] > top - 2 * paint.tolerance_m]
    if len(rim) >= LEAST_OUTLINE_POINTS:
        yield from map(Guess, guesses.angular("block", rim, top))
        yield from map(Guess, guesses.angular("tray", rim, top))
        yield from map(Guess, guesses.circular(rim, top))
    if len(flat) >= LEAST_OUTLINE_POINTS:
        yield from map(Guess, guesses.drawers(flat, top, paint))


def _standing_alone(
    found: list[tuple[Solid, Cloud]], cloud: Cloud, rest: Cloud
) -> tuple[list[Sighting], Cloud]:
    """Give up any thing whose paint carries on past it: it is a corner of something larger."""
    unclaimed = rest.pixels
    while True:
        rest = cloud[np.isin(cloud.pixels, unclaimed)]
        for solid, _ in found:
            rest = rest[~fringe(solid, rest)]
        joined = [_joined(solid, surface, rest) for solid, surface in found]
        if not any(joined):
            return [Sighting.of(*pair) for pair in found], rest
        lost = [pair[1].pixels for pair, gone in zip(found, joined, strict=True) if gone]
        found = [pair for pair, gone in zip(found, joined, strict=True) if not gone]
        unclaimed = np.concatenate([unclaimed, *lost])


def fringe(solid: Solid, cloud: Cloud) -> Mask:
    """The points that noise, or an edge's mixed colour, kept from being claimed."""
    reach_m = 2 * cloud.tolerance_m
    return solid.distances(cloud.points, cloud.view.eye, reach_m) < reach_m


def _joined(solid: Solid, surface: Cloud, rest: Cloud) -> bool:
    near = solid.distances(rest.points, rest.view.eye, JOIN_M) < JOIN_M
    return bool((near & alike(rest.tints, surface.tint)).sum() > MOST_JOINED_SHARE * len(surface))
