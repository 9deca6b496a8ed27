"""Images as drivers publish them, each written here from its format's definition."""

import array
import itertools
import struct

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sensor_msgs.msg import CompressedImage, Image, RegionOfInterest
from std_msgs.msg import Header

from saycan_ros.camera.encodings import COLOR_READERS
from saycan_ros.core.errors import FaultError
from saycan_ros.core.frame import Intrinsics
from saycan_ros.ros import images

PATCHES = np.array([[(200, 40, 30), (30, 180, 60)], [(20, 50, 210), (220, 210, 40)]], np.uint8)
RGB = PATCHES.repeat(16, axis=0).repeat(24, axis=1)
MIDDLES = np.s_[8::16, 12::24]
PINHOLE = Intrinsics(300.0, 310.0, 161.0, 118.0)


def padded(pixels, encoding, padding=0, height=None):
    rows = [row.tobytes() + b"\xff" * padding for row in pixels]
    return Image(height=height or len(rows), width=pixels.shape[1], encoding=encoding,
                 step=len(rows[0]), is_bigendian=pixels.dtype.byteorder == ">",
                 data=array.array("B", b"".join(rows)))  # fmt: skip


def compressed(form, data):
    return CompressedImage(format=form, data=array.array("B", bytes(data)))


def yuv_image(encoding, padding):
    """ITU-R BT.601, in studio range."""
    weights = [(65.481, 128.553, 24.966), (-37.797, -74.203, 112.0), (112.0, -93.786, -18.214)]
    y, u, v = (
        np.rint(RGB / 255 @ np.transpose(weights) + (16, 128, 128)).astype("u1").T.swapaxes(1, 2)
    )
    if encoding == "nv24":
        image = padded(y, encoding, padding)
        image.data += padded(np.dstack([u, v]), encoding, 2 * padding).data
        return image
    if encoding.startswith("nv"):
        chroma = np.dstack([u, v] if encoding == "nv12" else [v, u])[::2, ::2]
        return padded(np.vstack([y, chroma.reshape(len(chroma), -1)]), encoding, padding, len(y))
    chroma = np.where(np.arange(y.shape[1]) % 2, v, u)
    return padded(np.dstack([y, chroma] if "yuy" in encoding else [chroma, y]), encoding, padding)


def mosaic(pattern):
    rows, columns = np.indices(RGB.shape[:2])
    channels = np.reshape(["rgb".index(letter) for letter in pattern], (2, 2))
    return RGB[rows, columns, channels[rows % 2, columns % 2]]


@pytest.mark.parametrize("padding", [0, 3])
@pytest.mark.parametrize("encoding", COLOR_READERS)
def test_each_colour_encoding_gives_rgb(encoding, padding):
    name, expected = encoding.rstrip("168"), PATCHES
    if encoding[0] in "yun":
        image = yuv_image(encoding, padding)
    else:
        if name == "mono":
            pixels, expected = RGB[..., 1], PATCHES[..., [1, 1, 1]]
        elif name.startswith("bayer"):
            pixels = mosaic(name[-4:])
        else:
            pixels = np.dstack([RGB, RGB[..., 0] * 0])[..., ["rgba".index(c) for c in name]]
        if encoding.endswith("16"):
            pixels = (pixels * np.uint16(256)).astype(">u2" if padding else "<u2")
        image = padded(pixels, encoding, padding)
    rgb = images.color_of(image)
    assert rgb.shape == RGB.shape
    assert np.abs(rgb[MIDDLES].astype(int) - expected).max() <= 2


@pytest.mark.parametrize(
    ("form", "suffix", "stored"),
    [
        ("rgb8; jpeg compressed bgr8", ".jpg", RGB[..., ::-1]),
        ("yuv422_yuy2; jpeg compressed bgr8", ".jpg", RGB[..., ::-1]),
        ("jpeg", ".jpg", RGB[..., ::-1]),
        ("", ".jpg", RGB[..., ::-1]),
        ("bgr8; png compressed rgb8", ".png", RGB),
        ("rgb8; png compressed ", ".png", RGB),
        ("rgb16; png compressed bgr16", ".png", RGB[..., ::-1] * np.uint16(257)),
        ("bayer_grbg8; png compressed ", ".png", mosaic("grbg")),
    ],
)
def test_compressed_colour_gives_rgb(form, suffix, stored):
    rgb = images.color_of(compressed(form, cv2.imencode(suffix, stored)[1]))
    assert np.abs(rgb[MIDDLES].astype(int) - PATCHES).max() <= 6


@pytest.mark.parametrize(
    ("values", "kind", "encoding"),
    [
        ([0, 1250], "<u2", "16UC1"),
        ([0, 1250], ">u2", "mono16"),
        ([np.nan, 1.25], "<f4", "32FC1"),
        ([-np.inf, 1.25], ">f4", "32FC1"),
        ([np.inf, 1.25], "<f8", "64FC1"),
    ],
)
def test_each_depth_encoding_gives_metres_with_zero_for_unknown(values, kind, encoding):
    image = padded(np.array([values] * 2, kind), encoding, 5)
    assert images.depth_of(image) == pytest.approx(np.array([[0.0, 1.25]] * 2))


def rvl(pixels):
    """By way of text: octal digits are the three-bit groups, and hex digits the nibbles."""
    flat, numbers, previous = pixels.ravel().tolist(), [], 0
    numbers += [0] if flat[0] else []
    for filled, run in itertools.groupby(flat, bool):
        numbers.append(len(values := list(run)))
        for value in values if filled else ():
            change, previous = value - previous, value
            numbers.append(2 * change if change >= 0 else -2 * change - 1)
    numbers += [] if flat[-1] else [0]
    groups = (f"{number:o}"[::-1] for number in numbers)
    text = "".join("".join(f"{int(d) + 8:x}" for d in g[:-1]) + g[-1] for g in groups)
    words = [int(text[i : i + 8].ljust(8, "0"), 16) for i in range(0, len(text), 8)]
    return struct.pack(f"<II{len(words)}I", *pixels.shape[::-1], *words)


def depth_message(source, codec, values, a=0.0, b=0.0):
    payload = rvl(values) if "rvl" in codec else cv2.imencode(".png", values)[1].tobytes()
    return compressed(source + codec, struct.pack("<iff", 0, a, b) + payload)


@given(arrays("u2", (3, 7), elements=st.sampled_from([0, 0, 500, 501, 507, 9000, 20000])))
def test_rvl_is_lossless(values):
    message = depth_message("16UC1", "; compressedDepth rvl", values)
    assert np.array_equal(np.rint(1000 * images.depth_of(message)), values)


@pytest.mark.parametrize(
    "codec", ["; compressedDepth png", "; compressedDepth rvl", "; compressedDepth", ""]
)
def test_compressed_depth_gives_metres(codec):
    metres = np.array([[0.0, 0.3, 0.9], [1.234, 0.0, 2.5]])
    a = 100 * 101.0
    b = 1 - a / 10
    inverse = np.where(metres > 0, a / np.maximum(metres, 0.2) + b, 0).astype("u2")
    for message in (
        depth_message("16UC1", codec, np.rint(1000 * metres).astype("u2")),
        depth_message("32FC1", codec, inverse, a, b),
    ):
        assert images.depth_of(message) == pytest.approx(metres, abs=0.0004)


FLAT = np.full((4, 6), 900, "u2")


@pytest.mark.parametrize(
    ("read", "image", "why"),
    [
        (images.color_of, padded(FLAT, "16UC1"), "colour image is 16UC1"),
        (images.color_of, padded(RGB[:, :5, :2], "yuyv"), "cannot be 5x32"),
        (images.color_of, padded(RGB, "rgb8", height=33), "less data"),
        (images.color_of, compressed("jpeg", b"not a picture"), "damaged"),
        (images.depth_of, padded(RGB, "rgb8"), "depth image is rgb8"),
        (images.depth_of, Image(encoding="16UC1"), "empty"),
        (images.depth_of, padded(FLAT.astype("f4"), "32FC1"), "wrong unit"),
        (images.depth_of, padded(FLAT // 900, "16UC1"), "wrong unit"),
        (images.depth_of, compressed("16UC1; jpeg compressed", b"x"), "JPEG cannot"),
        (images.depth_of, compressed("16UC1; compressedDepth png", b""), "empty"),
        (images.depth_of, compressed("16UC1; compressedDepth zz", bytes(30)), "codec zz"),
        (images.depth_of, compressed("16UC1; compressedDepth rvl", bytes(12) + rvl(FLAT)[:-4]),
         "cut short"),
    ],
)  # fmt: skip
def test_an_unusable_image_is_named(read, image, why):
    with pytest.raises(FaultError, match=why):
        read(image)


def info(**changes):
    message = images.info_msg(Header(), PINHOLE, 320, 240)
    for name, value in changes.items():
        setattr(message, name, value)
    return message


@pytest.mark.parametrize(
    ("model", "d"),
    [
        ("plumb_bob", [-0.3, 0.1, 0.0, 0.0, 0.02]),
        ("rational_polynomial", [0.5, 0.1, 0.0, 0.0, 0.0, 0.9, 0.0, 0.0]),
        ("equidistant", [0.05, -0.02, 0.0, 0.0]),
        ("equidistant", [0.0] * 5),
    ],
)
def test_a_distorted_spot_returns_to_where_a_pinhole_sees_it(model, d):
    ideal, focal, middle = np.array([290, 30]), (300.0, 310.0), (161.0, 118.0)
    r = np.linalg.norm(ray := (ideal - middle) / focal)
    if model == "equidistant":
        angle = np.arctan(r)
        gain = angle * (1 + d[0] * angle**2 + d[1] * angle**4) / r
    else:
        gain = (1 + d[0] * r**2 + d[1] * r**4 + d[4] * r**6) / (1 + [*d, 0][5] * r**2)
    depth_m, (x, y) = np.ones((240, 320), "f4"), np.rint(gain * ray * focal + middle).astype(int)
    depth_m[y - 2 : y + 3, x - 2 : x + 3] = 0.5
    flat = images.lens_of(info(distortion_model=model, d=d)).undistorted(depth_m)
    assert np.abs(ideal - (x, y)).max() > 5
    assert np.argwhere(flat == 0.5).mean(axis=0)[::-1] == pytest.approx(ideal, abs=1)
    assert set(np.unique(flat)) <= {0.0, 0.5, 1.0}
    assert images.lens_of(info(distortion_model=model, d=d), True).undistorted(depth_m) is depth_m


def test_binning_and_a_region_of_interest_change_the_intrinsics():
    roi = RegionOfInterest(x_offset=40, y_offset=20, width=200, height=160)
    lens = images.lens_of(info(roi=roi, binning_x=2, binning_y=2))
    assert (lens.width, lens.height) == (100, 80)
    assert lens.pinhole == Intrinsics(150.0, 155.0, 60.25, 48.75)


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"width": 300}, "320x240, but the camera info is for 300x240"),
        ({"width": 640, "height": 480}, "does not fit the image: its centre"),
        ({"k": np.zeros(9)}, "no focal length"),
        ({"distortion_model": "omni", "d": [0.1]}, "'omni' is not supported"),
        ({"d": [0.1, 0.2]}, "2 coefficients"),
    ],
)
def test_camera_info_that_does_not_fit_is_named(changes, why):
    with pytest.raises(FaultError, match=why):
        images.require_described(
            "colour", Image(), np.zeros((240, 320)), images.lens_of(info(**changes)), ""
        )
