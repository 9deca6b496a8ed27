"""A frame, made small enough to travel with its scene and to be stored with a trial."""

from __future__ import annotations

import zlib
from dataclasses import astuple, dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from saycan_ros.core.errors import BadInputError
from saycan_ros.core.frame import Frame, Intrinsics
from saycan_ros.core.geometry import Array

MOST_ROWS, DEPTH_STRIDE = 480, 4
SMALL = (cv2.IMWRITE_JPEG_QUALITY, 90)
FAITHFUL = (
    cv2.IMWRITE_JPEG_QUALITY, 100,
    cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444,
)  # fmt: skip
"""With the usual loss of colour detail, perception may see a patterned thing otherwise."""


@dataclass(frozen=True)
class Snapshot:
    color_jpeg: bytes
    depth_png: bytes
    """Millimetres, at every DEPTH_STRIDE-th pixel of the colour image. 0 where unknown."""
    lens: tuple[float, ...]
    """fx, fy, cx and cy of the colour image."""
    pose: tuple[float, ...]
    """The camera's, 4x4, row by row."""

    @classmethod
    def of(cls, frame: Frame, whole: bool = False) -> Snapshot:
        """A `whole` one keeps its size and all its depth, and is only for making a Frame again."""
        scale, stride = (
            (1.0, 1) if whole else (min(1.0, MOST_ROWS / len(frame.color)), DEPTH_STRIDE)
        )
        color = cv2.resize(frame.color, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        depth_m = cv2.resize(frame.depth_m, color.shape[1::-1], interpolation=cv2.INTER_NEAREST)
        depth_mm = np.nan_to_num(depth_m[::stride, ::stride] * 1000).clip(0, 65535)
        bgr = cv2.cvtColor(color, cv2.COLOR_RGB2BGR)
        return cls(
            cv2.imencode(".jpg", bgr, FAITHFUL if whole else SMALL)[1].tobytes(),
            cv2.imencode(".png", depth_mm.round().astype(np.uint16))[1].tobytes(),
            tuple(scale * value for value in astuple(frame.intrinsics)),
            tuple(frame.camera_pose.ravel().tolist()),
        )

    @property
    def key(self) -> int:
        return zlib.crc32(self.color_jpeg)

    def frame(self) -> Frame:
        depth_m = (_decoded(self.depth_png) / 1000).astype(np.float32)
        return Frame(self.color(), depth_m, Intrinsics(*self.lens), np.reshape(self.pose, (4, 4)))

    def color(self) -> NDArray[np.uint8]:
        return np.ascontiguousarray(_decoded(self.color_jpeg)[..., ::-1], np.uint8)

    def points(self) -> Array:
        """(rows, columns, 3) for the depth image, in the profile's frame. NaN where unknown."""
        depth_m, (fx, fy, cx, cy) = _decoded(self.depth_png) / 1000, self.lens
        rows, columns = np.indices(depth_m.shape) * DEPTH_STRIDE
        rays = np.dstack([(columns - cx) / fx, (rows - cy) / fy, np.ones(depth_m.shape)])
        pose, depth_m[depth_m == 0] = np.reshape(self.pose, (4, 4)), np.nan
        return np.asarray(rays * depth_m[..., None] @ pose[:3, :3].T + pose[:3, 3])

    def project(self, points: Array) -> Array:
        """Each point's column and row in the colour image."""
        pose = np.reshape(self.pose, (4, 4))
        optical = (points - pose[:3, 3]) @ pose[:3, :3]
        plane = optical[..., :2] / np.maximum(optical[..., 2:], 0.01)
        return np.asarray(plane * self.lens[:2] + self.lens[2:])


def _decoded(content: bytes) -> NDArray[np.integer]:
    image = cv2.imdecode(np.frombuffer(content or b"0", np.uint8), cv2.IMREAD_UNCHANGED)
    if image is None:
        raise BadInputError("a scene's snapshot is not an image")
    return np.asarray(image)
