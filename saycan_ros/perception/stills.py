"""A frame from image files, with no robot and no camera pose, and the scene that it shows."""

import math
from dataclasses import astuple, dataclass, replace
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from saycan_ros.core.errors import BadInputError, FaultError
from saycan_ros.core.frame import Frame, Intrinsics, RobotView
from saycan_ros.core.geometry import Box
from saycan_ros.core.scene import Scene
from saycan_ros.perception.cloud import LEAST_TOLERANCE_M, MOST_PIXELS, Cloud
from saycan_ros.perception.footprints import bounding_box
from saycan_ros.perception.naming import Namer
from saycan_ros.perception.perceiver import Perceiver
from saycan_ros.perception.support import posed_on_table
from saycan_ros.perception.table import table_outline
from saycan_ros.perception.view import View

MOST_BYTES, SIDE_RANGE = 100_000_000, (64, 8192)
DEPTH_RANGE_M = (0.15, 4.0)
MOST_OFF_CENTER, MOST_ASPECT, FIELD_RANGE_DEG = 0.12, 1.15, (20.0, 130.0)
AROUND_M, ABOVE_M, FARTHEST_M = 0.2, 1.0, 3.0
NO_ROBOT = RobotView(np.zeros((0, 4, 4)), np.zeros((0, 3)), np.eye(4), (), 0.0, False, True)

Rectangle = tuple[int, int, int, int]


def _read(path: Path, flags: int) -> NDArray[np.generic]:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES)
    except OSError as error:
        raise BadInputError(f"{path}: {error.strerror}") from error
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    try:
        image = cv2.imdecode(np.frombuffer(content or b"0", np.uint8), flags)
    except cv2.error:
        image = None
    if image is None:
        raise BadInputError(f"{path}: not an image, or a damaged one")
    if not SIDE_RANGE[0] <= min(image.shape[:2]) <= max(image.shape[:2]) <= SIDE_RANGE[1]:
        raise BadInputError(f"{path}: each side must be {SIDE_RANGE[0]} to {SIDE_RANGE[1]} pixels")
    return np.asarray(image)


def read_color(path: Path) -> NDArray[np.uint8]:
    return np.ascontiguousarray(_read(path, cv2.IMREAD_COLOR)[..., ::-1], np.uint8)


def read_frame(color_path: Path, depth_path: Path, lens: Intrinsics, unit_m: float = 0.0) -> Frame:
    """`unit_m` defaults to millimetres for whole numbers, and to metres for floats."""
    color, raw = read_color(color_path), _read(depth_path, cv2.IMREAD_UNCHANGED)
    if raw.ndim != 2 or raw.itemsize == 1:
        raise BadInputError(
            f"{depth_path}: not a depth image, which has one channel of 16-bit millimetres or "
            "float metres; this one is 8-bit or in colour, so its unit is unknown"
        )
    height, width = color.shape[:2]
    if raw.shape != (height, width):
        raise BadInputError(
            f"the depth image ({raw.shape[1]}x{raw.shape[0]}) is not aligned to the colour image "
            f"({width}x{height})"
        )
    _check_lens(lens, width, height)
    depth_m = raw.astype(np.float32) * np.float32(unit_m or (1 if raw.dtype.kind == "f" else 0.001))
    depth_m[~np.isfinite(depth_m) | (raw == np.iinfo(np.uint16).max)] = 0
    if (depth_m > 0).any():
        usual_m = float(np.median(depth_m[depth_m > 0]))
        if not DEPTH_RANGE_M[0] < usual_m < DEPTH_RANGE_M[1]:
            raise BadInputError(
                f"the depth image is in the wrong unit: it puts the scene {usual_m:.3g} m away; "
                "give its unit in metres with --depth-unit"
            )
    return Frame(color, depth_m, lens, np.eye(4))


def _check_lens(lens: Intrinsics, width: int, height: int) -> None:
    unfit = f"the intrinsics do not fit a {width}x{height} image"
    if not all(math.isfinite(value) and value > 0 for value in astuple(lens)):
        raise BadInputError(f"{unfit}: all four must be positive")
    if max(abs(lens.cx / width - 0.5), abs(lens.cy / height - 0.5)) > MOST_OFF_CENTER:
        raise BadInputError(f"{unfit}: their centre is ({lens.cx:g}, {lens.cy:g})")
    if not 1 / MOST_ASPECT < lens.fx / lens.fy < MOST_ASPECT:
        raise BadInputError(f"{unfit}: FX is {lens.fx:g} but FY is {lens.fy:g}")
    field_deg = 2 * math.degrees(math.atan(width / 2 / lens.fx))
    if not FIELD_RANGE_DEG[0] < field_deg < FIELD_RANGE_DEG[1]:
        raise BadInputError(f"{unfit}: they make its view {field_deg:.0f} degrees wide")


@dataclass(frozen=True, eq=False)
class Still:
    frame: Frame
    """Posed so that the table is at z = 0, with the origin under the camera."""
    scene: Scene
    perceiver: Perceiver

    @classmethod
    def of(cls, frame: Frame, namer: Namer | None = None) -> "Still":
        try:
            view = posed_on_table(View.of(frame, MOST_PIXELS))
            outline = table_outline(view, 0.0, LEAST_TOLERANCE_M).clip(-FARTHEST_M, FARTHEST_M)
            table = bounding_box(outline, -AROUND_M, ABOVE_M)
            x, y, z = table.size
            region = Box(table.center, (x + 2 * AROUND_M, y + 2 * AROUND_M, z), table.yaw)
            frame, perceiver = (
                replace(frame, camera_pose=view.pose),
                Perceiver(region, 0, (), namer=namer),
            )
            return cls(frame, perceiver.see(frame, NO_ROBOT), perceiver)
        except FaultError as error:
            raise BadInputError(str(error)) from error

    @property
    def surfaces(self) -> dict[str, Cloud]:
        return self.perceiver.surfaces

    def rectangle(self, name: str) -> Rectangle:
        """Round what shows of a thing, in the frame's own pixels."""
        surface = self.surfaces[name]
        scale = round(self.frame.depth_m.shape[1] / surface.view.width)
        x0, y0, x1, y1 = (scale * end for end in surface.rectangle)
        return x0, y0, min(x1, self.frame.depth_m.shape[1]), min(y1, len(self.frame.depth_m))
