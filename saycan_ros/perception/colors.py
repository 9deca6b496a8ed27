"""Compares colours whatever the shading, and names them."""

import colorsys

import numpy as np

from saycan_ros.core.geometry import Array
from saycan_ros.perception.view import Mask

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
