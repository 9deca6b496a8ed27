"""Seeded random scenes for the cup task, scaled to each robot's table."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from saycan_ros.core.goal import Relation, relation
from saycan_ros.core.scene import TABLE
from saycan_ros.core.shapes import COLORS, SHAPES
from saycan_ros.settings.profile import Profile
from saycan_ros.sim.layout import Layout
from saycan_ros.sim.scene_file import parse_layout
from saycan_ros.sim.world import FINGERS

GAP_M = 0.045
"""Left free between outlines, so that fingers fit."""
BASE_M = 0.11
"""Left free round the origin, where the robot stands."""


@dataclass(frozen=True)
class CupTask:
    content: dict[str, Any]
    """As in a scene file."""
    item: str
    tray: str

    @property
    def layout(self) -> Layout:
        return parse_layout(self.content, "a random scene")

    @property
    def instruction(self) -> str:
        return f"put the {self.item} in the {self.tray}"

    @property
    def goal(self) -> Relation:
        return relation("in", self.item, self.tray)

    def unintended(self, touches: set[tuple[str, str]]) -> list[tuple[str, str]]:
        """The item may touch the fingers, the table and the tray. Nothing else may touch at all."""
        intended = [{self.item, other} for other in (FINGERS, TABLE, self.tray)]
        return sorted(pair for pair in touches if set(pair) not in intended)


def is_small(profile: Profile) -> bool:
    """Its gripper cannot take a cup."""
    return profile.gripper.width < SHAPES["cup"].size[0] + 0.015


def cup_task(profile: Profile, seed: int) -> CupTask:
    """A cup (a block, for a gripper too small for it), a tray, and up to four other things."""
    random = np.random.default_rng(seed)
    small = is_small(profile)
    shapes = ["tray", "block" if small else "cup"]
    others = ["block"] if small else ["block", "block", "cup", "bowl"]
    shapes += random.choice(
        others, random.integers(0, 2) if small else random.integers(1, 5)
    ).tolist()
    colors = random.permutation(COLORS[:10]).tolist()
    radii = np.array([
        SHAPES[s].size[0] / 2 if SHAPES[s].round else np.hypot(*SHAPES[s].size[:2]) / 2
        for s in shapes
    ])  # fmt: skip
    low, high = zip(profile.table.x, profile.table.y, strict=True)
    needed = radii[:, None] + radii + (GAP_M / 3 if small else GAP_M)
    np.fill_diagonal(needed, 0.0)
    while True:
        places = random.uniform(low, high, (len(shapes), 2))
        apart = (np.linalg.norm(places[:, None] - places, axis=2) >= needed).all()
        if apart and (np.linalg.norm(places, axis=1) - radii >= BASE_M).all():
            break
    objects = [
        {
            "shape": shape,
            "color": color,
            "at": at.round(3).tolist(),
            "yaw": int(random.integers(90)),
        }
        for shape, color, at in zip(shapes, colors, places, strict=False)
    ]
    return CupTask({"objects": objects}, f"{colors[1]} {shapes[1]}", f"{colors[0]} tray")
