"""The profile's camera section."""

from typing import Literal, Self

from pydantic import Field, model_validator

from saycan_ros.settings.schema import Number, Strict
from saycan_ros.settings.values import Pose, RosName, Volume

Mounting = Literal["fixed", "wrist"]


class Camera(Strict):
    color: RosName = Field(
        "/camera/camera/color/image_raw", description="The colour image. May end in `/compressed`."
    )
    depth: RosName = Field(
        "/camera/camera/aligned_depth_to_color/image_raw",
        description="Depth, aligned to colour. May end in `/compressedDepth`.",
    )
    info: RosName = Field("/camera/camera/color/camera_info", description="The colour intrinsics.")
    rectified: bool = Field(False, description="The driver has already undone the distortion.")
    depth_scale: Number = Field(
        1.0, ge=0.0001, le=1000.0, description="Multiplies depth that is in an unusual unit."
    )
    min_range: Number = Field(
        0.0, ge=0.0, le=1.0, description="It is blind nearer than this, in metres."
    )
    mount: Mounting = Field("fixed", description="`fixed`, or `wrist`: it moves with `tool.link`.")
    calibration: str | None = Field(
        None, description="A file from `saycan calibrate` or easy_handeye2."
    )
    pose: Pose | None = Field(
        None,
        description="The colour optical frame in `frame`, or on the wrist in `tool.link`. "
        "Without it or `calibration`, TF is used.",
    )
    body: Volume | None = Field(
        None, description="On the wrist: a box in `tool.link` round the camera and its bracket."
    )
    look_from: tuple[tuple[Number, ...], ...] = Field(
        (), max_length=8, description="On the wrist: joint positions to look from, besides home."
    )
    notice_bumps: bool = Field(True, description="`false` leaves only the check of the table.")
    bump_tolerance: Number = Field(
        0.01, ge=0.004, le=0.05, description="An error of its pose that refuses tasks, in metres."
    )

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.pose and self.calibration:
            raise ValueError("give pose or calibration, and set the other to null")
        if self.on_wrist and not (self.body and self.min_range):
            raise ValueError("a camera on the wrist needs body, to keep it clear, and min_range")
        if not self.on_wrist and (self.body or self.look_from):
            raise ValueError("body and look_from are for `mount: wrist`")
        return self

    @property
    def on_wrist(self) -> bool:
        return self.mount == "wrist"
