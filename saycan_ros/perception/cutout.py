"""An object cut out of a picture, and the parts of its look that need no network."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from saycan_ros.core.errors import BadInputError
from saycan_ros.core.geometry import Array
from saycan_ros.perception.cloud import Cloud, thinned
from saycan_ros.perception.ground import table_colored
from saycan_ros.perception.view import Mask

BACKDROP = (124, 116, 104)
"""ImageNet's mean colour."""
HIDING_M, LEAST_HIDING_PIXELS, HALO_PIXELS = 0.02, 7, 9
LEAST_SIDE, CUT_SIDE, CUT_MARGIN = 16, 240, 0.2
SWATCHES = np.array(
    [
        (light, a, b)
        for light in (10, 35, 60, 85)
        for a in range(-45, 76, 15)
        for b in range(-60, 76, 15)
    ]
)
SWATCH_SPREAD = (14, 11, 11)
"""In CIELAB."""


@dataclass(frozen=True, eq=False)
class Cutout:
    color: NDArray[np.uint8]
    mask: Mask
    size_m: float = 0.0
    """Its longest extent, or 0 without depth."""

    @classmethod
    def of_surface(cls, surface: Cloud) -> "Cutout":
        """Its convex outline, less the table, and with whatever hides it painted over."""
        view, (x0, y0, x1, y1) = surface.view, surface.rectangle
        own, color = surface.mask[y0:y1, x0:x1].astype(np.uint8), view.color[y0:y1, x0:x1].copy()
        outline = np.zeros_like(own)
        cv2.fillConvexPoly(outline, cv2.convexHull(cv2.findNonZero(own)), (1,))
        rows, columns = np.nonzero(outline > own)
        pixels, table_m = (rows + y0) * view.width + columns + x0, surface.table_height_m
        bare = table_colored(view, pixels, table_m, surface.tolerance_m)
        outline[rows[bare], columns[bare]] = 0
        hidden = np.zeros_like(own)
        raised = view.points(pixels)[:, 2] > table_m + HIDING_M
        hidden[rows, columns] = raised & (view.depth_m.ravel()[pixels] > 0) & ~bare
        hidden = np.asarray(
            cv2.morphologyEx(hidden, cv2.MORPH_OPEN, np.ones((LEAST_HIDING_PIXELS,) * 2))
        )
        halo = cv2.dilate(hidden, np.ones((HALO_PIXELS,) * 2))
        color = np.asarray(cv2.inpaint(color, halo, 3, cv2.INPAINT_TELEA), np.uint8)
        points = thinned(surface.points, 150)
        size_m = float(
            np.percentile(np.linalg.norm(points - points[:, None], axis=2).max(axis=1), 85)
        )
        return cls(color, cv2.medianBlur(outline, 5) + own > 0, size_m)

    @classmethod
    def of_picture(cls, color: NDArray[np.uint8], rectangle: tuple[int, int, int, int]) -> "Cutout":
        """What GrabCut tells from the background within a rectangle, or else all of that."""
        (x0, y0, x1, y1), (height, width) = rectangle, color.shape[:2]
        if not (
            0 <= x0 <= x1 - LEAST_SIDE <= width - LEAST_SIDE
            and 0 <= y0 <= y1 - LEAST_SIDE <= height - LEAST_SIDE
        ):
            raise BadInputError(
                f"the box must lie in the {width}x{height} image, "
                f"and be {LEAST_SIDE} pixels or more each way"
            )
        longest = max(x1 - x0, y1 - y0)
        margin, zoom = round(CUT_MARGIN * longest), min(1.0, CUT_SIDE / longest)
        around = np.s_[max(y0 - margin, 0) : y1 + margin, max(x0 - margin, 0) : x1 + margin]
        marks = np.zeros((height, width), np.uint8)
        marks[max(y0, 1) : min(y1, height - 1), max(x0, 1) : min(x1, width - 1)] = cv2.GC_PR_FGD
        small = np.asarray(
            cv2.resize(color[around], None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
        )
        marks = np.asarray(
            cv2.resize(marks[around], small.shape[1::-1], interpolation=cv2.INTER_NEAREST)
        )
        boxed = marks > 0
        if boxed.any() and not boxed.all():
            cv2.setRNGSeed(0)
            ground, figure = np.zeros((2, 1, 65))
            cv2.grabCut(small, marks, (0, 0, 0, 0), ground, figure, 3, cv2.GC_INIT_WITH_MASK)
        found = marks == cv2.GC_PR_FGD
        return cls(
            small.astype(np.uint8),
            found if found.sum() > boxed.sum() / 4 else boxed | (not boxed.any()),
        )

    def square(self, side: int) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
        """Its picture on a plain backdrop, and its mask, centred and filling a square."""
        mask = self.mask.astype(np.uint8)
        (x, y), radius = cv2.minEnclosingCircle(cv2.findNonZero(mask))
        zoom = side / 2 / max(radius, 1)
        warp = np.array([[zoom, 0, side / 2 - zoom * x], [0, zoom, side / 2 - zoom * y]])
        plain = np.where(self.mask[..., None], self.color, np.array(BACKDROP, np.uint8))
        if zoom < 1:
            plain = np.asarray(cv2.GaussianBlur(plain, (0, 0), 0.4 / zoom))
        picture = cv2.warpAffine(
            plain, warp, (side, side), flags=cv2.INTER_CUBIC, borderValue=BACKDROP
        )
        return np.asarray(picture, np.uint8), np.asarray(
            cv2.warpAffine(mask, warp, (side, side)), np.uint8
        )

    def colors(self) -> Array:
        """A unit vector, whose product with another says how alike their colours are."""
        rgb = thinned(self.color[self.mask].astype(np.float32) / 255, 600)
        lab = cv2.cvtColor(rgb[None], cv2.COLOR_RGB2Lab)[0]
        near = np.exp(-0.5 * np.square((lab[:, None] - SWATCHES) / SWATCH_SPREAD).sum(axis=2))
        return np.asarray(np.sqrt((near / near.sum(axis=1, keepdims=True)).mean(axis=0)))
