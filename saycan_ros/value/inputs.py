"""From a scene and its options to the network's inputs. Each picture is encoded once."""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from functools import cache

import numpy as np
import torch
from torch import Tensor

from saycan_ros.core.geometry import Box
from saycan_ros.core.hand import Hand
from saycan_ros.core.scene import Scene, Thing
from saycan_ros.core.skill import Step
from saycan_ros.core.snapshot import Snapshot
from saycan_ros.value import geometry
from saycan_ros.value.encoder import Encoder

VOCABULARY, MOST_WORDS = 512, 32
PLACE_SIZE_M, RAISED_M = (0.04, 0.04, 0.0), 0.008
SHAPE_WIDTH = geometry.OUTLINE_WIDTH + geometry.RELIEF_WIDTH


@dataclass(frozen=True)
class Inputs:
    """One row for each option. Dimension 1 of `looks`, `shapes` and `known` is item, target."""

    scene: Tensor
    looks: Tensor
    shapes: Tensor
    known: Tensor
    """Whether its look and its shape were there to be measured."""
    arm: Tensor
    words: Tensor
    """Of the skill, the kinds of thing, and the gripper. Names are left out: they cause nothing."""
    text: Tensor
    instruction: Tensor

    def __len__(self) -> int:
        return len(self.arm)

    def __getitem__(self, rows: Tensor) -> Inputs:
        return Inputs(*(getattr(self, field.name)[rows] for field in fields(self)))

    @classmethod
    def joined(cls, parts: Sequence[Inputs]) -> Inputs:
        return cls(*(torch.cat([getattr(p, f.name) for p in parts]) for f in fields(cls)))


def _tokens(texts: Iterable[str]) -> Tensor:
    """Each word's number, padded with 0. Any word has one, so no vocabulary is stored."""
    rows = [
        [1 + zlib.crc32(w.encode()) % (VOCABULARY - 1) for w in re.findall(r"\w+", t.lower())]
        for t in texts
    ]
    return torch.from_numpy(np.array([(row + [0] * MOST_WORDS)[:MOST_WORDS] for row in rows]))


class EncodedFrame:
    """A crop is encoded when it is first needed, and then kept."""

    def __init__(self, snapshot: Snapshot, encoder: Encoder) -> None:
        self.snapshot, self._width, color = snapshot, encoder.width, snapshot.color()
        self._points = snapshot.points().reshape(-1, 3)
        self.whole = encoder.scene(color)
        self.look = cache(lambda box: encoder.crop(color, snapshot, box))

    def inputs(self, scene: Scene, hand: Hand, steps: Sequence[Step], instruction: str) -> Inputs:
        raised = self._points[self._points[:, 2] > scene.table_height_m + RAISED_M]
        things, count = {thing.name: thing for thing in scene.things}, len(steps)
        slots: dict[tuple[str, tuple[float, float]], int] = {}
        which = torch.tensor([
            [slots.setdefault(role, len(slots)) for role in _roles(step)] for step in steps
        ])  # fmt: skip
        looks, shapes = torch.zeros(len(slots), self._width), torch.zeros(len(slots), SHAPE_WIDTH)
        known = torch.zeros(len(slots), 2)
        for (name, offset), slot in slots.items():
            thing = None if any(offset) else things.get(name)
            if box := (thing.box if thing else _place(scene, name, offset)):
                measures = [*geometry.outline(box, thing, scene), *geometry.relief(box, raised)]
                shapes[slot], known[slot, 1] = torch.tensor(measures), 1.0
            if box and thing and thing.visible:
                looks[slot], known[slot, 0] = self.look(box), 1.0
        return Inputs(
            self.whole.expand(count, -1), looks[which], shapes[which], known[which],
            torch.tensor(geometry.arm(scene, hand)).expand(count, -1),
            _tokens(_words(step, things, hand) for step in steps),
            _tokens(step.text for step in steps), _tokens([instruction]).expand(count, -1),
        )  # fmt: skip


def _roles(step: Step) -> list[tuple[str, tuple[float, float]]]:
    item, target, *_ = (*step.args, "", "")
    return [(item, (0.0, 0.0)), (target, step.offset)]


def _place(scene: Scene, name: str, offset: tuple[float, float]) -> Box | None:
    if (center := scene.center_of(name)) is None:
        return None
    return Box((center[0] + offset[0], center[1] + offset[1], scene.table_height_m), PLACE_SIZE_M)


def _words(step: Step, things: dict[str, Thing], hand: Hand) -> str:
    kinds = (
        f"{role}_{things[name].shape if name in things else 'zone'}"
        for role, name in zip(("item", "target"), step.args, strict=False)
    )
    return " ".join([step.skill, *step.skill.split("_"), *kinds, hand.name])
