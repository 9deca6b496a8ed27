"""Upright boxes and rigid poses. Metres and radians, in the robot profile's frame, z up."""

from __future__ import annotations

import itertools
import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.floating[Any]]
Vec2 = tuple[float, float]
Vec3 = tuple[float, float, float]

UNIT_CORNERS = np.array(list(itertools.product((-0.5, 0.5), repeat=3)))


def vec3(values: ArrayLike) -> Vec3:
    x, y, z = np.asarray(values, dtype=float).tolist()
    return (x, y, z)


def offset_in_words(offset: Vec2) -> str:
    """Such as "8 cm left of". Behind is farther from the robot, and left is its left."""
    senses = (("in front of", "behind"), ("right of", "left of"))
    parts = [
        f"{round(100 * abs(length_m))} cm {words[length_m > 0]}"
        for length_m, words in zip(offset, senses, strict=True)
        if round(100 * length_m)
    ]
    return " and ".join(parts) or "at"


def pose_at(position: ArrayLike, yaw: float = 0.0) -> Array:
    """The 4x4 pose at `position`, turned by `yaw` about z."""
    pose = np.eye(4)
    pose[:2, :2] = [[math.cos(yaw), -math.sin(yaw)], [math.sin(yaw), math.cos(yaw)]]
    pose[:3, 3] = position
    return pose


def looking_from(eye: ArrayLike, aim: ArrayLike) -> Array:
    """The pose of an upright camera's optical frame."""
    pose, forward = pose_at(eye), np.subtract(aim, eye)
    right = np.cross(forward, (-1e-6, 0.0, 1.0))
    axes = np.array([right, np.cross(forward, right), forward])
    pose[:3, :3] = (axes / np.linalg.norm(axes, axis=1, keepdims=True)).T
    return pose


def transform(pose: Array, points: ArrayLike) -> Array:
    """Apply a 4x4 pose to points of shape (..., 3)."""
    return np.asarray(np.asarray(points) @ pose[:3, :3].T + pose[:3, 3])


@dataclass(frozen=True)
class Box:
    """A box that stands upright. `size` is its full extent along its own axes."""

    center: Vec3
    size: Vec3
    yaw: float = 0.0

    @property
    def top(self) -> float:
        return self.center[2] + self.size[2] / 2

    @property
    def bottom(self) -> float:
        return self.center[2] - self.size[2] / 2

    @property
    def pose(self) -> Array:
        return pose_at(self.center, self.yaw)

    def local(self, points: ArrayLike) -> Array:
        """Points of shape (..., 3) in the box's own frame."""
        return np.asarray((np.asarray(points) - self.center) @ self.pose[:3, :3])

    def contains(self, points: ArrayLike, margin: float = 0.0) -> NDArray[np.bool_]:
        half = np.array(self.size) / 2 + margin
        return np.asarray((np.abs(self.local(points)) <= half).all(axis=-1))

    def corners(self) -> Array:
        return transform(self.pose, UNIT_CORNERS * self.size)

    def moved(self, offset: ArrayLike) -> Box:
        return replace(self, center=vec3(np.add(self.center, offset)))

    def relative(self, other: Box) -> Box:
        """`other` in this box's own frame."""
        return Box(vec3(self.local(other.center)), other.size, other.yaw - self.yaw)

    def absolute(self, other: Box) -> Box:
        """The inverse of `relative`."""
        return Box(vec3(transform(self.pose, other.center)), other.size, other.yaw + self.yaw)

    def gap_from_above(self, other: Box) -> float:
        """A lower bound on the distance between two footprints; negative where they overlap."""
        axes = np.hstack([self.pose[:3, :2], other.pose[:3, :2]])
        mine, theirs = self.corners() @ axes, other.corners() @ axes
        return float(np.maximum(mine.min(0) - theirs.max(0), theirs.min(0) - mine.max(0)).max())
