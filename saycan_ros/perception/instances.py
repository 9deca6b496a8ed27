"""Sorts what no known shape explains into objects, and what is no object: strays and intruders."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from saycan_ros.core.geometry import Array, Box
from saycan_ros.perception.cloud import Cloud, thinned
from saycan_ros.perception.colors import PLAIN_SHARE, alike, palette
from saycan_ros.perception.footprints import beyond
from saycan_ros.perception.form import Form
from saycan_ros.perception.groups import grouped
from saycan_ros.perception.segments import NO_OBJECT, Segments
from saycan_ros.perception.table import table_outline
from saycan_ros.perception.view import Indices, Mask

LEAST_AREA_M2, LEAST_POINTS = 6e-4, 20
LEAST_HEIGHT_TOLERANCES, LEAST_HEIGHT_M = 1.1, 0.008
LEAST_INNER_SHARE = 0.3
"""A sliver that is nearly all edge is a sensor's doing."""
LONGEST_M = 0.6
EDGE_M, EDGE_PIXELS = 0.015, 3
OVERHANG_M, MOST_OFF_TABLE_SHARE = 0.04, 0.6
REACHES_OUT_M = 0.2
"""Whatever goes this far past the table's edge is not just standing on it."""
AIR_M, AIRY_SHARE = 0.015, 0.85
PROBES = 60


@dataclass(frozen=True, eq=False)
class Instance:
    label: int
    cloud: Cloud
    points: Array
    """Smoothed, and without stray pixels."""

    @cached_property
    def palette(self) -> Array:
        return palette(self.cloud.rgb)

    @property
    def plain(self) -> bool:
        """Of one paint, as the known shapes are."""
        return bool(alike(self.cloud.tints, self.cloud.tint).mean() > PLAIN_SHARE)

    @cached_property
    def form(self) -> Form:
        return Form.of(self.points, self.cloud.view, self.cloud.tolerance_m)

    @cached_property
    def at_border(self) -> Mask:
        """Which of its cloud's points are at the picture's edge, past which it may go on."""
        view = self.cloud.view
        rows, columns = np.divmod(self.cloud.pixels, view.width)
        gaps = [rows, columns, len(view.depth_m) - 1 - rows, view.width - 1 - columns]
        return np.asarray(np.min(gaps, axis=0) < EDGE_PIXELS)


def has_room_for_an_object(part: Cloud) -> bool:
    return len(part) >= LEAST_POINTS and part.area_m2 >= LEAST_AREA_M2


def instances(segments: Segments, part: Cloud) -> Iterator[Instance]:
    """What each segment has in a part of the cloud, where that is enough for an object."""
    if not has_room_for_an_object(part):
        return
    surface, least_m = segments.surface, LEAST_HEIGHT_TOLERANCES * part.tolerance_m
    nodes = surface.node_of[np.searchsorted(segments.cloud.pixels, part.pixels)]
    inner = np.bincount(surface.links.ravel(), minlength=len(surface.firm)) == 4
    for label, own in enumerate(grouped(segments.of(part))):
        if label != NO_OBJECT and has_room_for_an_object(cloud := part[own]):
            mine = np.flatnonzero(np.bincount(nodes[own]))
            points = surface.points[mine[surface.firm[mine]]]
            heights = points[:, 2] - part.table_height_m
            tall = np.count_nonzero(heights > max(least_m, LEAST_HEIGHT_M)) >= LEAST_POINTS / 2
            if tall and inner[mine].mean() > LEAST_INNER_SHARE:
                yield Instance(label, cloud, points)


def sort_out(found: list[Instance], region: Box) -> tuple[list[Instance], Indices]:
    """The objects that stand on the table, and the labels of whatever reaches in from outside."""
    objects, outsiders = [], []
    if found:
        whole = found[0].cloud
        outline = table_outline(whole.view, whole.table_height_m, whole.tolerance_m)
    for instance in found:
        points = thinned(instance.points, 10 * PROBES)
        past_m = beyond(outline, points)
        cut = instance.cloud.points[instance.at_border]
        if (
            not region.contains(instance.points, -EDGE_M).all()
            or past_m.max() > REACHES_OUT_M
            or (past_m > OVERHANG_M).mean() > MOST_OFF_TABLE_SHARE
            or (len(cut) and _in_the_air(cut, instance.cloud))
        ):
            outsiders.append(instance.label)
        elif np.ptp(points, axis=0).max() < LONGEST_M and not _in_the_air(points, instance.cloud):
            objects.append(instance)
    return objects, np.array(outsiders, np.intp)


def _in_the_air(points: Array, cloud: Cloud) -> bool:
    """Whether the camera sees right through some level between the points and the table."""
    levels = np.arange(points[:, 2].min() - AIR_M, cloud.table_height_m + AIR_M, -AIR_M)
    probes = np.repeat(thinned(points, PROBES)[None], len(levels), axis=0)
    probes[..., 2] = levels[:, None]
    clearance = cloud.view.clearance(probes.reshape(-1, 3)).reshape(probes.shape[:2])
    free, judged = (clearance > cloud.tolerance_m).sum(axis=1), np.isfinite(clearance).sum(axis=1)
    return bool(((free > AIRY_SHARE * judged) & (judged > probes.shape[1] / 4)).any())
