"""A cloud as a mesh of neighbouring pixels: smoothed, with its steps and its creases."""

from dataclasses import dataclass

import numpy as np

from saycan_ros.core.geometry import Array
from saycan_ros.perception.cloud import Cloud
from saycan_ros.perception.view import Indices, Mask

PITCH_M = 0.0025
"""Pixels are skipped until they are about this far apart."""
STEP_PITCHES = 4.0
"""Neighbours that differ in depth by more than this many pitches are not on one surface."""
LEG = 4
"""A crease is measured between the points this many pitches to each side."""
SMOOTHINGS = 2


@dataclass(frozen=True, eq=False)
class Surface:
    chosen: Indices
    """The cloud's points that are its nodes."""
    node_of: Indices
    """For each of the cloud's points, the node that stands for it."""
    shape: tuple[int, int]
    cells: Indices
    """Each node's place in a flattened image of that shape."""
    pitch_m: float
    points: Array
    links: Indices
    """(2, n): neighbours with no step between them."""
    steps: Indices
    """(2, n): the other neighbours."""
    crease_deg: Array
    """How sharply it folds inwards. Most things are convex, so they meet in such folds."""
    firm: Mask
    """False for a pixel that a sensor has left hanging between a near and a far surface."""

    @classmethod
    def of(cls, cloud: Cloud) -> "Surface":
        view, stride = cloud.view, max(1, round(PITCH_M / cloud.pixel_m))
        rows, columns = (part // stride + LEG for part in np.divmod(cloud.pixels, view.width))
        width = int(columns.max()) + LEG + 1
        cells, chosen, node_of = np.unique(
            rows * width + columns, return_index=True, return_inverse=True
        )
        grid = np.full((int(rows.max()) + LEG + 1) * width, -1)
        grid[cells] = np.arange(len(cells))
        ways = (1, width, width - 1, width + 1)
        sides = [(grid[cells - way], grid[cells + way]) for way in ways]
        pitch_m, pixels = stride * cloud.pixel_m, cloud.pixels[chosen]
        step_m = STEP_PITCHES * pitch_m
        depth = view.depth_m.ravel()[pixels]
        for _ in range(SMOOTHINGS):
            depth = _smoothed(depth, sides, cloud.tolerance_m)
        points = (view.eye + view.rays(pixels) * depth[:, None]).astype(np.float32)
        across = np.ascontiguousarray(points.T)
        creases = [_fold(across, depth, grid[cells - LEG * w], grid[cells + LEG * w]) for w in ways]
        links, steps, firm, around = [], [], np.ones(len(cells), bool), view.depth_m.ravel()
        for (_, after), way in zip(sides, (1, view.width), strict=False):
            pairs = np.stack([np.flatnonzero(after >= 0), after[after >= 0]])
            joined = np.abs(depth[pairs[0]] - depth[pairs[1]]) < step_m
            links.append(pairs.compress(joined, axis=1))
            steps.append(pairs.compress(~joined, axis=1))
            one, other = (around.take(pixels + s * way, mode="clip") - depth for s in (-1, 1))
            firm &= np.minimum(np.abs(one), np.abs(other)) < STEP_PITCHES * cloud.pixel_m
        crease_deg = np.max(creases, axis=0)
        shape = (len(grid) // width, width)
        return cls(
            chosen,
            node_of,
            shape,
            cells,
            pitch_m,
            points,
            np.hstack(links),
            np.hstack(steps),
            crease_deg,
            firm,
        )

    def links_among(self, nodes: Mask) -> Indices:
        return self.links.compress(nodes[self.links[0]] & nodes[self.links[1]], axis=1)


def _smoothed(depth: Array, sides: list[tuple[Indices, Indices]], tolerance_m: float) -> Array:
    """Neighbours count in opposite pairs, so that slopes and outlines stay where they are."""
    padded, total, count = np.append(depth, np.float32(np.inf)), depth.copy(), np.ones_like(depth)
    for before, after in sides:
        pair = padded[before] + padded[after]
        even = np.abs(pair - 2 * depth) < 2 * tolerance_m
        total += np.where(even, pair, 0)
        count += 2 * even
    return total / count


def _fold(across: Array, depth: Array, before: Indices, after: Indices) -> Array:
    inward = (before >= 0) & (after >= 0) & (2 / depth < 1 / depth[before] + 1 / depth[after])
    first, second = across - across.take(before, axis=1), across.take(after, axis=1) - across
    lengths = np.sqrt(np.square(first).sum(axis=0) * np.square(second).sum(axis=0)) + 1e-12
    cosines = ((first * second).sum(axis=0) / lengths).clip(-1, 1)
    return np.asarray(np.degrees(np.arccos(cosines)) * inward)
