"""The ChArUco board: its drawing, and finding it in a picture."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from saycan_ros.core.geometry import Array

COLUMNS, ROWS, SQUARE_MM = 7, 5, 35.0
"""Fits both A4 and Letter."""
CORNERS = (COLUMNS - 1) * (ROWS - 1)
CELLS, MARKER_CELLS = 8, 6
"""Across a square, and across the marker in it."""
LEAST_CORNERS = 10
MARGIN_MM = 9.0


@dataclass(frozen=True)
class Board:
    """Its frame starts at the top left, with x to the right, y down and z into the paper."""

    square_mm: float = SQUARE_MM

    @cached_property
    def _charuco(self) -> cv2.aruco.CharucoBoard:
        square_m = self.square_mm / 1000
        markers = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
        return cv2.aruco.CharucoBoard(
            (COLUMNS, ROWS), square_m, square_m * MARKER_CELLS / CELLS, markers
        )

    @property
    def corners_m(self) -> Array:
        return np.asarray(self._charuco.getChessboardCorners(), float).reshape(-1, 3)

    def cells(self) -> NDArray[np.bool_]:
        """True where it is white."""
        drawn = self._charuco.generateImage((10 * CELLS * COLUMNS, 10 * CELLS * ROWS))
        return np.asarray(drawn[5::10, 5::10] > 127)

    def svg(self) -> str:
        """One unit is one millimetre on paper."""
        cell_mm = self.square_mm / CELLS
        width, height = (count * self.square_mm + 2 * MARGIN_MM for count in (COLUMNS, ROWS))
        black = "".join(f"M{x} {y}h1v1h-1z" for y, x in np.argwhere(~self.cells()))
        note = f"Print at 100%. Square: {self.square_mm:g} mm. Width: {width - 2 * MARGIN_MM:g} mm."
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}mm" height="{height:g}mm" '
            f'viewBox="0 0 {width:g} {height:g}">\n'
            "<style>@page { size: landscape; margin: 5mm }</style>\n"
            f'<rect width="{width:g}" height="{height:g}" fill="white"/>\n'
            f'<path transform="translate({MARGIN_MM:g} {MARGIN_MM:g}) scale({cell_mm:g})" '
            f'd="{black}"/>\n'
            f'<text x="{MARGIN_MM:g}" y="{height - 2:g}" font-family="sans-serif" font-size="3" '
            f'fill="gray">{note}</text>\n</svg>\n'
        )

    def find(self, rgb: NDArray[np.uint8]) -> dict[int, tuple[float, float]]:
        """The column and row of each inner corner, by its number. Empty if too few show."""
        gray = cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY)
        found, numbers, _, _ = cv2.aruco.CharucoDetector(self._charuco).detectBoard(gray)
        if numbers is None or len(numbers) < LEAST_CORNERS:
            return {}
        spots = np.array(found, np.float32).reshape(-1, 1, 2)
        # Some releases of OpenCV give these half a pixel off, so each is found once more. The
        # window stays within the white border that surrounds the markers.
        apart = np.linalg.norm(spots - spots[:, 0], axis=2)
        reach = max(2, int(apart[apart > 0].min() / CELLS))
        until = (cv2.TERM_CRITERIA_COUNT + cv2.TERM_CRITERIA_EPS, 50, 0.001)
        exact = cv2.cornerSubPix(gray, spots, (reach, reach), (-1, -1), until).reshape(-1, 2)
        pairs = zip(numbers.ravel().tolist(), exact.astype(float).round(3).tolist(), strict=True)
        return {int(number): (x, y) for number, (x, y) in pairs}
