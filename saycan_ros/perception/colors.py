"""Compares colours whatever the shading, and names them."""

import colorsys

import cv2
import numpy as np

from saycan_ros.core.geometry import Array
from saycan_ros.perception.view import Indices, Mask

HUE_ENDS_DEG = (
    (14, "red"), (42, "orange"), (72, "yellow"), (162, "green"), (200, "cyan"), (255, "blue"),
    (305, "purple"), (345, "pink"), (361, "red"),
)  # fmt: skip
BLACK_BELOW_VALUE = 0.18
LIGHT_ABOVE_VALUE = 0.56
"""Parts white from gray, and orange from brown."""
NEUTRAL_BELOW_SATURATION = 0.25
PALE_BELOW_SATURATION = 0.45
LIT_PERCENTILE = 75

DARK_LEVELS = 20.0
"""Added to each channel, so that noise does not give black a hue."""
SAME_CHROMA = 0.075
SAME_LOG_BRIGHTNESS = 0.6
PLAIN_SHARE = 0.8
"""A surface with this much of one paint has no other."""
HUES, GRAYS = 12, 3
VIVID_RANGE = (0.15, 0.35)
"""Between these saturations, a pixel counts partly as a gray and partly as a hue."""
DARK_RANGE = (50, 130)
VOTERS = 150
VIVID_SPREAD, LEAST_VIVID_SHARE = 0.12, 0.35
"""A thing with this much strong colour is called by it, and not by its glare or its shadows."""


def tints(rgb: Array) -> Array:
    """(n, 4): each channel's share of the total, and the total's logarithm."""
    lifted = rgb + DARK_LEVELS
    total = (lifted @ np.ones(3))[:, None]
    return np.hstack([lifted / total, np.log(total)])


def alike(tints: Array, tint: Array) -> Mask:
    """Which could be the same paint as `tint`, on a face that is lit differently."""
    change = tints - tint
    chroma = np.square(change) @ (1.0, 1.0, 1.0, 0.0)
    return np.asarray((chroma < SAME_CHROMA**2) & (np.abs(change[..., 3]) < SAME_LOG_BRIGHTNESS))


def color_name(rgb: Array) -> str:
    """The name of a surface's colour, judged on its better lit pixels."""
    brightness = rgb.sum(axis=1)
    lit = np.median(rgb[brightness >= np.percentile(brightness, LIT_PERCENTILE)], axis=0)
    hue, saturation, value = colorsys.rgb_to_hsv(*(lit / 255))
    if value < BLACK_BELOW_VALUE:
        return "black"
    if saturation < NEUTRAL_BELOW_SATURATION:
        return "white" if value > LIGHT_ABOVE_VALUE else "gray"
    name = next(name for end, name in HUE_ENDS_DEG if 360 * hue < end)
    if name == "orange" and value < LIGHT_ABOVE_VALUE:
        return "brown"
    return "pink" if name == "red" and saturation < PALE_BELOW_SATURATION else name


def main_color_name(rgb: Array) -> str:
    """For a printed surface: the name of the paint that covers most of it."""
    rgb = rgb[:: max(1, len(rgb) // VOTERS)]
    shades = tints(rgb)
    vivid = np.ptp(shades[:, :3], axis=1) > VIVID_SPREAD
    if vivid.mean() > LEAST_VIVID_SHARE:
        rgb, shades = rgb[vivid], shades[vivid]
    agreeing = alike(shades[None], shades[:, None])
    return color_name(rgb[agreeing[agreeing.sum(axis=1).argmax()]])


def palettes(rgb: Array, labels: Indices) -> Array:
    """For each label, its share of each hue, light and dark, and of black, gray and white."""
    hue, saturation, value = cv2.cvtColor(rgb[None].astype(np.float32), cv2.COLOR_RGB2HSV)[0].T
    vivid = np.interp(saturation * value / (value + 2 * DARK_LEVELS), VIVID_RANGE, (0, 1))
    lit = np.interp(value, DARK_RANGE, (0, 1))
    bins, count = 2 * HUES + GRAYS, int(labels.max()) + 1
    totals = np.zeros(count * bins)
    for place, weight, first, span in (
        (hue * (HUES / 360), vivid * lit, 0, HUES),
        (hue * (HUES / 360), vivid * (1 - lit), HUES, HUES),
        (np.interp(value, (40, 200), (0, GRAYS - 1)), 1 - vivid, 2 * HUES, GRAYS),
    ):
        lower = place.astype(np.intp)
        for index, share in ((lower, 1 - place + lower), (lower + 1, place - lower)):
            totals += np.bincount(
                labels * bins + first + index % span, weight * share, count * bins
            )
    table = totals.reshape(count, bins)
    return np.asarray(table / table.sum(axis=1, keepdims=True))


def palette(rgb: Array) -> Array:
    rgb = rgb[:: max(1, len(rgb) // (4 * VOTERS))]
    return np.asarray(palettes(rgb, np.zeros(len(rgb), np.intp))[0])


def likeness(first: Array, second: Array, in_any_light: bool = False) -> float:
    """The share that two palettes have in common."""
    if in_any_light:
        first, second = (
            np.append(p[:HUES] + p[HUES:-GRAYS], p[-GRAYS:].sum()) for p in (first, second)
        )
    return float(np.minimum(first, second).sum())
