"""image_transport's `compressed` and `compressedDepth` messages, unpacked to raw images."""

import struct

import cv2
import numpy as np

from saycan_ros.camera.encodings import DEPTH_UNITS, Pixels, RawImage
from saycan_ros.camera.rvl import decode_rvl
from saycan_ros.core.errors import FaultError

DEPTH_HEADER = struct.Struct("<iff")
"""A format number, then A and B in: depth = A / (value - B)."""
RVL_SIZE = struct.Struct("<II")


def _decoded(data: memoryview, form: str) -> Pixels:
    content = np.frombuffer(data, np.uint8)
    pixels = cv2.imdecode(content, cv2.IMREAD_UNCHANGED) if len(content) else None
    if pixels is None:
        raise FaultError(f"a compressed image ({form}) is empty or damaged")
    return pixels


def _depth(form: str, source: str, codec: str, data: memoryview) -> RawImage:
    if len(data) < DEPTH_HEADER.size + RVL_SIZE.size:
        raise FaultError(f"a compressed depth image ({form}) is empty")
    (_, a, b), payload = DEPTH_HEADER.unpack_from(data), data[DEPTH_HEADER.size :]
    if codec == "rvl":
        values = decode_rvl(payload[RVL_SIZE.size :], *RVL_SIZE.unpack_from(payload))
    elif codec in ("png", ""):
        values = _decoded(payload, form)
    else:
        raise FaultError(f"the depth codec {codec} is not supported; set it to png or rvl")
    if values.dtype != np.uint16 or values.ndim != 2:
        raise FaultError(f"a compressed depth image ({form}) does not hold 16-bit values")
    if source != "32FC1":
        return RawImage.of(values, source)
    # The encoder rounds down, so the middle of each step is half a count up.
    with np.errstate(divide="ignore", invalid="ignore"):
        metres = np.where(values > 0, a / (values.astype(np.float32) + (0.5 - b)), 0)
    return RawImage.of(metres.astype(np.float32), source)


def unpacked(form: str, data: memoryview) -> RawImage:
    """`form` is "SOURCE; CODEC compressed STORED", "SOURCE; compressedDepth CODEC", or a codec."""
    source, _, rest = (part.strip() for part in form.partition(";"))
    words = rest.split()
    if words[:1] == ["compressedDepth"] or (source in DEPTH_UNITS and not words):
        return _depth(form, source, " ".join(words[1:]), data)
    pixels = _decoded(data, form)
    channels, bits = pixels.shape[2] if pixels.ndim == 3 else 1, 8 * pixels.itemsize
    if pixels.dtype.kind == "f":
        return RawImage.of(pixels, f"{bits}FC{channels}")
    if channels == 1:
        mosaic = source.startswith("bayer_")
        return RawImage.of(pixels, f"{source.rstrip('0123456789') if mosaic else 'mono'}{bits}")
    stored = source if words[-1:] == ["compressed"] else "".join(words[-1:])
    order = "rgb" if stored.startswith("rgb") else "bgr"
    return RawImage.of(pixels[..., :3], f"{order}{bits}")
