"""The latest TF, for finding where the camera is mounted."""

import math

import numpy as np
from geometry_msgs.msg import Transform, TransformStamped
from scipy.spatial.transform import Rotation
from tf2_msgs.msg import TFMessage

from saycan_ros.core.errors import FaultError
from saycan_ros.core.geometry import Array, pose_at
from saycan_ros.ros.demand import OnDemand
from saycan_ros.ros.host import LATCHED_BY_MANY, Host


def transform_msg(parent: str, child: str, pose: Array) -> TransformStamped:
    message = TransformStamped(child_frame_id=child)
    message.header.frame_id = parent
    shift, turn = message.transform.translation, message.transform.rotation
    shift.x, shift.y, shift.z = pose[:3, 3].tolist()
    turn.x, turn.y, turn.z, turn.w = Rotation.from_matrix(pose[:3, :3]).as_quat().tolist()
    return message


def _pose(transform: Transform) -> Array:
    shift, turn = transform.translation, transform.rotation
    pose = pose_at((shift.x, shift.y, shift.z))
    pose[:3, :3] = Rotation.from_quat((turn.x, turn.y, turn.z, turn.w)).as_matrix()
    return pose


def _is_valid(link: TransformStamped) -> bool:
    """tf2 ignores any other, so a lab may have been publishing one for years."""
    parent, child = link.header.frame_id.lstrip("/"), link.child_frame_id.lstrip("/")
    shift, turn = link.transform.translation, link.transform.rotation
    unit = abs(math.hypot(turn.x, turn.y, turn.z, turn.w) ** 2 - 1) < 0.01
    return unit and math.isfinite(shift.x + shift.y + shift.z) and parent not in ("", child)


class Transforms:
    def __init__(self, host: Host, demand: OnDemand) -> None:
        self._parents: dict[str, dict[str, Transform]] = {}
        host.node.create_subscription(
            TFMessage, host.driver("/tf_static"), self._add, LATCHED_BY_MANY
        )
        demand.add(TFMessage, host.driver("/tf"), self._add, depth=10)

    def _add(self, message: TFMessage) -> None:
        for link in filter(_is_valid, message.transforms):
            parents = self._parents.setdefault(link.child_frame_id.lstrip("/"), {})
            parents[link.header.frame_id.lstrip("/")] = link.transform

    def chain(self, frame: str) -> dict[str, Array]:
        """The pose of `frame` in itself and in each of its ancestors."""
        poses: dict[str, Array] = {frame: np.eye(4)}
        while parents := dict(self._parents.get(frame, {})):
            if len(parents) > 1:
                raise FaultError(
                    f"TF gives {frame} two parents, {' and '.join(parents)}. Publish the "
                    "calibration to camera_link instead, or name its file as camera.calibration; "
                    "then restart the perception node"
                )
            ((parent, transform),) = parents.items()
            if parent in poses:
                raise FaultError(f"TF has a loop through {parent}")
            poses[parent], frame = _pose(transform) @ poses[frame], parent
        return poses
