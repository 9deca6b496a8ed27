"""Where the camera is: from the profile, a calibration file or TF, and from the arm's posture."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from saycan_ros.core.errors import BadInputError, FaultError
from saycan_ros.core.geometry import Array
from saycan_ros.motion.robot import Robot
from saycan_ros.motion.urdf import pose_matrix
from saycan_ros.settings.calibration import load_calibration

Ancestors = Callable[[str], dict[str, Array]]
"""From TF: a frame's pose in itself and in each of its ancestors, the nearest first."""


class DisconnectedError(FaultError):
    """TF lacks a link, which may still arrive."""


def _between(ancestors: Ancestors, frame: str, within: str, advice: str) -> Array:
    if frame == within:
        return np.eye(4)
    mine, theirs = ancestors(frame), ancestors(within)
    if (shared := next((name for name in mine if name in theirs), None)) is None:
        raise DisconnectedError(f"TF does not connect {within} to {frame}; {advice}")
    return np.asarray(np.linalg.inv(theirs[shared]) @ mine[shared])


def _require_carried(robot: Robot, chain: list[str]) -> None:
    """The nearest of the robot's links must move just as the profile says that the camera does."""
    profile = robot.profile
    link = next((name for name in chain if robot.has_link(name)), profile.frame)
    if not robot.are_joined(link, profile.camera_link()):
        how = "moves with" if not robot.are_joined(link, profile.frame) else "is fixed to"
        raise FaultError(
            f"the camera {how} {link}, but camera.mount is {profile.camera.mount}; "
            "it must be `fixed`, or on the `wrist` and move with tool.link"
        )


def _from_file(robot: Robot, path: Path, optical: str, ancestors: Ancestors) -> Array:
    calibration, profile = load_calibration(path), robot.profile
    if calibration.mount != profile.camera.mount:
        raise BadInputError(
            f"{path} is for `mount: {calibration.mount}`, unlike the profile's camera.mount"
        )
    link, parent, advice = profile.camera_link(), calibration.parent, f"{path} needs that"
    if robot.has_link(parent):
        _require_carried(robot, [parent])
        start = np.linalg.inv(robot.link_pose(link, robot.home)) @ robot.link_pose(
            parent, robot.home
        )
    else:
        start = _between(ancestors, parent, link, advice)
        _require_carried(robot, list(ancestors(parent)))
    rest = _between(ancestors, optical, calibration.child, advice)
    return np.asarray(start @ calibration.transform.matrix @ rest)


def mounted_pose(robot: Robot, optical: str, ancestors: Ancestors) -> Array:
    """Of the `optical` frame, in the link that carries the camera."""
    camera = robot.profile.camera
    if camera.pose:
        return pose_matrix(camera.pose)
    if camera.calibration:
        return _from_file(robot, Path(camera.calibration), optical, ancestors)
    advice = "run `saycan calibrate`, and name its file as camera.calibration"
    pose = _between(ancestors, optical, robot.profile.camera_link(), advice)
    _require_carried(robot, list(ancestors(optical)))
    return pose
