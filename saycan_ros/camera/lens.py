"""A camera's intrinsics and distortion, and how to undo that distortion."""

from __future__ import annotations

import math
from dataclasses import astuple, dataclass, replace
from functools import lru_cache

import cv2
import numpy as np

from saycan_ros.camera.encodings import Pixels
from saycan_ros.core.errors import FaultError
from saycan_ros.core.frame import Intrinsics
from saycan_ros.core.geometry import Array

FISHEYE = ("equidistant", "fisheye")
COEFFICIENTS = {
    **dict.fromkeys(("plumb_bob", "rational_polynomial"), (4, 5, 8, 12, 14)),
    **dict.fromkeys(FISHEYE, (4,)),
}
MOST_OFF_CENTER = 0.12
"""Of the image's size. An optical centre further out belongs to another resolution."""


def camera_matrix(pinhole: Intrinsics) -> Array:
    return np.array([[pinhole.fx, 0.0, pinhole.cx], [0.0, pinhole.fy, pinhole.cy], [0.0, 0.0, 1.0]])


@dataclass(frozen=True)
class Lens:
    width: int
    height: int
    pinhole: Intrinsics
    model: str = ""
    distortion: tuple[float, ...] = ()

    def checked(self) -> Lens:
        pinhole = self.pinhole
        finite = all(map(math.isfinite, (*astuple(pinhole), *self.distortion)))
        if not (finite and min(pinhole.fx, pinhole.fy, self.width, self.height) > 0):
            raise FaultError("the camera info has no focal length or no size; calibrate the camera")
        off_center = abs(pinhole.cx / self.width - 0.5), abs(pinhole.cy / self.height - 0.5)
        if max(off_center) > MOST_OFF_CENTER:
            raise FaultError(
                f"the camera info does not fit the image: its centre is at ({pinhole.cx:.0f}, "
                f"{pinhole.cy:.0f}) in {self.width}x{self.height}; is it for another resolution?"
            )
        if self._distorts and self.model not in COEFFICIENTS:
            raise FaultError(
                f"the lens model {self.model!r} is not supported; use rectified images, "
                "and set camera.rectified"
            )
        if self._distorts and len(self._coefficients) not in COEFFICIENTS[self.model]:
            count = len(self.distortion)
            raise FaultError(f"the camera info has {count} coefficients, unlike {self.model}")
        return self

    def window(self, left: int, top: int, width: int, height: int, bins: tuple[int, int]) -> Lens:
        """For a region of the sensor, with each `bins` of its pixels joined into one."""
        (across, down), full = bins, self.pinhole
        cx, cy = (full.cx - left + 0.5) / across - 0.5, (full.cy - top + 0.5) / down - 0.5
        pinhole = Intrinsics(full.fx / across, full.fy / down, cx, cy)
        return replace(self, width=width // across, height=height // down, pinhole=pinhole)

    @property
    def _distorts(self) -> bool:
        """A fisheye whose coefficients are all zero is still no pinhole."""
        return any(self.distortion) or self.model in FISHEYE

    @property
    def _coefficients(self) -> tuple[float, ...]:
        """A fisheye has four, which may come padded with zeros."""
        padded = self.model in FISHEYE and not any(self.distortion[4:])
        return self.distortion[:4] if padded else self.distortion

    def undistorted(self, pixels: Pixels) -> Pixels:
        """As `pinhole` would see it. Depth is never blended, which would invent surfaces."""
        if not self._distorts:
            return pixels
        blend = cv2.INTER_LINEAR if pixels.ndim == 3 else cv2.INTER_NEAREST
        return cv2.remap(pixels, *_maps(self), blend)


@lru_cache(maxsize=2)
def _maps(lens: Lens) -> tuple[Pixels, Pixels]:
    matrix, module = camera_matrix(lens.pinhole), cv2.fisheye if lens.model in FISHEYE else cv2
    columns, rows = module.initUndistortRectifyMap(
        matrix, np.array(lens._coefficients), np.eye(3), matrix, (lens.width, lens.height),
        cv2.CV_32FC1,
    )  # fmt: skip
    return columns, rows
