"""The coloured points that stand above the table."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from saycan_ros.core.frame import Frame
from saycan_ros.core.geometry import Array, Box
from saycan_ros.perception.colors import tints
from saycan_ros.perception.ground import table_colored
from saycan_ros.perception.table import levelled
from saycan_ros.perception.view import Indices, Mask, View

Number = TypeVar("Number", np.float32, np.float64)

MOST_PIXELS = 1_000_000
LEAST_HEIGHT_M = 0.007
LEAST_TOLERANCE_M = 0.0035
SPECKLE_STEP_PIXELS = 6


@dataclass(frozen=True, eq=False)
class Cloud:
    view: View
    table_height_m: float
    tolerance_m: float
    """A point this close to a surface is on it."""
    pixels: Indices
    points: Array
    rgb: Array
    tints: Array

    @classmethod
    def of(cls, frame: Frame, region: Box, table_height_m: float) -> Cloud:
        view, noise_m = levelled(View.of(frame, MOST_PIXELS), region, table_height_m)
        raised = view.above(table_height_m + max(LEAST_HEIGHT_M, 4 * noise_m))
        if 4 * noise_m > LEAST_HEIGHT_M:  # A pen is lost in such noise, but for its colour.
            low = view.above(table_height_m + max(LEAST_HEIGHT_M, 2.5 * noise_m)) & ~raised
            raised[low] = ~table_colored(view, np.flatnonzero(low), table_height_m, 3 * noise_m)
        pixels = np.flatnonzero(raised)
        points = view.points(pixels)
        within = region.contains(points)
        pixels, points = pixels[within], points[within]
        rgb = view.color.reshape(-1, 3)[pixels].astype(float)
        tolerance_m = max(LEAST_TOLERANCE_M, 3 * noise_m)
        return cls(view, table_height_m, tolerance_m, pixels, points, rgb, tints(rgb))

    def __len__(self) -> int:
        return len(self.pixels)

    def __getitem__(self, chosen: Mask | Indices) -> Cloud:
        index = np.flatnonzero(chosen) if chosen.dtype == bool else chosen
        return replace(
            self,
            pixels=self.pixels[index],
            points=self.points.take(index, axis=0),
            rgb=self.rgb.take(index, axis=0),
            tints=self.tints.take(index, axis=0),
        )

    def only(self, parts: Sequence[Cloud]) -> Cloud:
        """Several parts of it, as one."""
        return parts[0] if len(parts) == 1 else self[self._among(parts)]

    def without(self, parts: Iterable[Cloud]) -> Cloud:
        among = self._among(parts)
        return self[~among] if among.any() else self

    def _among(self, parts: Iterable[Cloud]) -> Mask:
        marked = np.zeros(self.view.depth_m.size, bool)
        for part in parts:
            marked[part.pixels] = True
        return marked[self.pixels]

    @property
    def mask(self) -> Mask:
        """Its pixels, as an image."""
        mask = np.zeros(self.view.depth_m.shape, bool)
        mask.ravel()[self.pixels] = True
        return mask

    @property
    def rectangle(self) -> tuple[int, int, int, int]:
        """x0, y0, x1 and y1 round its pixels."""
        rows, columns = np.divmod(self.pixels, self.view.width)
        return int(columns.min()), int(rows.min()), int(columns.max()) + 1, int(rows.max()) + 1

    @cached_property
    def pixel_m(self) -> float:
        """The width of a pixel at the points' usual depth."""
        depths = thinned(self.view.depth_m.ravel()[self.pixels], 100)
        return float(depths.mean()) / self.view.lens.fx if len(self) else 0.0

    @property
    def area_m2(self) -> float:
        """The area that the points show to the camera."""
        return len(self) * self.pixel_m**2

    @property
    def tint(self) -> Array:
        return np.asarray(np.median(thinned(self.tints, 100), axis=0))

    def without_speckle(self) -> Cloud:
        kept = self.view.without_speckle(self.mask, SPECKLE_STEP_PIXELS * self.pixel_m)
        return self[kept.ravel()[self.pixels]]


def thinned(values: NDArray[Number], count: int) -> NDArray[Number]:
    """At most `count` rows, evenly spread."""
    if len(values) <= count:
        return values
    return values.take((np.arange(count) * (len(values) / count)).astype(np.intp), axis=0)
