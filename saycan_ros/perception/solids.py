"""The surfaces of the known shapes, at any size."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from saycan_ros.core.geometry import Array, Box, Vec3, transform, vec3
from saycan_ros.core.shapes import SHAPES
from saycan_ros.perception.footprints import within

WALL_M = 0.004
"""Assumed, since a wall is only a pixel or two thick."""
USUAL_TAPER = {"cup": 1.0, "bowl": 0.85}
USUAL_HANDLE_M = 0.06
HANDLE_THICKNESS_M = 0.016
DRAWER_CLEARANCE_M = 0.005
TRAVEL_SHARE = 0.75
# Heights within a drawer, as shares of its cabinet's.
FLOOR_SHARE, HANDLE_SHARE, RIM_SHARE, FRONT_SHARE = 0.15, 0.5625, 0.625, 0.9375

PROBE_INSET_M = 0.0015
PROBE_PITCH_M = 0.01
MOST_PROBES_ALONG = 6
PROBES_ROUND = 24
AROUND = np.exp(2j * math.pi * np.arange(PROBES_ROUND) / PROBES_ROUND)


@dataclass(frozen=True)
class Solid:
    """One guess at an object. A drawer's `box` is its cabinet, whose +x is the way it pulls."""

    shape: str
    box: Box
    foot_m: float = 0.0
    """A round container's outer diameter at its base."""
    opening_m: float = 0.0
    handle_m: float = USUAL_HANDLE_M

    @classmethod
    def hung(cls, shape: str, top: Vec3, size: Vec3, yaw: float = 0.0) -> Solid:
        """The solid that has the middle of its top at `top`."""
        box = Box((top[0], top[1], top[2] - size[2] / 2), size, yaw)
        return cls(shape, box, size[0] * USUAL_TAPER.get(shape, 0.0))

    @property
    def round(self) -> bool:
        return SHAPES[self.shape].round

    @property
    def dimensions(self) -> Array:
        """The lengths that a fit may change."""
        x, y, _ = self.box.size
        if self.shape == "drawer":
            return np.array([x, y, self.opening_m, self.handle_m])
        return np.array([x, self.foot_m if self.round else y])

    def resized(self, dimensions: Array) -> Solid:
        x, y, *slide = np.maximum(dimensions, 0).tolist()
        box = replace(self.box, size=(x, x if self.round else y, self.box.size[2]))
        return Solid(self.shape, box, y if self.round else 0.0, *slide)

    def reaching(self, bottom: float) -> Solid:
        """With the same top, stretched or cut to end at `bottom`."""
        box = self.box
        center = (*box.center[:2], (box.top + bottom) / 2)
        return replace(self, box=Box(center, (*box.size[:2], box.top - bottom), box.yaw))

    @cached_property
    def outline(self) -> Box:
        """A box round all of it."""
        if self.shape != "drawer":
            return self.box
        return self.part(self.slabs[:, 0].min(axis=0), self.slabs[:, 1].max(axis=0))

    def part(self, low: Array, high: Array) -> Box:
        """The box between two corners given in the solid's own frame."""
        center = transform(self.box.pose, (low + high) / 2)
        return Box(vec3(center), vec3(high - low), self.box.yaw)

    @property
    def slabs(self) -> Array:
        """(n, 2, 3): the low and high corners of the boxes that make up an angular shape.

        A drawer's begin with its floor, its two side walls, its front and its handle.
        """
        return _slabs(self.shape, self.box.size, self.opening_m, self.handle_m)

    def probes(self) -> Array:
        """Points just inside its material, which the camera should not be able to see past."""
        if self.round:
            local = _round_probes(self.box.size, self.foot_m)
        else:
            local = _slab_probes(self.shape, self.box.size, self.opening_m, self.handle_m)
        return transform(self.box.pose, local)

    def offsets(self, points: Array, eye: Array) -> Array:
        """To each point from the nearest surface that faces `eye`, in the solid's own frame.

        Leaving out the far faces keeps a fit from locking on to the wrong side of a thin wall.
        """
        local, viewer = self.box.local(points), self.box.local(eye)
        if self.round:
            return _round_offsets(local, viewer, self.box.size, self.foot_m)
        return _slab_offsets(local, viewer, self.slabs)

    def distances(self, points: Array, eye: Array, within_m: float) -> Array:
        """The lengths of `offsets`, or infinity for points that are surely not `within_m`."""
        near = within(self.outline, points, within_m)
        distances = np.full(len(points), np.inf)
        if near.any():
            distances[near] = np.sqrt(np.square(self.offsets(points[near], eye)) @ np.ones(3))
        return distances


@lru_cache(maxsize=256)
def _slabs(shape: str, size: Vec3, opening_m: float, handle_m: float) -> Array:
    x, y, z = (side / 2 for side in size)
    back = ((-x, -y, -z), (WALL_M - x, y, z))
    if shape == "tray":
        return np.array([back, *_trough(-x, x, y, -z, WALL_M - z, z, z)])
    if shape != "drawer":
        return np.array([((-x, -y, -z), (x, y, z))])
    floor, grip, rim, front = (
        share * size[2] - z for share in (FLOOR_SHARE, HANDLE_SHARE, RIM_SHARE, FRONT_SHARE)
    )
    end, side = x + opening_m, HANDLE_THICKNESS_M / 2
    handle = ((end, -side, grip), (end + handle_m, side, front))
    start, inner = end - size[0] + 2 * WALL_M, y - DRAWER_CLEARANCE_M
    body = _trough(start, end, inner, WALL_M - z, floor, rim, front)
    stop = ((start, -inner, floor), (start + WALL_M, inner, rim))
    roof = ((-x, -y, z - WALL_M), (x, y, z))
    sides = [((-x, -y, -z), (x, WALL_M - y, z)), ((-x, y - WALL_M, -z), (x, y, z))]
    return np.array([*body, handle, stop, roof, back, *sides])


def _trough(
    start: float, end: float, y: float, base: float, floor: float, rim: float, front: float
) -> list[tuple[Vec3, Vec3]]:
    """A floor, two side walls and a front wall."""
    return [
        ((start, -y, base), (end, y, floor)),
        ((start, -y, base), (end, WALL_M - y, rim)),
        ((start, y - WALL_M, base), (end, y, rim)),
        ((end - WALL_M, -y, base), (end, y, front)),
    ]


def _slab_offsets(local: Array, eye: Array, slabs: Array) -> Array:
    low, high = slabs[:, 0], slabs[:, 1]
    slab, axis = np.nonzero((eye < low) | (eye > high))
    if not len(slab):
        return np.full_like(local, np.inf)
    face_low, face_high, face = low[slab], high[slab], np.arange(len(slab))
    face_low[face, axis] = face_high[face, axis] = eye.clip(low, high)[slab, axis]
    across = np.ascontiguousarray(local.T)
    gaps = across - np.minimum(np.maximum(across, face_low[..., None]), face_high[..., None])
    nearest = np.einsum("fan,fan->fn", gaps, gaps).argmin(axis=0)
    return np.asarray(gaps[nearest, :, np.arange(len(local))])


def _round_offsets(local: Array, eye: Array, size: Vec3, foot_m: float) -> Array:
    """Works on the profile, as complex numbers: radius + i height."""
    radius = np.hypot(local[:, 0], local[:, 1]) + 1e-9
    outward = local[:, :2] / radius[:, None]
    base, rim = complex(foot_m, -size[2]) / 2, complex(size[0], size[2]) / 2
    floor = base + complex(-WALL_M, WALL_M)
    profile = np.array([base, rim, rim - WALL_M, floor, 1j * floor.imag])[:, None]
    start, along = profile[:-1], np.diff(profile, axis=0) + 1e-9
    point, viewer = radius + 1j * local[:, 2], outward @ eye[:2] + 1j * eye[2]
    gaps = point - start - along * ((point - start) / along).real.clip(0, 1)
    facing = ((viewer - start) / along).imag < 0
    gap = gaps[np.where(facing, np.abs(gaps), np.inf).argmin(axis=0), np.arange(len(local))]
    return np.column_stack([outward * gap.real[:, None], gap.imag])


@lru_cache(maxsize=256)
def _slab_probes(shape: str, size: Vec3, opening_m: float, handle_m: float) -> Array:
    lattices = []
    for low, high in _slabs(shape, size, opening_m, handle_m):
        span = np.maximum(high - low - 2 * PROBE_INSET_M, 0)
        counts = np.minimum(np.rint(span / PROBE_PITCH_M) + 1, MOST_PROBES_ALONG)
        lattices.append((low + high) / 2 + span * _lattice(*counts.astype(int).tolist()))
    return np.concatenate(lattices)


@lru_cache(maxsize=MOST_PROBES_ALONG**3)
def _lattice(*counts: int) -> Array:
    """Points on the surface of a unit cube, or of a plate where a count is 1."""
    steps = np.array(counts) - 1
    points = (np.indices(counts).reshape(3, -1).T - steps / 2) / np.maximum(steps, 1)
    return np.asarray(points if 1 in counts else points[np.abs(points).max(axis=1) == 0.5])


def _round_probes(size: Vec3, foot_m: float) -> Array:
    shares = np.array([-0.45, -0.2, 0.1, 0.35, 0.5 - PROBE_INSET_M / size[2]])[:, None]
    radii = (foot_m + (shares + 0.5) * (size[0] - foot_m) - WALL_M) / 2
    rings = (radii * AROUND).ravel()
    return np.column_stack([rings.real, rings.imag, np.repeat(shares * size[2], PROBES_ROUND)])
