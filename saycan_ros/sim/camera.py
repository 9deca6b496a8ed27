"""A colour and depth camera made of rays, which needs no GL and redraws only what moved."""

import math
from dataclasses import dataclass, field

import cv2
import mujoco
import numpy as np
from numpy.typing import NDArray

from saycan_ros.core.frame import Frame, Intrinsics
from saycan_ros.core.geometry import UNIT_CORNERS, Array, Vec3
from saycan_ros.sim.household import printed
from saycan_ros.sim.materials import MATERIALS, smears
from saycan_ros.sim.stereo import Stereo

VISIBLE_GROUPS = np.array([1, 0, 0, 0, 0, 0], dtype=np.uint8)
RANGE_M = 10.0
NEAR_M = 0.01
STILL_M = 1e-5
"""A geom whose corners have all moved less than this since it was drawn is not drawn again."""
NOISE_OFFSETS = 65536
"""Noise is drawn once; each frame reads it from one of this many starting points."""


@dataclass(frozen=True, eq=False)
class Optics:
    """The light, and the camera's flaws."""

    to_light: Vec3 = (0.36, 0.24, 0.9)
    ambient: float = 0.62
    gain: Vec3 = (1.0, 1.0, 1.0)
    """For red, green and blue."""
    color_noise: float = 2.0
    depth_noise_m: float = 0.001
    moved_m: Vec3 = (0.0, 0.0, 0.0)
    """From its usual place. Its calibration knows of this."""
    error: Array = field(default_factory=lambda: np.eye(4))
    """4x4: how its calibration turns and shifts it from where it really is."""
    stereo: Stereo | None = None


class RayCamera:
    """Use one camera from one thread at a time, on an MjData that nothing else is using."""

    def __init__(
        self,
        model: mujoco.MjModel,
        pose: Array,
        width: int = 640,
        height: int = 480,
        fov_y_deg: float = 52.0,
        optics: Optics | None = None,
        seed: int = 0,
    ) -> None:
        focal = height / 2 / math.tan(math.radians(fov_y_deg) / 2)
        self.intrinsics = Intrinsics(focal, focal, (width - 1) / 2, (height - 1) / 2)
        self._model, self._pose, self._shape = model, np.array(pose, dtype=float), (height, width)
        self._optics = optics = optics or Optics()
        self._pose[:3, 3] += optics.moved_m
        self._calibration = self._pose.copy()
        self._calibration[:3, :3] = optics.error[:3, :3] @ self._pose[:3, :3]
        self._calibration[:3, 3] += optics.error[:3, 3]
        rows, columns = np.indices(self._shape).reshape(2, -1)
        x, y = (columns - self.intrinsics.cx) / focal, (rows - self.intrinsics.cy) / focal
        rays = np.column_stack([x, y, np.ones_like(x)])
        self._mm_per_m = 1000 / np.linalg.norm(rays, axis=1)
        self._rays = rays @ self._pose[:3, :3].T * (self._mm_per_m[:, None] / 1000)
        self._geoms = np.flatnonzero(model.geom_group == 0)
        bounds = model.geom_aabb[self._geoms]
        self._corners = bounds[:, None, :3] + 2 * UNIT_CORNERS * bounds[:, None, 3:]
        self._drawn: Array | None = None
        pixels = width * height
        self._depth_mm = np.zeros(pixels, np.float32)
        self._color = np.zeros((pixels, 3), np.int16)
        self.geoms = np.full(pixels, -1, np.int32)
        """What each pixel last showed, for evaluation."""
        self._random = np.random.default_rng(seed)
        noise = self._random.standard_normal(3 * pixels + NOISE_OFFSETS, np.float32)
        self._depth_noise_mm = noise * np.float32(1000 * optics.depth_noise_m)
        self._color_noise = np.rint(noise[::-1] * optics.color_noise).astype(np.int16)

    def render(self, data: mujoco.MjData) -> Frame:
        stale = self._stale_pixels(data)
        if len(stale):
            self._cast(data, stale)
        start = int(self._random.integers(NOISE_OFFSETS))
        depth = np.rint(self._depth_mm + self._depth_noise_mm[start:][: self._depth_mm.size])
        depth *= self._depth_mm > 0
        depth /= 1000
        color = self._color.ravel() + self._color_noise[start:][: self._color.size]
        image = color.clip(0, 255, out=color).astype(np.uint8).reshape(*self._shape, 3)
        depth = depth.reshape(self._shape)
        if self._optics.stereo:
            depth = self._optics.stereo.spoil(depth, image, self.intrinsics.fx, self._random)
        return Frame(image, depth, self.intrinsics, self._calibration)

    def _stale_pixels(self, data: mujoco.MjData) -> NDArray[np.intp]:
        """The pixels covered by a moved geom's bounding box, where it was or where it is."""
        rotations = data.geom_xmat[self._geoms].reshape(-1, 3, 3)
        world = self._corners @ rotations.transpose(0, 2, 1) + data.geom_xpos[self._geoms, None]
        corners = (world - self._pose[:3, 3]) @ self._pose[:3, :3]
        if self._drawn is None:
            self._drawn = corners
            return np.arange(self._depth_mm.size)
        moved = np.abs(corners - self._drawn).max(axis=(1, 2)) > STILL_M
        boxes = np.concatenate([self._drawn[moved], corners[moved]])
        self._drawn[moved] = corners[moved]
        boxes = boxes[boxes[..., 2].max(axis=1) > 0]
        if not len(boxes):
            return np.arange(0)
        if boxes[..., 2].min() < NEAR_M:
            return np.arange(self._depth_mm.size)
        lens = self.intrinsics
        outlines = boxes[..., :2] / boxes[..., 2:] * lens.fx + (lens.cx, lens.cy)
        mask = np.zeros(self._shape, np.uint8)
        for outline in np.rint(outlines).astype(np.int32):
            cv2.fillConvexPoly(mask, cv2.convexHull(outline), (1,))
        return np.flatnonzero(cv2.dilate(mask, np.ones((5, 5), np.uint8)))

    def _cast(self, data: mujoco.MjData, pixels: NDArray[np.intp]) -> None:
        count, model = len(pixels), self._model
        geoms, distances, normals = np.empty(count, np.int32), np.empty(count), np.zeros(3 * count)
        mujoco.mj_multiRay(
            model, data, self._pose[:3, 3].copy(), self._rays[pixels].ravel(), VISIBLE_GROUPS,
            True, -1, geoms, distances, normals, count, RANGE_M,
        )  # fmt: skip
        hit, self.geoms[pixels] = geoms >= 0, geoms
        self._depth_mm[pixels] = distances * self._mm_per_m[pixels] * hit
        optics = self._optics
        facing = np.maximum(normals.reshape(-1, 3) @ optics.to_light, 0)
        light = optics.ambient + (1 - optics.ambient) * facing
        marked = np.flatnonzero(model.geom_user.any(axis=1)[geoms])
        points = self._pose[:3, 3] + self._rays[pixels[marked]] * distances[marked, None]
        paint = model.geom_rgba[geoms, :3]
        brightness, paint[marked] = self._markings(data, geoms[marked], points)
        light[marked] *= brightness
        self._color[pixels] = paint * optics.gain * (255 * light * hit)[:, None]

    def _markings(
        self, data: mujoco.MjData, geoms: NDArray[np.int32], points: Array
    ) -> tuple[Array, Array]:
        """How much brighter its material and its oil make each point, and its paint or ink."""
        offsets = (points - data.geom_xpos[geoms])[:, None]
        local = (offsets @ data.geom_xmat[geoms].reshape(-1, 3, 3))[:, 0]
        made_of, oil, design = self._model.geom_user[geoms].reshape(-1, 3).T
        brightness = 1 + oil * smears(local)
        for index, material in enumerate(MATERIALS.values()):
            if material.pattern:
                brightness += (made_of == index) * material.pattern(local)
        paint, inked = self._model.geom_rgba[geoms, :3], design > 0
        paint[inked] = printed(paint[inked], local[inked], design[inked])
        return brightness, paint
