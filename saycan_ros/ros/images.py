"""Between sensor_msgs images and arrays."""

import array
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from sensor_msgs.msg import CameraInfo, CompressedImage, Image
from std_msgs.msg import Header

from saycan_ros.camera.compressed import DEPTH_HEADER, unpacked
from saycan_ros.camera.encodings import Pixels, RawImage, metres_of, rgb_of
from saycan_ros.camera.lens import Lens, camera_matrix
from saycan_ros.core.errors import FaultError
from saycan_ros.core.frame import Intrinsics

AnyImage = Any
"""An Image or a CompressedImage."""


def kind_on(topic: str) -> Any:
    """image_transport names each of its topics after the transport."""
    return CompressedImage if topic.endswith(("/compressed", "/compressedDepth")) else Image


def encoding_of(image: AnyImage) -> str:
    return str(image.format if isinstance(image, CompressedImage) else image.encoding)


def _raw(image: AnyImage) -> RawImage:
    data = memoryview(image.data)
    if isinstance(image, CompressedImage):
        return unpacked(image.format, data)
    big_endian = bool(image.is_bigendian)
    return RawImage(image.encoding, image.width, image.height, image.step, data, big_endian)


def color_of(image: AnyImage) -> NDArray[np.uint8]:
    return rgb_of(_raw(image))


def depth_of(image: AnyImage, scale: float = 1.0) -> NDArray[np.float32]:
    if isinstance(image, CompressedImage) and "jpeg" in image.format:
        raise FaultError("JPEG cannot carry depth; use the topic that ends in /compressedDepth")
    return metres_of(_raw(image), scale)


def lens_of(info: CameraInfo, rectified: bool = False) -> Lens:
    matrix = np.reshape(info.p if rectified else info.k, (3, -1))
    pinhole = Intrinsics(*matrix[[0, 1, 0, 1], [0, 1, 2, 2]].tolist())
    distortion = ("", ()) if rectified else (info.distortion_model, tuple(info.d))
    roi, bins = info.roi, (info.binning_x or 1, info.binning_y or 1)
    size = roi.width or info.width, roi.height or info.height
    whole = Lens(info.width, info.height, pinhole, *distortion).checked()
    return whole.window(roi.x_offset, roi.y_offset, *size, bins)


def require_described(
    what: str, image: AnyImage, pixels: Pixels, lens: Lens, optical_frame: str
) -> None:
    align = "depth must be aligned (RealSense: align_depth.enable:=true)"
    if (frame := image.header.frame_id.lstrip("/")) != optical_frame:
        advice = align if what == "depth" else "camera.info must be the colour camera's"
        raise FaultError(
            f"the {what} image is in {frame}, but the camera info is in {optical_frame}; {advice}"
        )
    if (size := pixels.shape[1::-1]) != (lens.width, lens.height):
        advice = f"either it does not fit, or {align}" if what == "depth" else "it does not fit"
        raise FaultError(
            f"the {what} image is {size[0]}x{size[1]}, but the camera info is for "
            f"{lens.width}x{lens.height}: {advice}"
        )


def image_msg(header: Header, pixels: NDArray[np.generic], encoding: str) -> Image:
    height, width = pixels.shape[:2]
    data = array.array("B", pixels.tobytes())
    return Image(header=header, height=height, width=width, encoding=encoding,
                 step=len(data) // height, data=data)  # fmt: skip


def message_on(topic: str, header: Header, pixels: Pixels) -> AnyImage:
    """RGB, or depth in millimetres, as a driver would send it on `topic`."""
    encoding = "rgb8" if pixels.ndim == 3 else "16UC1"
    if kind_on(topic) is Image:
        return image_msg(header, pixels, encoding)
    if pixels.ndim == 3:
        form, data = "jpeg compressed bgr8", cv2.imencode(".jpg", pixels[..., ::-1])[1].tobytes()
    else:
        png = cv2.imencode(".png", pixels)[1].tobytes()
        form, data = "compressedDepth png", bytes(DEPTH_HEADER.size) + png
    return CompressedImage(header=header, format=f"{encoding}; {form}", data=array.array("B", data))


def info_msg(header: Header, lens: Intrinsics, width: int, height: int) -> CameraInfo:
    matrix = camera_matrix(lens)
    return CameraInfo(
        header=header, width=width, height=height, distortion_model="plumb_bob", d=[0.0] * 5,
        k=matrix.ravel(), r=np.eye(3).ravel(), p=np.column_stack([matrix, np.zeros(3)]).ravel(),
    )  # fmt: skip
