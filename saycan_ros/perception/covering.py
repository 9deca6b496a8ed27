"""A few upright boxes that hold a set of points, and little else."""

import itertools
import math
from dataclasses import replace

import numpy as np

from saycan_ros.core.geometry import Array, Box
from saycan_ros.perception.footprints import bounding_box
from saycan_ros.perception.groups import grouped, patches
from saycan_ros.perception.view import Indices

MOST_BOXES = 60
CELL_M = 0.01
MARGIN_M = 0.002
LEAST_SAVING_M3, LEAST_SAVING_SHARE = 4e-5, 0.15
"""A box is cut up if that frees this much space."""
HEADINGS, SLICES = 8, 12
_CUTS = np.array(list(itertools.combinations(range(1, SLICES + 1), 2))).T
"""Every way to cut the slices into three runs, of which the last may be empty."""


def cover(points: Array, bottom: float, most: int = MOST_BOXES) -> tuple[Box, ...]:
    """At most `most` boxes that hold all the points and reach down to `bottom`."""
    if not len(points):
        return ()
    cell_m = CELL_M
    while (labels := patches(points, cell_m)).max() >= most:
        cell_m *= 1.5
    waiting = [_boxed(points[own], bottom) for own in grouped(labels)]
    boxes: list[Box] = []
    while waiting:
        group, box = waiting.pop(0)
        volume_m3, room = math.prod(box.size), most - len(boxes) - len(waiting)
        least_m3 = volume_m3 - max(LEAST_SAVING_M3, LEAST_SAVING_SHARE * volume_m3)
        if least_m3 > 0 and room > 1:
            runs = grouped(_tightest_runs(group, box, min(room, 3)))
            parts = [_boxed(group[own], bottom) for own in runs if len(own)]
            if sum(math.prod(part.size) for _, part in parts) < least_m3:
                waiting += parts
                continue
        boxes.append(box)
    return tuple(boxes)


def _boxed(points: Array, bottom: float) -> tuple[Array, Box]:
    box = bounding_box(points, bottom, float(points[:, 2].max()) + MARGIN_M)
    x, y, z = box.size
    return points, replace(box, size=(x + 2 * MARGIN_M, y + 2 * MARGIN_M, z))


def _tightest_runs(points: Array, box: Box, most: int) -> Indices:
    """Which part each point is in, after the one or two parallel cuts that free the most space.

    One cut is not enough: neither half of a cross or of a U has a tighter box than the whole.
    """
    turns = np.exp(-1j * (box.yaw + np.arange(HEADINGS) * math.pi / HEADINGS))
    turned = turns[:, None] * (points[:, :2] @ (1, 1j))
    starts, pitches_m = turned.real.min(axis=1), np.ptp(turned.real, axis=1) / SLICES + 1e-9
    slices = ((turned.real - starts[:, None]) / pitches_m[:, None]).astype(np.intp)
    cells = (slices + SLICES * np.arange(HEADINGS)[:, None]).ravel()
    # How far each slice reaches to the left, to the right and upwards.
    reaches = np.full((3, HEADINGS * SLICES), -np.inf)
    heights = np.tile(points[:, 2] - box.bottom, HEADINGS)
    for reach, values in zip(reaches, (turned.imag, -turned.imag, heights), strict=True):
        np.maximum.at(reach, cells, values.ravel())
    # The same for the run from any slice up to any other, and so each run's volume.
    counts = np.arange(SLICES) - np.arange(SLICES + 1)[:, None] + 1
    runs = np.where(counts > 0, reaches.reshape(3, HEADINGS, 1, SLICES), -np.inf)
    left, right, up = np.maximum.accumulate(runs, axis=3)
    volumes = (left + right).clip(0) * up.clip(0) * counts.clip(0) * pitches_m[:, None, None]
    first, second = _CUTS[:, (_CUTS[1] == SLICES) | (most > 2)]
    totals = volumes[:, 0, first - 1] + volumes[:, first, second - 1] + volumes[:, second, -1]
    totals += LEAST_SAVING_M3 / 2 * (second < SLICES)
    heading, best = np.unravel_index(totals.argmin(), totals.shape)
    return np.asarray(np.searchsorted((first[best], second[best]), slices[heading], "right"))
