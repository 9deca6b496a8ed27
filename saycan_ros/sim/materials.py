"""What simulated things are made of: how heavy, how slippery, and how that shows on the surface."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from saycan_ros.core.geometry import Array

OILED_FRICTION = 0.12
"""The share of its friction that a thing keeps when it is covered in oil."""


def _waves(points_m: Array, direction: tuple[float, float, float], period_m: float) -> Array:
    return np.asarray(np.sin(points_m @ direction * (2 * np.pi / period_m)))


def _grain(points_m: Array) -> Array:
    return 0.08 * _waves(points_m, (0.7, 0.1, 0.7), 0.014)


def _pimples(points_m: Array) -> Array:
    return np.asarray(0.05 * np.cos(points_m * (2 * np.pi / 0.008)).sum(axis=1))


def _knurls(points_m: Array) -> Array:
    return 0.15 * np.sign(_waves(points_m, (0.6, 0.6, 0.5), 0.008))


def smears(points_m: Array) -> Array:
    """The change in brightness on a thing that is covered in oil. Less oil shows less."""
    blots = _waves(points_m, (0.8, 0.5, 0.3), 0.023) * _waves(points_m, (-0.4, 0.7, 0.6), 0.019)
    return np.where(np.abs(blots) > 0.35, -0.26, 0.14)


@dataclass(frozen=True)
class Material:
    density: float
    """As a multiple of the usual plastic's."""
    friction: float
    pattern: Callable[[Array], Array] | None = None
    """The change in brightness at points in a part's own frame."""


PLASTIC = "plastic"
MATERIALS = {
    PLASTIC: Material(1.0, 0.8),
    "wood": Material(1.1, 0.5, _grain),
    "rubber": Material(1.8, 1.0, _pimples),
    "steel": Material(12.5, 0.3, _knurls),
}
FRICTION = MATERIALS[PLASTIC].friction
