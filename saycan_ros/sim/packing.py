"""Footprints: whether two overlap, and how several are spread over one floor."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from saycan_ros.core.geometry import Box, transform

LEAST_GAP_M = 0.001
GAPS_M = (0.04, 0.03, 0.02, 0.01, 0.004, 0.002)
"""Tried in turn. The widest leaves room for fingers."""


@dataclass(frozen=True)
class Footprint:
    box: Box
    round: bool = False

    def overlaps(self, other: "Footprint") -> bool:
        """Touching is not overlapping."""
        a, b = (self, other) if self.round else (other, self)
        if min(a.box.top, b.box.top) - max(a.box.bottom, b.box.bottom) < 1e-6:
            return False
        reach = (math.hypot(*a.box.size[:2]) + math.hypot(*b.box.size[:2])) / 2
        if math.dist(a.box.center[:2], b.box.center[:2]) > reach:
            return False
        if not a.round:
            return a.box.gap_from_above(b.box) < -1e-6
        offset = np.abs(b.box.local(a.box.center)[:2])
        if b.round:
            distance = math.hypot(*offset) - b.box.size[0] / 2
        else:
            distance = math.hypot(*np.maximum(offset - np.array(b.box.size[:2]) / 2, 0))
        return distance < a.box.size[0] / 2 - 1e-6

    def encloses(self, other: "Footprint") -> bool:
        radius = other.box.size[0] / 2 if other.round else 0.0
        points = np.array([other.box.center]) if other.round else other.box.corners()
        offsets = np.abs(self.box.local(points)[:, :2])
        room = np.array(self.box.size[:2]) / 2 - radius - LEAST_GAP_M / 2
        if self.round:
            return bool(np.linalg.norm(offsets, axis=1).max() <= room[0])
        return bool((offsets <= room).all())


def spread(floor: Footprint, loads: Sequence[Footprint]) -> list[Box] | None:
    """The loads standing on the bottom of `floor` in rows along its y, or None if too big."""
    axes = floor.box.pose[:3, :2]
    extents = [
        np.array(load.box.size[:2]) if load.round else np.ptp(load.box.corners() @ axes, axis=0)
        for load in loads
    ]
    if np.prod(extents, axis=1).sum() > math.prod(floor.box.size[:2]):
        return None
    for gap in GAPS_M:
        for per_row in range(len(loads), 0, -1):
            rows = [np.array(extents[i : i + per_row]) for i in range(0, len(loads), per_row)]
            xs = _centres([row[:, 0].max() for row in rows], gap)
            spots = [
                (x, y, 0.0)
                for x, row in zip(xs, rows, strict=True)
                for y in _centres(row[:, 1].tolist(), gap)
            ]
            boxes = [
                replace(load.box, center=(x, y, floor.box.bottom + load.box.size[2] / 2))
                for load, (x, y, _) in zip(
                    loads, transform(floor.box.pose, spots).tolist(), strict=True
                )
            ]
            placed = (replace(load, box=box) for load, box in zip(loads, boxes, strict=True))
            if all(map(floor.encloses, placed)):
                return boxes
    return None


def _centres(lengths: list[float], gap: float) -> list[float]:
    ends = np.cumsum(np.add(lengths, gap)) - gap
    return list(ends - np.array(lengths) / 2 - ends[-1] / 2)
