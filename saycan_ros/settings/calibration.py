"""Calibration files: ours, and easy_handeye2's."""

import math
from pathlib import Path
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import AfterValidator, ConfigDict, Field, model_validator
from scipy.spatial.transform import Rotation

from saycan_ros.core.geometry import Array, pose_at
from saycan_ros.settings.camera import Mounting
from saycan_ros.settings.files import read_yaml
from saycan_ros.settings.schema import Number, Strict, validated
from saycan_ros.settings.values import Metres

FrameName = Annotated[str, Field(min_length=1), AfterValidator(lambda name: name.lstrip("/"))]


class Translation(Strict):
    x: Metres
    y: Metres
    z: Metres


class Quaternion(Strict):
    x: Number
    y: Number
    z: Number
    w: Number


class Transform(Strict):
    translation: Translation
    rotation: Quaternion

    @model_validator(mode="after")
    def _rigid(self) -> Self:
        if abs(math.hypot(*self.rotation.model_dump().values()) - 1) > 0.01:
            raise ValueError("rotation is not a unit quaternion")
        return self

    @classmethod
    def of(cls, pose: Array) -> Self:
        x, y, z = pose[:3, 3].round(7).tolist()
        i, j, k, w = Rotation.from_matrix(pose[:3, :3]).as_quat().round(9).tolist()
        return cls(translation=Translation(x=x, y=y, z=z), rotation=Quaternion(x=i, y=j, z=k, w=w))

    @property
    def matrix(self) -> Array:
        shift, turn = self.translation, self.rotation
        pose = pose_at((shift.x, shift.y, shift.z))
        pose[:3, :3] = Rotation.from_quat(np.array([turn.x, turn.y, turn.z, turn.w])).as_matrix()
        return pose


class Calibration(Strict):
    format: Literal[1]
    mount: Mounting
    parent: FrameName
    child: FrameName
    """Any of the camera's frames. TF leads from it to the colour optical one."""
    transform: Transform
    poses: int | None = None
    error_mm: Number | None = None


class _HandEyeParameters(Strict):
    """The keys that say what the transform joins. The rest are easy_handeye2's own affair."""

    model_config = ConfigDict(extra="ignore")

    calibration_type: Literal["eye_in_hand", "eye_on_base"]
    robot_base_frame: FrameName
    robot_effector_frame: FrameName
    tracking_base_frame: FrameName


class _EasyHandEye(Strict):
    parameters: _HandEyeParameters
    transform: Transform


def load_calibration(path: Path) -> Calibration:
    content = read_yaml(path)
    if "parameters" not in content:
        return validated(Calibration, content, path)
    theirs = validated(_EasyHandEye, content, path)
    frames, in_hand = theirs.parameters, theirs.parameters.calibration_type == "eye_in_hand"
    return Calibration(
        format=1,
        mount="wrist" if in_hand else "fixed",
        parent=frames.robot_effector_frame if in_hand else frames.robot_base_frame,
        child=frames.tracking_base_frame,
        transform=theirs.transform,
    )
