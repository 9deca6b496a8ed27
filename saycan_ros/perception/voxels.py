"""A quick, coarse look at what is on the table, for use while the arm moves."""

import contextlib

import numpy as np
from numpy.typing import NDArray

from saycan_ros.core.errors import FaultError
from saycan_ros.core.frame import Frame, RobotView
from saycan_ros.core.geometry import Box
from saycan_ros.perception.robot_mask import on_robot
from saycan_ros.perception.table import levelled
from saycan_ros.perception.view import View

MOST_PIXELS = 110_000
VOXEL_M = 0.02
LEAST_HEIGHT_M = 0.015
ROBOT_PAD_M = 0.03
SPECKLE_STEP_M = 0.03


def occupancy(
    frame: Frame, robot: RobotView, region: Box, table_height_m: float
) -> NDArray[np.float32]:
    """(n, 3): one seen point in each voxel that holds something other than table or robot."""
    view = View.of(frame, MOST_PIXELS)
    with contextlib.suppress(FaultError):  # An intruder may be hiding the table.
        view, _ = levelled(view, region, table_height_m)
    raised = view.above(table_height_m + LEAST_HEIGHT_M) & ~view.flying(SPECKLE_STEP_M)
    points = view.points(np.flatnonzero(view.without_speckle(raised, SPECKLE_STEP_M)))
    points = points[region.contains(points)]
    points = points[~on_robot(robot, points, ROBOT_PAD_M)]
    voxels = np.floor(points / VOXEL_M).astype(np.int64) @ (1 << 40, 1 << 20, 1)
    return np.asarray(points[np.unique(voxels, return_index=True)[1]], np.float32)
