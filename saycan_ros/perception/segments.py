"""Divides a cloud into objects of any kind: cut at every step and crease, then join the pieces."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from saycan_ros.perception.cloud import Cloud
from saycan_ros.perception.colors import alike, palettes, tints
from saycan_ros.perception.cutting import cut
from saycan_ros.perception.ground import table_colored
from saycan_ros.perception.groups import components, grouped
from saycan_ros.perception.joining import Seam, joined, piece_of
from saycan_ros.perception.surface import Surface
from saycan_ros.perception.view import Indices, Mask

NO_OBJECT = 0
"""The label of specks, and of table that noise has raised."""
LEAST_NODES = 6
STEP_DEG = 70.0
"""A step in depth counts as a crease of this much."""
SIDE_LINKS = 2
"""Colours are compared this far to each side of a seam, since depth misplaces edges."""
CLIFF_M, HIGHEST_SMEAR_M = 0.012, 0.08
EDGE_PIXELS, EDGE_LEVELS, EDGED_SHARE = 3, 12, 0.55


@dataclass(frozen=True, eq=False)
class Segments:
    """Worked out when first asked for, since a table of known shapes needs none of it."""

    cloud: Cloud

    @cached_property
    def surface(self) -> Surface:
        return Surface.of(self.cloud)

    @cached_property
    def of_nodes(self) -> Indices:
        surface, cloud = self.surface, self.cloud
        kept = ~_skirts(surface, cloud)
        labels = cut(surface, cloud.tints[surface.chosen], kept)
        kept &= np.bincount(labels, kept)[labels] >= LEAST_NODES
        if not kept.any():
            return np.zeros(len(kept), np.intp)
        labels[kept] = own = np.unique(labels[kept], return_inverse=True)[1]
        colors, points = palettes(cloud.rgb[surface.chosen[kept]], own), surface.points[kept]
        pieces = [
            piece_of(points[nodes], colors[label], surface.pitch_m, cloud.table_height_m)
            for label, nodes in enumerate(grouped(own))
        ]
        seams = _seams(surface, cloud, kept, labels)
        labels[kept], labels[~kept] = 1 + joined(pieces, seams)[own], NO_OBJECT
        return labels

    @cached_property
    def _of_pixels(self) -> Indices:
        image = np.zeros(self.cloud.view.depth_m.size, np.intp)
        image[self.cloud.pixels] = self.of_nodes[self.surface.node_of]
        return image

    def of(self, part: Cloud) -> Indices:
        """The segment of each point in a part of the cloud."""
        return self._of_pixels[part.pixels]

    def touching(self, labels: Indices) -> Indices:
        """Those segments, and all that they are joined to without a gap."""
        count, ends = self.of_nodes.max() + 1, self.of_nodes[self.surface.links]
        groups = components(ends[:, (ends[0] != ends[1]) & (ends != NO_OBJECT).all(axis=0)], count)
        return np.flatnonzero(np.isin(groups, groups[labels]))


def _skirts(surface: Surface, cloud: Cloud) -> Mask:
    """Patches of the table's colour that have no edge round them, in colour or in depth."""
    view, pixels = cloud.view, cloud.pixels[surface.chosen]
    heights = surface.points[:, 2] - cloud.table_height_m
    plain = heights < HIGHEST_SMEAR_M
    plain[plain] = table_colored(view, pixels[plain], cloud.table_height_m, cloud.tolerance_m)
    patches = components(surface.links_among(plain), len(plain))
    raised, color = cloud.mask.ravel(), view.color.reshape(-1, 3)
    border, edged = np.zeros((2, len(plain)))
    for way in (1, -1, view.width, -view.width):
        beside = (pixels[plain] + EDGE_PIXELS * way).clip(0, len(color) - 1)
        step = np.abs(color[beside].astype(int) - color[pixels[plain]]).sum(axis=1) / 3
        border[plain] += ~raised[beside]
        drop_m = surface.points[plain, 2] - view.points(beside)[:, 2]
        cliff = (drop_m > CLIFF_M) & (drop_m < HIGHEST_SMEAR_M)
        edged[plain] += ~raised[beside] & ((step > EDGE_LEVELS) | cliff)
    blends = np.bincount(patches, edged) < EDGED_SHARE * np.bincount(patches, border)
    return np.asarray(plain & blends[patches])


def _seams(
    surface: Surface, cloud: Cloud, kept: Mask, labels: Indices
) -> dict[tuple[int, int], Seam]:
    links = np.hstack([surface.links, surface.steps])
    crossing = np.flatnonzero(
        (labels[links[0]] != labels[links[1]]) & kept[links[0]] & kept[links[1]]
    )
    links, stepped = links[:, crossing], crossing >= surface.links.shape[1]
    count, (low, high) = labels.max() + 1, np.sort(labels[links], axis=0)
    pairs, which = np.unique(low * count + high, return_inverse=True)
    lengths = np.bincount(which)
    creases = (
        np.bincount(which, np.where(stepped, STEP_DEG, surface.crease_deg[links].max(axis=0)))
        / lengths
    )
    ends, color = cloud.pixels[surface.chosen[links]], cloud.view.color.reshape(-1, 3)
    sides = color.take(ends + SIDE_LINKS * (ends - ends[::-1]), axis=0, mode="clip").astype(float)
    blends = np.bincount(which, alike(tints(sides[0]), tints(sides[1]))) / lengths
    table = np.column_stack([lengths * surface.pitch_m, creases, blends]).tolist()
    return {divmod(int(p), int(count)): Seam(*row) for p, row in zip(pairs, table, strict=True)}
