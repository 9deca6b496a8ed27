"""The pixel formats of sensor_msgs/Image, as RGB and as metres."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from saycan_ros.core.errors import FaultError

Pixels = NDArray[Any]

DEPTH_UNITS = {
    "16UC1": ("u2", 0.001), "mono16": ("u2", 0.001), "32FC1": ("f4", 1.0), "64FC1": ("f8", 1.0),
}  # fmt: skip
PLAUSIBLE_M = (0.02, 30.0)
"""No depth camera's typical reading lies outside this."""


@dataclass(frozen=True, eq=False)
class RawImage:
    encoding: str
    width: int
    height: int
    step: int
    """Bytes from one row to the next, padding included."""
    data: memoryview
    big_endian: bool = False

    @classmethod
    def of(cls, pixels: Pixels, encoding: str) -> "RawImage":
        data, (height, width) = np.ascontiguousarray(pixels).data.cast("B"), pixels.shape[:2]
        return cls(encoding, width, height, len(data) // height, data)

    def plane(self, code: str, channels: int, rows: int = 0, start: int = 0) -> Pixels:
        """Rows after the first `start` are a second plane, whose step is per channel."""
        kind = np.dtype((">" if self.big_endian else "<") + code)
        rows, step = rows or self.height, self.step * (channels if start else 1)
        strides, offset = (step, channels * kind.itemsize, kind.itemsize), start * self.step
        if not self.width * self.height:
            raise FaultError(f"a {self.encoding} image is empty: it has no pixels")
        if step < self.width * strides[1] or len(self.data) < offset + rows * step:
            raise FaultError(f"a {self.encoding} image holds less data than its size needs")
        pixels: Pixels = np.ndarray((rows, self.width, channels), kind, self.data, offset, strides)
        return np.ascontiguousarray(pixels, kind.newbyteorder("="))


def _packed(code: str, channels: int, conversion: int | None, image: RawImage) -> Pixels:
    pixels = image.plane(code, channels)
    if code == "u2":
        pixels = (pixels >> 8).astype(np.uint8)
    return pixels if conversion is None else cv2.cvtColor(pixels, conversion)


def _half_chroma(conversion: int, image: RawImage) -> Pixels:
    return cv2.cvtColor(image.plane("u1", 1, image.height * 3 // 2), conversion)


def _full_chroma(image: RawImage) -> Pixels:
    """OpenCV's plain YUV has the analogue scale, so each pixel goes through it as a YUYV pair."""
    luma, chroma = image.plane("u1", 1), image.plane("u1", 2, start=image.height)
    pairs = np.dstack([luma, chroma])[..., [0, 1, 0, 2]].reshape(image.height, -1, 2)
    return cv2.cvtColor(np.ascontiguousarray(pairs), cv2.COLOR_YUV2RGB_YUY2)[:, ::2]


# OpenCV names a Bayer pattern from its second row and column; ROS, from its first.
_ANY_DEPTH = {
    "rgb": (3, None), "bgr": (3, cv2.COLOR_BGR2RGB), "mono": (1, cv2.COLOR_GRAY2RGB),
    "rgba": (4, cv2.COLOR_RGBA2RGB), "bgra": (4, cv2.COLOR_BGRA2RGB),
    "bayer_rggb": (1, cv2.COLOR_BayerBG2RGB), "bayer_bggr": (1, cv2.COLOR_BayerRG2RGB),
    "bayer_gbrg": (1, cv2.COLOR_BayerGR2RGB), "bayer_grbg": (1, cv2.COLOR_BayerGB2RGB),
}  # fmt: skip
COLOR_READERS: dict[str, Callable[[RawImage], Pixels]] = {
    **{
        f"{name}{8 * size}": partial(_packed, f"u{size}", *layout)
        for name, layout in _ANY_DEPTH.items()
        for size in (1, 2)
    },
    **dict.fromkeys(("yuyv", "yuv422_yuy2"), partial(_packed, "u1", 2, cv2.COLOR_YUV2RGB_YUY2)),
    **dict.fromkeys(("uyvy", "yuv422"), partial(_packed, "u1", 2, cv2.COLOR_YUV2RGB_UYVY)),
    "nv12": partial(_half_chroma, cv2.COLOR_YUV2RGB_NV12),
    "nv21": partial(_half_chroma, cv2.COLOR_YUV2RGB_NV21),
    "nv24": _full_chroma,
}


def rgb_of(image: RawImage) -> NDArray[np.uint8]:
    if image.encoding not in COLOR_READERS:
        raise FaultError(
            f"the colour image is {image.encoding or 'without an encoding'}, which does not say "
            "what its channels are; set the driver to rgb8, or check camera.color"
        )
    try:
        return np.ascontiguousarray(COLOR_READERS[image.encoding](image), np.uint8)
    except cv2.error as error:
        size = f"{image.width}x{image.height}"
        raise FaultError(f"a {image.encoding} image cannot be {size}") from error


def metres_of(image: RawImage, scale: float = 1.0) -> NDArray[np.float32]:
    """0 where unknown. `scale` is for drivers whose unit is not the standard one."""
    if image.encoding not in DEPTH_UNITS:
        raise FaultError(f"the depth image is {image.encoding}; set it to {', '.join(DEPTH_UNITS)}")
    code, unit_m = DEPTH_UNITS[image.encoding]
    depth_m = image.plane(code, 1)[..., 0].astype(np.float32)
    depth_m *= unit_m * scale
    if code != "u2":
        depth_m[~(np.isfinite(depth_m) & (depth_m > 0))] = 0.0
    some = depth_m[::8, ::8]
    typical_m = float(np.median(some[some > 0])) if some.any() else 1.0
    if not PLAUSIBLE_M[0] < typical_m < PLAUSIBLE_M[1]:
        raise FaultError(
            f"depth is in the wrong unit: it reads {typical_m:.3g} m, where 16UC1 should be "
            "millimetres and 32FC1 metres; correct the driver, or set camera.depth_scale"
        )
    return depth_m
