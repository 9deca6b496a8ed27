"""Cuts a surface into pieces, at its steps and creases and across the necks that those leave."""

import cv2
import numpy as np
from scipy.cluster.hierarchy import DisjointSet
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

from saycan_ros.core.geometry import Array
from saycan_ros.perception.groups import components
from saycan_ros.perception.surface import Surface
from saycan_ros.perception.view import Indices, Mask

CREASE_DEG = 30.0
LEAST_CORE_M2 = 1e-4
NECK_SHARE, LEAST_LOBE_M = 0.82, 0.007
"""A neck parts two lobes if it is narrower than this share of each."""
TINT_WEIGHTS_M = (0.05, 0.05, 0.05, 0.01)
"""A change of colour as a distance, so that borders settle on the picture's edges."""


def cut(surface: Surface, tints: Array, kept: Mask) -> Indices:
    """Smooth lobes are cores, and each other node goes to the core nearest along the surface."""
    links, count = surface.links_among(kept), len(kept)
    smooth = kept & (surface.crease_deg < CREASE_DEG)
    labels = _lobes(surface, smooth)
    core = np.bincount(labels)[labels] * surface.pitch_m**2 >= LEAST_CORE_M2
    links = links[:, ~(core[links[0]] & core[links[1]])]
    costs = np.linalg.norm(surface.points[links[0]] - surface.points[links[1]], axis=1)
    costs = costs + np.abs(tints[links[0]] - tints[links[1]]) @ TINT_WEIGHTS_M
    starts, sources = np.flatnonzero(np.bincount(links[core[links]])), np.full(count, -1)
    if len(starts):
        graph = csr_matrix((costs, tuple(links)), (count, count))
        sources = dijkstra(graph, False, starts, return_predecessors=True, min_only=True)[2]
    alone = count + components(links, count)
    return np.where(core, labels, np.where(sources >= 0, labels[sources.clip(0)], alone))


def _lobes(surface: Surface, smooth: Mask) -> Indices:
    """A watershed on the distance from every edge. Where two things lie flush along part of
    their meeting, the crease stops short, and this carries it on."""
    image = np.zeros(surface.shape, np.uint8)
    image.ravel()[surface.cells[smooth]] = 1
    room = cv2.distanceTransform(image, cv2.DIST_L2, 5).ravel()[surface.cells] * surface.pitch_m
    room = room + np.linspace(0, 1e-7, len(room))  # No two are level, so every climb ends.
    links = surface.links_among(smooth)
    low, high = np.where(room[links[0]] < room[links[1]], links, links[::-1])
    best, peaks = room.copy(), np.arange(len(room))
    np.maximum.at(best, low, room[high])
    steepest = room[high] == best[low]
    peaks[low[steepest]] = high[steepest]
    while not np.array_equal(further := peaks[peaks], peaks):
        peaks = further
    passes = np.flatnonzero(peaks[low] != peaks[high])
    passes = passes[np.argsort(-room[low[passes]])]
    ends = np.sort(peaks[np.stack([low[passes], high[passes]])], axis=0)
    widest = np.sort(np.unique(ends[0] * len(room) + ends[1], return_index=True)[1])
    summits = np.unique(ends).tolist()
    lobes, widths = DisjointSet(summits), dict(zip(summits, room[summits].tolist(), strict=True))
    for a, b, neck in zip(
        *ends[:, widest].tolist(), room[low[passes[widest]]].tolist(), strict=True
    ):
        lesser, greater = sorted((widths[lobes[a]], widths[lobes[b]]))
        if neck > NECK_SHARE * lesser or lesser < LEAST_LOBE_M:
            lobes.merge(a, b)
            widths[lobes[a]] = greater
    owners = np.arange(len(room))
    owners[summits] = [lobes[summit] for summit in summits]
    return owners[peaks]
