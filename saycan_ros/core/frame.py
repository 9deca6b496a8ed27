"""What the sensors give at one moment."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from saycan_ros.core.geometry import Array
from saycan_ros.core.hand import Hand


@dataclass(frozen=True)
class Intrinsics:
    """A pinhole camera, in pixels."""

    fx: float
    fy: float
    cx: float
    cy: float


@dataclass(frozen=True, eq=False)
class Frame:
    color: NDArray[np.uint8]
    """(height, width, 3), RGB."""
    depth_m: NDArray[np.float32]
    """(height, width), along the optical axis, aligned to `color`. 0 or NaN where unknown."""
    intrinsics: Intrinsics
    camera_pose: Array
    """4x4, from the optical frame (x right, y down, z forward) to the profile's frame."""


@dataclass(frozen=True, eq=False)
class RobotView:
    """Where the robot was when a frame was taken, so that perception can tell it from the rest."""

    part_poses: Array
    """(n, 4, 4): the centre and axes of a box round each convex part of the robot."""
    part_sizes: Array
    """(n, 3): the full extents of those boxes."""
    tool_pose: Array
    """4x4: the point between the fingertips. z points out of the hand; the fingers close on y."""
    joints: tuple[float, ...]
    grip_width_m: float
    gripping: bool
    """The fingers are neither fully open nor fully shut, so they may be closed on something."""
    parked: bool
    hand: Hand | None = None
