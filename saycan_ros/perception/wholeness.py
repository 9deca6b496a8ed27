"""Tells a known shape from a part of something larger that happens to fit one."""

import math
from collections.abc import Sequence

import numpy as np

from saycan_ros.perception.cloud import Cloud
from saycan_ros.perception.colors import alike
from saycan_ros.perception.segments import NO_OBJECT, Segments
from saycan_ros.perception.sighting import Sighting, fringe
from saycan_ros.perception.solids import Solid

MOST_OVERLAP_M = 0.008
JOIN_M = 0.016
HANDLE_M, MOST_HANDLE_SHARE = 0.03, 0.03
MOST_JOINED_SHARE, MOST_CONTINUED_SHARE, MOST_EMBEDDED_SHARE = 0.06, 0.25, 0.15


def standing_alone(
    found: list[tuple[Solid, Cloud]],
    cloud: Cloud,
    rest: Cloud,
    segments: Segments,
    known: Sequence[Sighting],
) -> tuple[list[Sighting], Cloud]:
    """Give up any thing whose paint or surface carries on past it: it is part of a larger one."""
    unclaimed, strange = rest.pixels, rest
    while True:
        rest = cloud[np.isin(cloud.pixels, unclaimed)]
        rest = rest.without([rest[fringe(solid, rest)] for solid, _ in found])
        joined = [
            _joined(solid, surface, rest)
            or _embedded(solid, surface, strange)
            or _has_handle(solid, surface, rest, known)
            or (solid.shape in ("block", "cup") and _continued(surface, rest, segments))
            or any(_merged(solid, other) for other, _ in found)
            for solid, surface in found
        ]
        if not any(joined):
            return [Sighting.of(*pair) for pair in found], rest
        lost = [pair[1].pixels for pair, gone in zip(found, joined, strict=True) if gone]
        found = [pair for pair, gone in zip(found, joined, strict=True) if not gone]
        unclaimed = np.concatenate([unclaimed, *lost])


def _merged(first: Solid, second: Solid) -> bool:
    """Two blocks in the same space are one larger thing, and so are two walls in line."""
    a, b = first.box, second.box
    if first is not second and first.round and second.round:
        return (
            math.dist(a.center[:2], b.center[:2]) + abs(a.size[0] - b.size[0]) / 2 < MOST_OVERLAP_M
        )
    if {first.shape, second.shape} == {"block", "cup"}:  # A jar, and its lid.
        lid, jar = (a, b) if first.shape == "block" else (b, a)
        sunk = lid.bottom + MOST_OVERLAP_M < jar.top < lid.top - MOST_OVERLAP_M
        return sunk and math.dist(a.center[:2], b.center[:2]) < jar.size[0] / 4
    if first is second or not first.shape == second.shape == "block":
        return False
    if math.dist(a.center, b.center) > a.size[0] + b.size[0]:
        return False
    depth_m = min(min(a.top, b.top) - max(a.bottom, b.bottom), -a.gap_from_above(b))
    return depth_m > MOST_OVERLAP_M


def _embedded(solid: Solid, surface: Cloud, strange: Cloud) -> bool:
    """A jar's lid passes for a block's top, but where the sides should be there is the jar."""
    if solid.shape != "block":
        return False
    heights = strange.points[fringe(solid, strange), 2]
    beside = (heights > solid.box.bottom + 2 * strange.tolerance_m) & (heights < solid.box.top)
    own = surface.points[:, 2] < solid.box.top - 2 * strange.tolerance_m
    return bool(beside.sum() > max(own.sum(), MOST_EMBEDDED_SHARE * len(surface)))


def _continued(surface: Cloud, rest: Cloud, segments: Segments) -> bool:
    least = MOST_CONTINUED_SHARE * len(surface)
    if len(rest) <= least:
        return False
    label = np.bincount(segments.of(surface)).argmax()
    return bool(label != NO_OBJECT and (segments.of(rest) == label).sum() > least)


def _has_handle(solid: Solid, surface: Cloud, rest: Cloud, known: Sequence[Sighting]) -> bool:
    """What has once passed for a plain cup stays one, so that it keeps its name."""
    if solid.shape != "cup" or any(
        s.solid.shape == "cup" and alike(s.tint, surface.tint) for s in known
    ):
        return False
    return _joined(solid, surface, rest, HANDLE_M, MOST_HANDLE_SHARE)


def _joined(
    solid: Solid,
    surface: Cloud,
    rest: Cloud,
    reach_m: float = JOIN_M,
    share: float = MOST_JOINED_SHARE,
) -> bool:
    near = solid.distances(rest.points, rest.view.eye, reach_m) < reach_m
    return bool((near & alike(rest.tints, surface.tint)).sum() > share * len(surface))
