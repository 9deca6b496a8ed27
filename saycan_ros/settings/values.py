"""The kinds of value that a profile's sections share."""

from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from saycan_ros.core.geometry import Box, vec3
from saycan_ros.settings.files import Number, Strict

Xyz = tuple[Number, Number, Number]
RosName = Annotated[str, Field(pattern=r"^(/[A-Za-z_]\w*)+$")]


class Pose(Strict):
    xyz: Xyz = Field((0.0, 0.0, 0.0), description="Position, in metres.")
    rpy_deg: Xyz = Field((0.0, 0.0, 0.0), description="Roll, pitch and yaw as in URDF, in degrees.")


class Volume(Strict):
    name: str = Field("", description="What refusals call it.")
    min: Xyz = Field(description="The corner with the lowest x, y and z.")
    max: Xyz = Field(description="The opposite corner.")

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if not all(0 < high - low <= 10 for low, high in zip(self.min, self.max, strict=True)):
            raise ValueError("each value of max must exceed that of min, by at most 10 metres")
        return self

    @property
    def box(self) -> Box:
        return Box(vec3(np.add(self.min, self.max) / 2), vec3(np.subtract(self.max, self.min)))
