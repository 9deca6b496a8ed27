"""What a real camera's frame must pass before anything is planned on it."""

import numpy as np

from saycan_ros.camera.bump import require_unmoved
from saycan_ros.camera.parallax import require_no_parallax
from saycan_ros.core.frame import Frame
from saycan_ros.motion.robot import Posture, Robot, viewpoint_at
from saycan_ros.settings.profile import Profile

TALLEST_M = 0.15
BLIND_SHARE = 0.9


def require_trusted(frame: Frame, robot: Robot, posture: Posture) -> None:
    if robot.profile.camera.on_wrist and viewpoint_at(robot.profile, posture.joints) is None:
        return  # It may face anything from here, and the arm must be able to go home.
    require_no_parallax(frame)
    require_unmoved(frame, robot, posture)


def too_close(frame: Frame, profile: Profile) -> bool:
    """Depth is empty, and rightly so: a camera on the wrist is down among the things."""
    height_m = frame.camera_pose[2, 3] - profile.table.height
    low = profile.camera.on_wrist and height_m < profile.camera.min_range + TALLEST_M
    return bool(low and np.mean(frame.depth_m[::4, ::4] == 0) > BLIND_SHARE)
