"""The kinds of value that several files and sections share."""

import re
from typing import Annotated, Self

import numpy as np
from pydantic import AfterValidator, Field, model_validator

from saycan_ros.core.geometry import Box, vec3
from saycan_ros.settings.schema import Number, Strict

MAX_DISTANCE_M, MAX_NAME_CHARS, MAX_ZONES = 10.0, 60, 150


def _in_metres(value: float) -> float:
    if abs(value) > MAX_DISTANCE_M:
        raise ValueError(f"is over {MAX_DISTANCE_M:g} m; give it in metres")
    return value


def _ros_name(name: str) -> str:
    if not re.fullmatch(r"(/[A-Za-z_]\w*)+", name, re.ASCII):
        raise ValueError("expected a full ROS name, such as /robot/joint_states")
    return name


def tidy(text: str) -> str:
    name = " ".join(text.lower().split())
    if not name.isprintable() or not 0 < len(name) <= MAX_NAME_CHARS:
        raise ValueError(f"a name has 1 to {MAX_NAME_CHARS} printable characters")
    return name


def _distinct(zones: dict[str, tuple[float, float]]) -> dict[str, tuple[float, float]]:
    names = [tidy(written) for written in zones]
    for name in (name for name in names if names.count(name) > 1):
        raise ValueError(f"the name {name!r} is already taken")
    return dict(zip(names, zones.values(), strict=True))


Metres = Annotated[Number, AfterValidator(_in_metres)]
Xy = tuple[Metres, Metres]
Xyz = tuple[Metres, Metres, Metres]
Zones = Annotated[dict[str, Xy], Field(max_length=MAX_ZONES), AfterValidator(_distinct)]
RosName = Annotated[str, AfterValidator(_ros_name)]


class Pose(Strict):
    xyz: Xyz = Field((0.0, 0.0, 0.0), description="Position, in metres.")
    rpy_deg: tuple[Number, Number, Number] = Field(
        (0.0, 0.0, 0.0), description="Roll, pitch and yaw as in URDF, in degrees."
    )


class Volume(Strict):
    name: str = Field("", description="What refusals call it.")
    min: Xyz = Field(description="The corner with the lowest x, y and z.")
    max: Xyz = Field(description="The opposite corner.")

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if not all(low < high for low, high in zip(self.min, self.max, strict=True)):
            raise ValueError("each value of max must exceed that of min")
        return self

    @property
    def box(self) -> Box:
        return Box(vec3(np.add(self.min, self.max) / 2), vec3(np.subtract(self.max, self.min)))
