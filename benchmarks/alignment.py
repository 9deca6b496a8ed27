"""The check of alignment on real frames: `python -m benchmarks.alignment DIR FX,FY,CX,CY`.

DIR holds aligned pairs, NAME-color.png and NAME-depth.png in millimetres.
"""

import sys
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from saycan_ros.camera.parallax import require_no_parallax
from saycan_ros.core.errors import FaultError
from saycan_ros.core.frame import Frame, Intrinsics
from saycan_ros.perception.alignment import require_aligned
from saycan_ros.perception.cloud import MOST_PIXELS
from saycan_ros.perception.view import View

SENSORS = {"aligned": (0, 1), "15 mm aside": (0.015, 1), "15 mm aside, wider": (0.015, 0.63),
           "50 mm aside": (-0.05, 1)}  # fmt: skip


def from_beside(frame, baseline_m, scale):
    """With the depth of a sensor beside the colour one, whose focal length is `scale` of its."""
    (rows, columns), lens = np.nonzero(frame.depth_m), frame.intrinsics
    z = frame.depth_m[rows, columns]
    x = np.rint(lens.cx + scale * (columns - lens.cx + baseline_m * lens.fx / z)).astype(int)
    y = np.rint(lens.cy + scale * (rows - lens.cy)).astype(int)
    depth_m = np.full_like(frame.depth_m, np.inf)
    inside = (x >= 0) & (x < depth_m.shape[1])
    np.minimum.at(depth_m, (y[inside], x[inside]), z[inside])
    return replace(frame, depth_m=np.nan_to_num(depth_m, posinf=0))


def refused(frame):
    try:
        require_no_parallax(frame)
        require_aligned(View.of(frame, MOST_PIXELS))
    except FaultError:
        return True
    return False


if __name__ == "__main__":
    lens, frames = Intrinsics(*map(float, sys.argv[2].split(","))), []
    for path in sorted(Path(sys.argv[1]).glob("*-color.png")):
        depth = cv2.imread(str(path).replace("-color.png", "-depth.png"), cv2.IMREAD_UNCHANGED)
        rgb = cv2.cvtColor(cv2.imread(str(path)), cv2.COLOR_BGR2RGB)
        frames.append(Frame(rgb, (depth / 1000).astype(np.float32), lens, np.eye(4)))
    for name, sensor in SENSORS.items():
        count = sum(refused(from_beside(frame, *sensor)) for frame in frames)
        print(f"{name}: {count} of {len(frames)} refused")
