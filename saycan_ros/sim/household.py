"""Household objects, made of simple solids. Perception knows none of their shapes."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.spatial.transform import Rotation

from saycan_ros.core.geometry import Array, Vec3, vec3

BOX, CYLINDER, ELLIPSOID = "box", "cylinder", "ellipsoid"
LYING = (0.0, 90.0, 0.0)


@dataclass(frozen=True)
class Part:
    kind: str
    size: Vec3
    """Its full extents. A cylinder's axis is its z."""
    at: Vec3
    turn_deg: Vec3 = (0.0, 0.0, 0.0)
    dark: bool = False
    """Black plastic, whatever the object's colour."""

    @property
    def rotation(self) -> Rotation:
        return Rotation.from_euler("xyz", self.turn_deg, degrees=True)

    def reach(self, directions: Array) -> Array:
        """How far it extends along each unit vector."""
        local = np.abs(directions @ self.rotation.as_matrix()) * self.size / 2
        beyond = {
            BOX: local.sum(axis=1),
            CYLINDER: np.hypot(local[:, 0], local[:, 1]) + local[:, 2],
            ELLIPSOID: np.linalg.norm(local, axis=1),
        }
        return np.asarray(directions @ self.at + beyond[self.kind])


@dataclass(frozen=True)
class Ware:
    mass_kg: float
    parts: tuple[Part, ...]
    printed: bool = False
    flat_top: bool = False

    def span(self, axes: Array) -> Array:
        """(2, n): where it starts and ends along each unit vector."""
        return np.array(
            [s * np.max([part.reach(s * axes) for part in self.parts], axis=0) for s in (-1, 1)]
        )

    @cached_property
    def size(self) -> Vec3:
        return vec3(np.ptp(self.span(np.eye(3)), axis=0))

    def sized(self, size: Vec3) -> "Ware":
        """Scaled evenly to that outline, and with its origin in the middle of it."""
        scale, middle = size[0] / self.size[0], self.span(np.eye(3)).mean(axis=0)
        parts = (
            replace(p, size=vec3(np.multiply(p.size, scale)), at=vec3((p.at - middle) * scale))
            for p in self.parts
        )
        return replace(self, parts=tuple(parts))


def _upright(across_m: float, low_m: float, high_m: float, dark: bool = False) -> Part:
    size = (across_m, across_m, high_m - low_m)
    return Part(CYLINDER, size, (0, 0, (low_m + high_m) / 2), dark=dark)


def _ring(across_m: float, wall_m: float, height_m: float, count: int = 20) -> list[Part]:
    size, radius = (wall_m, across_m * math.tan(math.pi / count), height_m), (across_m - wall_m) / 2
    return [
        Part(
            BOX,
            size,
            (radius * math.cos(a), radius * math.sin(a), height_m / 2),
            (0, 0, math.degrees(a)),
        )
        for a in np.linspace(0, math.tau, count, endpoint=False).tolist()
    ]


def _arc(radius_m: float, thick_m: float, degrees: range) -> list[Part]:
    """A bent rod, lying on the table."""
    size = (thick_m, thick_m, math.radians(degrees.step) * (radius_m + thick_m / 2))
    return [
        Part(CYLINDER, size, (radius_m * math.sin(a), -radius_m * math.cos(a), 0), (0, 90, d))
        for d, a in zip(degrees, map(math.radians, degrees), strict=True)
    ]


# fmt: off
HOUSEHOLD = {
    "can": Ware(0.3, (_upright(0.062, 0, 0.1),), printed=True, flat_top=True),
    "carton": Ware(0.15, (Part(BOX, (0.1, 0.042, 0.13), (0, 0, 0)),), printed=True),
    "bottle": Ware(0.25, (
        _upright(0.056, 0, 0.11), Part(ELLIPSOID, (0.056, 0.056, 0.05), (0, 0, 0.11)),
        _upright(0.026, 0.13, 0.16, dark=True)), printed=True),
    "mug": Ware(0.25, (
        _upright(0.08, 0, 0.006), *_ring(0.082, 0.006, 0.095),
        *(Part(BOX, (0.03, 0.012, 0.008), (0.054, 0, z)) for z in (0.025, 0.075)),
        Part(BOX, (0.008, 0.012, 0.058), (0.067, 0, 0.05)))),
    "apple": Ware(0.15, (Part(ELLIPSOID, (0.064, 0.064, 0.056), (0, 0, 0)),)),
    "marker": Ware(0.02, (
        Part(CYLINDER, (0.019, 0.019, 0.1), (0, 0, 0), LYING),
        Part(BOX, (0.035, 0.019, 0.019), (0.065, 0, 0), dark=True)), printed=True),
    "book": Ware(0.3, (Part(BOX, (0.17, 0.12, 0.03), (0, 0, 0)),), printed=True, flat_top=True),
    "banana": Ware(0.12, tuple(_arc(0.11, 0.034, range(-36, 37, 18)))),
    "hammer": Ware(0.3, (
        Part(CYLINDER, (0.024, 0.024, 0.17), (0, 0, 0), LYING),
        Part(BOX, (0.028, 0.085, 0.026), (0.095, 0, 0), dark=True))),
    "drill": Ware(0.6, (
        Part(BOX, (0.08, 0.06, 0.03), (0, 0, 0.015)),
        Part(BOX, (0.036, 0.03, 0.085), (-0.008, 0, 0.07), dark=True),
        Part(CYLINDER, (0.046, 0.046, 0.11), (0, 0, 0.13), LYING),
        Part(CYLINDER, (0.026, 0.026, 0.03), (0.07, 0, 0.13), LYING, dark=True))),
    "tape": Ware(0.08, tuple(_ring(0.09, 0.011, 0.04))),
    "jar": Ware(0.3, (
        _upright(0.066, 0, 0.06), _upright(0.056, 0.06, 0.076, dark=True)), printed=True),
    "stapler": Ware(0.15, (
        Part(BOX, (0.14, 0.036, 0.012), (0, 0, 0.006), dark=True),
        Part(BOX, (0.13, 0.03, 0.024), (0, 0, 0.032), (0, -10, 0)))),
    "lemon": Ware(0.1, (Part(ELLIPSOID, (0.08, 0.054, 0.05), (0, 0, 0)),)),
    "sponge": Ware(0.02, (
        Part(BOX, (0.09, 0.06, 0.025), (0, 0, 0)),
        Part(BOX, (0.09, 0.06, 0.008), (0, 0, 0.0165), dark=True))),
    "torch": Ware(0.2, (
        Part(CYLINDER, (0.032, 0.032, 0.11), (0, 0, 0), LYING),
        Part(BOX, (0.04, 0.042, 0.042), (0.07, 0, 0)))),
    "pear": Ware(0.16, (
        Part(ELLIPSOID, (0.062, 0.06, 0.056), (0, 0, 0)),
        Part(ELLIPSOID, (0.07, 0.036, 0.036), (0.03, 0, -0.008)))),
    "remote": Ware(0.1, (Part(BOX, (0.16, 0.045, 0.022), (0, 0, 0)),), printed=True),
    "spray": Ware(0.3, (
        Part(BOX, (0.07, 0.045, 0.1), (0, 0, 0.05)), _upright(0.03, 0.1, 0.125),
        Part(BOX, (0.065, 0.028, 0.03), (0.012, 0, 0.14))), printed=True),
    "mouse": Ware(0.09, (
        Part(ELLIPSOID, (0.105, 0.06, 0.038), (0, 0, 0.019)),
        Part(BOX, (0.07, 0.04, 0.01), (0, 0, 0.005)))),
    "cucumber": Ware(0.2, (Part(ELLIPSOID, (0.18, 0.042, 0.038), (0, 0, 0)),)),
    "dumbbell": Ware(0.5, (
        Part(CYLINDER, (0.026, 0.026, 0.1), (0, 0, 0), LYING),
        *(Part(BOX, (0.03, 0.046, 0.046), (x, 0, 0)) for x in (-0.06, 0.06)))),
    "car": Ware(0.1, (
        Part(BOX, (0.11, 0.045, 0.02), (0, 0, 0.018)),
        Part(BOX, (0.05, 0.04, 0.018), (-0.008, 0, 0.037)),
        *(Part(CYLINDER, (0.024, 0.024, 0.05), (x, 0, 0.012), (90, 0, 0), True)
          for x in (-0.034, 0.034)))),
}
# fmt: on


def printed(paint: Array, points_m: Array, design: Array) -> Array:
    """A label over the paint: a pale band with dark lettering, and patches of a second ink."""
    x, y, z = points_m.T
    band = np.sin((z + 0.3 * x) * 75 + design) > 0.55
    letters = band & (np.sin((x + 0.7 * y) * 520) * np.sin(z * 430 + y * 300) > 0.35)
    patch = np.sin(x * 110 + 2 * design) * np.sin(y * 95 + z * 120 + 3 * design) > 0.5
    ink = 0.5 + 0.42 * np.sin(design[:, None] * 5 + (0.0, 2.1, 4.2))
    return np.select([m[:, None] for m in (letters, band, patch)], [0.12, 0.93, ink], paint)
