"""Tells the table by its colour, where depth is too coarse to."""

import numpy as np

from saycan_ros.perception.colors import tints
from saycan_ros.perception.view import Indices, Mask, View

SAMPLES, NEIGHBOURS = 900, 35
TILE_PIXELS = 40
SAME_CHROMA = 0.035
LOG_BRIGHTNESS_RANGE = (-0.5, 0.25)
"""Things cast shadows on it."""


def table_colored(view: View, pixels: Indices, height_m: float, within_m: float) -> Mask:
    """Which pixels have the usual colour of the table near them."""
    samples = np.random.default_rng(0).integers(view.depth_m.size, size=SAMPLES)
    samples = samples[np.abs(view.points(samples)[:, 2] - height_m) < within_m]
    if len(samples) <= NEIGHBOURS:
        return np.zeros(len(pixels), bool)
    rows, columns = np.divmod(pixels, view.width)
    tiles, which = np.unique(rows // TILE_PIXELS * view.width + columns // TILE_PIXELS, False, True)
    middles = ((np.column_stack(np.divmod(tiles, view.width)) + 0.5) * TILE_PIXELS) @ (1, 1j)
    apart = np.abs(middles[:, None] - np.column_stack(np.divmod(samples, view.width)) @ (1, 1j))
    table = tints(view.color[np.divmod(samples, view.width)].astype(float))
    usual = np.median(table[apart.argpartition(NEIGHBOURS)[:, :NEIGHBOURS]], axis=1)
    change = tints(view.color[rows, columns].astype(float)) - usual[which]
    lit = (change[:, 3] > LOG_BRIGHTNESS_RANGE[0]) & (change[:, 3] < LOG_BRIGHTNESS_RANGE[1])
    return np.asarray(lit & (np.square(change) @ (1.0, 1.0, 1.0, 0.0) < SAME_CHROMA**2))
