"""Between sensor_msgs images and arrays."""

import array
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from sensor_msgs.msg import CameraInfo, Image
from std_msgs.msg import Header

from saycan_ros.core.errors import FaultError
from saycan_ros.core.frame import Intrinsics

COLOR_CHANNELS = {"rgb8": (3, 1), "rgba8": (4, 1), "bgr8": (3, -1), "bgra8": (4, -1)}
DEPTH_UNITS = {"16UC1": ("u2", 0.001), "mono16": ("u2", 0.001), "32FC1": ("f4", 1.0)}


def _pixels(image: Image, code: str, channels: int) -> NDArray[np.generic]:
    kind = np.dtype((">" if image.is_bigendian else "<") + code)
    strides = (image.step, channels * kind.itemsize, kind.itemsize)
    if image.step < image.width * strides[1] or len(image.data) < image.height * image.step:
        raise FaultError(f"a {image.encoding} image holds less data than its size needs")
    return np.ndarray((image.height, image.width, channels), kind, image.data, strides=strides)


def color_of(image: Image) -> NDArray[np.uint8]:
    if image.encoding not in COLOR_CHANNELS:
        raise FaultError(
            f"the colour image is {image.encoding}; set it to {', '.join(COLOR_CHANNELS)}"
        )
    channels, order = COLOR_CHANNELS[image.encoding]
    return np.ascontiguousarray(_pixels(image, "u1", channels)[..., :3][..., ::order], np.uint8)


def depth_of(image: Image) -> NDArray[np.float32]:
    if image.encoding not in DEPTH_UNITS:
        raise FaultError(f"the depth image is {image.encoding}; set it to {', '.join(DEPTH_UNITS)}")
    code, unit_m = DEPTH_UNITS[image.encoding]
    depth_m = _pixels(image, code, 1)[..., 0].astype(np.float32)
    depth_m *= unit_m
    return np.nan_to_num(depth_m, copy=False, posinf=0.0, neginf=0.0) if code == "f4" else depth_m


def intrinsics_of(info: CameraInfo, image: Image) -> Intrinsics:
    """Also checks that the image is the one that `info` describes."""
    if image.header.frame_id != info.header.frame_id:
        raise FaultError(
            f"an image is in {image.header.frame_id}, but the colour camera is in "
            f"{info.header.frame_id}; depth must be aligned (RealSense: align_depth.enable:=true)"
        )
    if (image.width, image.height) != (info.width, info.height):
        raise FaultError(
            f"an image is {image.width}x{image.height}, but the camera info is for "
            f"{info.width}x{info.height}; is the depth aligned to colour?"
        )
    if info.k[0] <= 0 or info.k[4] <= 0:
        raise FaultError("the camera info has no focal length; calibrate the camera")
    return Intrinsics(*(float(info.k[index]) for index in (0, 4, 2, 5)))


def undistorted(pixels: NDArray[Any], info: CameraInfo) -> NDArray[Any]:
    if not any(info.d):
        return pixels
    if info.distortion_model not in ("plumb_bob", "rational_polynomial"):
        raise FaultError(f"the lens model {info.distortion_model} is not supported; rectify first")
    matrix, size = np.reshape(info.k, (3, 3)), (info.width, info.height)
    maps = cv2.initUndistortRectifyMap(
        matrix, np.array(info.d), np.eye(3), matrix, size, cv2.CV_32FC1
    )
    return cv2.remap(pixels, *maps, cv2.INTER_NEAREST)


def image_msg(header: Header, pixels: NDArray[np.generic], encoding: str) -> Image:
    height, width = pixels.shape[:2]
    data = array.array("B", pixels.tobytes())
    return Image(header=header, height=height, width=width, encoding=encoding,
                 step=len(data) // height, data=data)  # fmt: skip


def info_msg(header: Header, lens: Intrinsics, width: int, height: int) -> CameraInfo:
    matrix = np.array([[lens.fx, 0.0, lens.cx], [0.0, lens.fy, lens.cy], [0.0, 0.0, 1.0]])
    return CameraInfo(
        header=header, width=width, height=height, distortion_model="plumb_bob", d=[0.0] * 5,
        k=matrix.ravel(), r=np.eye(3).ravel(), p=np.column_stack([matrix, np.zeros(3)]).ravel(),
    )  # fmt: skip
