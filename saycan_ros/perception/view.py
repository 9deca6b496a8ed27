"""A depth image as geometry: from pixels to points, and from points back to pixels."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from saycan_ros.core.errors import FaultError
from saycan_ros.core.frame import Frame, Intrinsics
from saycan_ros.core.geometry import Array

Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]
Image = NDArray[np.float32]

LEAST_VALID_SHARE = 0.02
NEAR_M = 1e-3


@dataclass(frozen=True, eq=False)
class View:
    depth_m: Image
    """0 where unknown."""
    color: NDArray[np.uint8]
    lens: Intrinsics
    pose: Array

    @classmethod
    def of(cls, frame: Frame, most_pixels: int) -> View:
        """The frame, thinned out to at most about `most_pixels`."""
        if frame.color.shape != (*frame.depth_m.shape, 3):
            raise FaultError(
                f"the depth image {frame.depth_m.shape} is not aligned to the colour image "
                f"{frame.color.shape}"
            )
        step = max(1, math.ceil(math.sqrt(frame.depth_m.size / most_pixels)))
        depth = frame.depth_m[::step, ::step]
        valid = np.isfinite(depth) & (depth > 0)
        if np.count_nonzero(valid) <= LEAST_VALID_SHARE * valid.size:
            raise FaultError(
                "the depth image is empty: is the camera covered, or depth turned off?"
            )
        full = frame.intrinsics
        if not (min(full.fx, full.fy) > 0 and np.isfinite(frame.camera_pose).all()):
            raise FaultError("the camera has no focal length or no pose: is it calibrated?")
        lens = Intrinsics(full.fx / step, full.fy / step, full.cx / step, full.cy / step)
        depth = np.where(valid, depth, 0).astype(np.float32, copy=False)
        return cls(depth, frame.color[::step, ::step], lens, frame.camera_pose)

    @property
    def eye(self) -> Array:
        return self.pose[:3, 3]

    @property
    def width(self) -> int:
        return int(self.depth_m.shape[1])

    def every(self, step: int) -> View:
        """With one pixel in `step`, each way."""
        lens = Intrinsics(*(value / step for value in astuple(self.lens)))
        depth = np.ascontiguousarray(self.depth_m[::step, ::step])
        return View(depth, self.color[::step, ::step], lens, self.pose)

    def rays(self, pixels: Indices) -> Array:
        """For each index into the flattened image, the step that one metre of depth makes."""
        rows, columns = np.divmod(pixels, self.depth_m.shape[1])
        x, y = (columns - self.lens.cx) / self.lens.fx, (rows - self.lens.cy) / self.lens.fy
        return np.asarray(np.column_stack([x, y, np.ones_like(x)]) @ self.pose[:3, :3].T)

    def points(self, pixels: Indices) -> Array:
        return np.asarray(self.eye + self.rays(pixels) * self.depth_m.ravel()[pixels, None])

    def on_plane(self, pixels: Indices, height_m: float) -> tuple[Array, Array]:
        """Where each pixel's ray meets a level plane, and at what depth: negative if never."""
        rays = self.rays(pixels)
        depths = (height_m - self.eye[2]) / np.where(rays[:, 2] == 0, 1e-9, rays[:, 2])
        return self.eye + rays * depths[:, None], depths

    def above(self, height_m: float) -> Mask:
        """The pixels that show something higher than `height_m`."""
        rows, columns = (np.arange(n, dtype=np.float32) for n in self.depth_m.shape)
        x, y, z = self.pose[2, :3].tolist()
        across = (columns - self.lens.cx) * (x / self.lens.fx) + z
        rise = across + (rows[:, None] - self.lens.cy) * (y / self.lens.fy)
        return np.asarray((rise * self.depth_m > height_m - self.eye[2]) & (self.depth_m > 0))

    def project(self, points: Array) -> tuple[Array, Array]:
        """Each point's (column, row) and depth."""
        optical = (points - self.eye) @ self.pose[:3, :3]
        plane = optical[..., :2] / np.maximum(optical[..., 2:], NEAR_M)
        return plane * (self.lens.fx, self.lens.fy) + (self.lens.cx, self.lens.cy), optical[..., 2]

    def clearance(self, points: Array, surely: bool = False) -> Array:
        """How far the camera sees past each point: NaN at a hole, and -inf outside the image.

        With `surely`, the least over the neighbouring pixels too.
        """
        spots, depths = self.project(points)
        columns, rows = np.rint(spots).astype(np.intp).T
        height, width = self.depth_m.shape
        within = (rows >= 0) & (rows < height) & (columns >= 0) & (columns < width) & (depths > 0)
        seen = (self._nearest if surely else self.depth_m)[rows * within, columns * within]
        return np.where(within, np.where(seen > 0, seen - depths, np.nan), -np.inf)

    def silhouette(self, corners: Array) -> Mask:
        """The pixels covered by convex shapes, given as (shapes, corners, 3)."""
        mask = np.zeros(self.depth_m.shape, np.uint8)
        for spots, depths in zip(*self.project(corners), strict=True):
            if depths.min() > NEAR_M:
                cv2.fillConvexPoly(mask, cv2.convexHull(np.rint(spots).astype(np.int32)), (1,))
        return mask > 0

    def without_speckle(self, mask: Mask, step_m: float) -> Mask:
        """The pixels of `mask` that have two neighbours in it within `step_m` of their depth."""
        depth = np.pad(np.where(mask, self.depth_m, np.float32(np.inf)), 1, constant_values=np.inf)
        width, flat = depth.shape[1], depth.ravel()
        pixels = np.flatnonzero(np.pad(mask, 1))
        own, alike = flat[pixels], np.zeros(len(pixels), np.uint8)
        for offset in (1, width - 1, width, width + 1):
            alike += np.abs(flat[pixels + offset] - own) < step_m
            alike += np.abs(flat[pixels - offset] - own) < step_m
        kept = mask.copy()
        kept[mask] = alike >= 2
        return kept

    def flying(self, step_m: float) -> Mask:
        """The pixels that hang more than `step_m` from both a nearer and a farther neighbour."""
        farthest = cv2.dilate(self.depth_m, np.ones((3, 3), np.uint8))
        gaps = np.minimum(self.depth_m - self._nearest, farthest - self.depth_m)
        return np.asarray(gaps > step_m)

    @cached_property
    def _nearest(self) -> Image:
        known = np.where(self.depth_m > 0, self.depth_m, np.float32(1e6))
        least = cv2.erode(known, np.ones((3, 3), np.uint8))
        return np.asarray(least * (self.depth_m > 0), np.float32)


def overlap(first: Sequence[float], second: Sequence[float]) -> float:
    """Intersection over union, of two rectangles given as x0, y0, x1, y1."""
    sides = [min(first[i + 2], second[i + 2]) - max(first[i], second[i]) for i in (0, 1)]
    shared = max(sides[0], 0) * max(sides[1], 0)
    areas = [(box[2] - box[0]) * (box[3] - box[1]) for box in (first, second)]
    return shared / (sum(areas) - shared) if shared else 0.0
