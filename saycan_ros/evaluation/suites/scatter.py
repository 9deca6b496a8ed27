"""Random tables: objects set down with room for the fingers, and with chosen spots left free."""

import math
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import numpy as np

from saycan_ros.core.errors import BadInputError
from saycan_ros.core.geometry import Vec2
from saycan_ros.core.shapes import COLORS, SHAPES
from saycan_ros.evaluation.scenes import BASE_M, GAP_M
from saycan_ros.settings.profile import Profile
from saycan_ros.sim.dimensions import DRAWER_TRAVEL_M, HANDLE_SIZE_M

DRAWER_FROM_CORNER_M = (0.03, -0.14)
"""From the table's near right corner to a drawer that the arm can pull towards +x."""
SPOTS_PER_TRY = 100
TRIES = 200

Choice = TypeVar("Choice")


@dataclass(frozen=True)
class Piece:
    """An object of a scene. One with neither a position nor a support is yet to be scattered."""

    shape: str
    color: str
    at: Vec2 | None = None
    yaw_deg: int = 0
    above: str = ""
    inside: str = ""
    label: str = ""
    open: bool = False

    @property
    def name(self) -> str:
        return self.label or ("drawer" if self.shape == "drawer" else f"{self.color} {self.shape}")

    @property
    def radius_m(self) -> float:
        shape = SHAPES[self.shape]
        return shape.size[0] / 2 if shape.round else math.hypot(*shape.size[:2]) / 2

    def entry(self) -> dict[str, Any]:
        """As in a scene file."""
        keys = {
            "shape": self.shape,
            "color": self.color,
            "name": self.label,
            "at": self.at and [round(value, 4) for value in self.at],
            "yaw": self.yaw_deg,
            "above": self.above,
            "inside": self.inside,
            "open": self.open,
        }
        return {key: value for key, value in keys.items() if value}


@dataclass(frozen=True)
class Table:
    """Pieces that have their places."""

    pieces: tuple[Piece, ...]

    def at(self, piece: Piece) -> Vec2:
        return next(p.at for p in self.pieces if p.name == piece.name and p.at)

    def apart_m(self, first: Piece, second: Piece) -> float:
        return math.dist(self.at(first), self.at(second))

    def content(self) -> dict[str, Any]:
        return {"objects": [piece.entry() for piece in self.pieces]}


class Dealer:
    """Makes every random choice of one episode, from a seed that `key` alone decides."""

    def __init__(self, profile: Profile, *key: object) -> None:
        self.random = np.random.default_rng([zlib.crc32(str(part).encode()) for part in key])
        self.zones = {zone.name: zone.center for zone in profile.named_zones()}
        self.low, self.high = zip(profile.table.x, profile.table.y, strict=True)

    def count(self, least: int, most: int) -> int:
        return int(self.random.integers(least, most + 1))

    def one_of(self, choices: Sequence[Choice]) -> Choice:
        return choices[self.count(0, len(choices) - 1)]

    def shuffled(self, choices: Sequence[Choice]) -> list[Choice]:
        return [choices[index] for index in self.random.permutation(len(choices))]

    def pieces(self, *shapes: str) -> list[Piece]:
        """Each in a colour of its own."""
        return [Piece(*pair) for pair in zip(shapes, self.shuffled(COLORS[:10]), strict=False)]

    def places(self, *nouns: str) -> list[str]:
        """The zones whose names end in one of `nouns`."""
        if names := [name for name in self.zones if name.endswith(nouns)]:
            return names
        raise BadInputError(
            "the suites need the default zones, and this robot's profile has others"
        )

    def spot(self, inset_m: float = 0.0) -> Vec2:
        share = self.random.random(2)
        x, y = np.add(self.low, inset_m) + share * (np.subtract(self.high, self.low) - 2 * inset_m)
        return (float(x), float(y))

    def scatter(self, pieces: Sequence[Piece], free: Iterable[Vec2] = ()) -> Table:
        """Gives each piece a place, in the same order. A block will fit at each spot in `free`."""
        x, y = np.add(self.low, DRAWER_FROM_CORNER_M).tolist()
        pieces = [replace(p, at=(x, y)) if p.shape == "drawer" else p for p in pieces]
        taken = [(*spot, Piece("block", "").radius_m) for spot in free]
        taken += [(0.0, 0.0, BASE_M - GAP_M), *(disc for p in pieces for disc in _discs(p))]
        loose = [p for p in pieces if not (p.at or p.above or p.inside)]
        for _ in range(TRIES):
            if (placed := self._try(loose, taken)) is not None:
                return Table(tuple(placed.get(piece.name, piece) for piece in pieces))
        names = ", ".join(piece.name for piece in pieces)
        raise BadInputError(f"this robot's table is too small for a scene of: {names}")

    def _try(
        self, loose: Sequence[Piece], taken: Sequence[tuple[float, float, float]]
    ) -> dict[str, Piece] | None:
        discs, placed = np.array(taken), {}
        for piece in sorted(loose, key=lambda p: -p.radius_m):
            spots = self.random.uniform(self.low, self.high, (SPOTS_PER_TRY, 2))
            room_m = np.linalg.norm(spots[:, None] - discs[:, :2], axis=2) - discs[:, 2]
            roomy = spots[room_m.min(axis=1) >= piece.radius_m + GAP_M]
            if not len(roomy):
                return None
            x, y = roomy[0].tolist()
            placed[piece.name] = replace(piece, at=(x, y), yaw_deg=self.count(0, 89))
            discs = np.vstack([discs, (x, y, piece.radius_m)])
        return placed


def _discs(piece: Piece) -> list[tuple[float, float, float]]:
    """The x, y and radius of discs that cover a piece, and all that a drawer sweeps."""
    if piece.at is None:
        return []
    if piece.shape != "drawer":
        return [(*piece.at, piece.radius_m)]
    (x, y), (depth, width, _) = piece.at, SHAPES["drawer"].size
    sweep = np.linspace(-depth / 2, depth / 2 + DRAWER_TRAVEL_M + HANDLE_SIZE_M[0], 12)
    return [(x + offset, y, width / 2) for offset in sweep.tolist()]
