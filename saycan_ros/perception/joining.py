"""Decides which pieces of surface are one object, from their seams, colours and footprints."""

import heapq
import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from saycan_ros.core.geometry import Array
from saycan_ros.perception.colors import likeness
from saycan_ros.perception.footprints import hull
from saycan_ros.perception.view import Indices

SMOOTH_DEG, ALIKE_DEG, BLEND_DEG = 20.0, 14.0, 24.0
"""The crease that a seam within one object may have, and what its colours add to that."""
BLENDS_ABOVE, WITHIN_SHARE, SAME_RIM_M = 0.58, 0.45, 0.014
LEAST_SEAM_SHARE = 0.3
"""Of the smaller piece's breadth. A shorter seam shows only that two things touch."""
LIMB_DEG, SHARP_DEG = 44.0, 68.0
LIMB_ALIKE, HEM_SHARE = 0.2, 2.4
ALIKE_ABOVE, CLOSE_ABOVE, SAME_ABOVE = 0.5, 0.72, 0.85
CRUMB_M2, SMALL_M2, LIMB_M2, WHOLE_M2 = 2.5e-4, 1.6e-3, 3.2e-3, 5e-3
"""The larger a piece, the more it takes to call it part of another."""
STANDS_BELOW_M, ALOFT_M = 0.016, 0.03
UNDERSIDE_M = 0.025
"""How much of a rounded thing may be out of sight beneath it."""
SWELL_M, ROD_RATIO = 0.004, 3.0
WAIST_SHARE = 0.7
"""Two things of one colour are two if they meet along less than this much of their width."""
_SWELL = SWELL_M * np.array(
    [(math.cos(k * math.pi / 4), math.sin(k * math.pi / 4)) for k in range(8)]
)


@dataclass(frozen=True)
class Seam:
    length_m: float = 0.0
    crease_deg: float = 0.0
    blend: float = 0.0
    """The share of it that has the same colour on both sides."""

    def __add__(self, other: "Seam") -> "Seam":
        length_m = self.length_m + other.length_m
        share = other.length_m / (length_m or 1)
        return Seam(
            length_m,
            self.crease_deg + share * (other.crease_deg - self.crease_deg),
            self.blend + share * (other.blend - self.blend),
        )


@dataclass(frozen=True, eq=False)
class Piece:
    footprint: Array
    """Its convex hull from above, a little swollen."""
    area_m2: float
    palette: Array
    low_m: float
    high_m: float

    @cached_property
    def sides_m(self) -> list[float]:
        """Its width and its length."""
        return sorted(cv2.minAreaRect(self.footprint)[1])

    @cached_property
    def bounds(self) -> Array:
        """Its least x and y, then its greatest, negated."""
        return np.concatenate([self.footprint.min(axis=0), -self.footprint.max(axis=0)])

    def __add__(self, other: "Piece") -> "Piece":
        area_m2 = self.area_m2 + other.area_m2
        return Piece(
            hull(np.vstack([self.footprint, other.footprint])),
            area_m2,
            (self.area_m2 * self.palette + other.area_m2 * other.palette) / area_m2,
            min(self.low_m, other.low_m),
            max(self.high_m, other.high_m),
        )


def piece_of(points: Array, palette: Array, pitch_m: float, table_height_m: float) -> Piece:
    footprint = hull((hull(points)[:, None] + _SWELL).reshape(-1, 2))
    low, high = (float(end(points[:, 2])) - table_height_m for end in (np.min, np.max))
    return Piece(footprint, len(points) * pitch_m**2, palette, low, high)


def affinity(first: Piece, second: Piece, seam: Seam) -> float:
    """Positive if they are one object. The surer, the greater."""
    small, large = sorted((first, second), key=lambda piece: piece.area_m2)
    lower, upper = sorted((first, second), key=lambda piece: piece.high_m)
    alike, share = likeness(small.palette, large.palette), seam.length_m / math.sqrt(small.area_m2)
    apart = upper.low_m > lower.high_m + 2 * SWELL_M
    rise_m = min(upper.low_m - lower.low_m, upper.high_m - lower.high_m)
    stacked = rise_m > ALOFT_M and small.area_m2 > WHOLE_M2
    blend = 0.0 if stacked else seam.blend
    smooth_deg = SMOOTH_DEG + ALIKE_DEG * alike + BLEND_DEG * blend**2 * min(0.4 + 2 * alike, 1)
    if share > LEAST_SEAM_SHARE and seam.crease_deg < smooth_deg and not apart:
        return 3 + alike - seam.crease_deg / smooth_deg
    # In millimetres, since OpenCV's tolerances are made for pixels.
    shared_mm2, shared = cv2.intersectConvexConvex(1e3 * small.footprint, 1e3 * large.footprint)
    if shared_mm2 <= 0:
        return 0.0
    broad = (
        max(cv2.minAreaRect(shared)[1]) / 1e3 > WAIST_SHARE * min(small.sides_m, large.sides_m)[0]
    )
    within = shared_mm2 / 1e6 / cv2.contourArea(small.footprint)
    kindred = likeness(small.palette, large.palette, in_any_light=True) > ALIKE_ABOVE
    lifted = small.low_m > STANDS_BELOW_M
    contained = within > 2 * WITHIN_SHARE and seam.crease_deg > SHARP_DEG
    level, aloft = upper.high_m - lower.high_m < SAME_RIM_M, max(small.low_m, large.low_m) > ALOFT_M
    if contained and small.area_m2 > LIMB_M2 and small.high_m > large.high_m + ALOFT_M:
        return 0.0  # It stands on the other.
    same_paint = broad and alike > (CLOSE_ABOVE if level or within > WITHIN_SHARE else SAME_ABOVE)
    if apart:  # Something unseen holds the upper one up, such as a drill's handle.
        return alike / 2 * (same_paint and within > WITHIN_SHARE)
    least = BLENDS_ABOVE if seam.crease_deg > SHARP_DEG else ALIKE_ABOVE - 0.1
    painted_over = broad and share > LEAST_SEAM_SHARE and blend > BLENDS_ABOVE and alike > least
    lining = broad and level and kindred and (within > WITHIN_SHARE or aloft)
    scrap = kindred and small.area_m2 < SMALL_M2 * (1.1 if lifted else 0.7)
    if same_paint or scrap or ((painted_over or lining) and not contained):
        return 1 + (alike + blend) / 2
    limb_deg = LIMB_DEG + 2 * ALIKE_DEG * min(alike, ALIKE_ABOVE)
    limb = share > 1 and seam.crease_deg < limb_deg and alike > LIMB_ALIKE
    slight = level and broad and large.area_m2 < WHOLE_M2
    head = slight and share > LEAST_SEAM_SHARE and seam.crease_deg < LIMB_DEG
    stem = within > 2 * WITHIN_SHARE and share > 1 and large.low_m > max(small.low_m, ALOFT_M)
    hem = share > HEM_SHARE
    # How large it may be and still be only a part; with none of those signs, a cap or a crumb.
    most_m2 = LIMB_M2 if limb or head or stem else SMALL_M2 if lifted or hem else CRUMB_M2
    if small.area_m2 < most_m2 or _butted(small, large, seam) or _butted(large, small, seam):
        return 0.01 + (alike + min(share, 1)) / 2
    return 0.0


def _butted(rod: Piece, other: Piece, seam: Seam) -> bool:
    """A handle runs end on into a wider head, and their tops are flush."""
    width_m, length_m = (max(side - 2 * SWELL_M, SWELL_M) for side in rod.sides_m)
    end_on = length_m > ROD_RATIO * width_m and LEAST_SEAM_SHARE < seam.length_m / width_m < 2
    flush = abs(rod.high_m - other.high_m) < SWELL_M and seam.crease_deg < SHARP_DEG
    return end_on and flush and other.sides_m[1] > 2 * width_m


def _parted_by_a_load(
    pieces: Sequence[Piece], seams: Sequence[Mapping[int, Seam]], bounds: Array
) -> list[tuple[float, int, int]]:
    """Two halves of one level top, with something lying or standing between them."""
    for load in np.flatnonzero(np.isfinite(bounds[:, 0])).tolist():
        under = [
            index
            for index, seam in seams[load].items()
            if seam.length_m > math.sqrt(min(pieces[index].area_m2, pieces[load].area_m2)) / 2
            and abs(pieces[index].high_m - pieces[load].low_m) < UNDERSIDE_M
            and pieces[load].low_m > STANDS_BELOW_M
        ]
        for a, b in itertools.combinations(under, 2):
            flush = b in seams[a] and seams[a][b].crease_deg < SHARP_DEG
            if flush or likeness(pieces[a].palette, pieces[b].palette) > ALIKE_ABOVE - 0.1:
                return [(0.0, a, b)]
    return []


def joined(given: Sequence[Piece], between: Mapping[tuple[int, int], Seam]) -> Indices:
    """For each piece, the number of its object. The surest joins are made first."""
    pieces, owners = list(given), np.arange(len(given))
    seams: list[dict[int, Seam]] = [{} for _ in pieces]
    for (a, b), seam in between.items():
        seams[a][b] = seams[b][a] = seam
    bounds = np.full((2 * len(pieces), 4), np.inf)
    queue: list[tuple[float, int, int]] = []

    def enter(new: int) -> None:
        own = pieces[new].bounds
        for old in np.flatnonzero((bounds[:new] <= -own[[2, 3, 0, 1]]).all(axis=1)).tolist():
            if score := affinity(pieces[old], pieces[new], seams[new].get(old, Seam())):
                heapq.heappush(queue, (-score, old, new))
        bounds[new] = own

    for index in range(len(pieces)):
        enter(index)
    while queue or (queue := _parted_by_a_load(pieces, seams, bounds)):
        _, a, b = heapq.heappop(queue)
        if np.isfinite(bounds[a, 0] + bounds[b, 0]):
            new, bounds[[a, b]] = len(pieces), np.inf
            pieces.append(pieces[a] + pieces[b])
            seams.append({})
            for other in sorted({*seams[a], *seams[b]} - {a, b}):
                seam = seams[other].pop(a, Seam()) + seams[other].pop(b, Seam())
                seams[new][other] = seams[other][new] = seam
            owners[(owners == a) | (owners == b)] = new
            enter(new)
    return np.asarray(np.unique(owners, return_inverse=True)[1], np.intp)
