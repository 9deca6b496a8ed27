"""What has been captured so far, in a file that survives a kill."""

from dataclasses import astuple
from pathlib import Path
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field
from scipy.spatial.transform import Rotation

from saycan_ros.calibration.board import CORNERS, LEAST_CORNERS, Board
from saycan_ros.core.errors import BadInputError
from saycan_ros.core.frame import Intrinsics
from saycan_ros.core.geometry import Array
from saycan_ros.settings.calibration import Transform
from saycan_ros.settings.camera import Mounting
from saycan_ros.settings.files import read_yaml, write_yaml
from saycan_ros.settings.schema import Number, Strict, validated

NEW_M, NEW_DEG = 0.03, 5.0
Positive = Annotated[Number, Field(gt=0)]


class Capture(Strict):
    hand: Transform
    """`tool.link` in the profile's frame."""
    lens: tuple[Positive, Positive, Number, Number]
    corners: dict[Annotated[int, Field(ge=0, lt=CORNERS)], tuple[Number, Number]] = Field(
        min_length=LEAST_CORNERS
    )
    """In the undistorted picture."""

    @classmethod
    def of(cls, hand: Array, lens: Intrinsics, corners: dict[int, tuple[float, float]]) -> Self:
        return cls(hand=Transform.of(hand), lens=astuple(lens), corners=corners)


class Captures(Strict):
    format: Literal[1]
    mount: Mounting
    frame: str
    tool_link: str
    optical_frame: str
    square_mm: Positive
    captures: tuple[Capture, ...] = ()

    @classmethod
    def load(cls, path: Path) -> Self:
        return validated(cls, read_yaml(path), path)

    @property
    def board(self) -> Board:
        return Board(self.square_mm)

    def resumed(self, path: Path) -> Self:
        """What `path` holds, if it was begun with the same set-up as this."""
        if not path.exists():
            return self
        earlier = self.load(path)
        for key, now in self.model_dump(exclude={"captures"}).items():
            if (then := getattr(earlier, key)) != now:
                raise BadInputError(f"{path} was captured with {key} {then}, not {now}; delete it")
        return earlier

    def is_new(self, hand: Array) -> bool:
        steps = (np.linalg.inv(capture.hand.matrix) @ hand for capture in self.captures)
        return all(
            np.linalg.norm(step[:3, 3]) > NEW_M
            or np.degrees(Rotation.from_matrix(step[:3, :3]).magnitude()) > NEW_DEG
            for step in steps
        )

    def saved_with(self, capture: Capture, path: Path) -> Self:
        more = self.model_copy(update={"captures": (*self.captures, capture)})
        write_yaml(path, more)
        return more
