"""Trials as tensors."""

from __future__ import annotations

import math
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

import torch
from torch import Tensor

from saycan_ros.value.encoder import Encoder
from saycan_ros.value.inputs import EncodedFrame, Inputs
from saycan_ros.value.trials import Trial

USUAL_FRICTION, USUAL_DENSITY = 0.3, 1500.0


@dataclass(frozen=True)
class Examples:
    trials: Sequence[Trial]
    inputs: Inputs
    looks: Tensor
    """Of every thing whose physics the simulator told, tried or not."""
    physics: Tensor
    owners: Tensor
    """For each of those, the trial in whose picture it is."""

    @classmethod
    def of(cls, trials: Iterable[Trial], encoder: Encoder, physics: bool = False) -> Examples:
        kept: list[Trial] = []
        inputs, looks, truths, owners = [], [], [], []
        for index, trial in enumerate(trials):
            scene = trial.scene
            assert scene.snapshot is not None
            assert scene.hand is not None
            frame = EncodedFrame(scene.snapshot, encoder)
            fresh = not kept or kept[-1].episode != trial.episode
            kept.append(trial)
            inputs.append(frame.inputs(scene, scene.hand, [trial.step], trial.instruction))
            for thing in scene.things if physics else ():
                new = fresh or thing.name in trial.step.args
                if new and thing.box and thing.visible and thing.name in trial.physics:
                    friction, mass_kg = trial.physics[thing.name]
                    density = mass_kg / math.prod(thing.box.size)
                    looks.append(frame.look(thing.box))
                    truths.append((friction / USUAL_FRICTION, density / USUAL_DENSITY))
                    owners.append(index)
        stacked = torch.stack(looks) if looks else torch.zeros(0, encoder.width)
        return cls(
            kept, Inputs.joined(inputs), stacked,
            torch.tensor(truths).reshape(-1, 2).log(), torch.tensor(owners, dtype=torch.long),
        )  # fmt: skip

    @property
    def ok(self) -> Tensor:
        return torch.tensor([float(bool(trial.ok)) for trial in self.trials])

    def folds(self, count: int) -> Tensor:
        """Each trial's fold. Episodes are dealt out in turn, in an order that their names fix."""
        episodes = sorted({t.episode for t in self.trials}, key=lambda e: zlib.crc32(e.encode()))
        fold = {episode: index % count for index, episode in enumerate(episodes)}
        return torch.tensor([fold[trial.episode] for trial in self.trials])


def base_rates(trials: Sequence[Trial]) -> dict[str, float]:
    skills = sorted({trial.step.skill for trial in trials})
    return {s: fmean(bool(t.ok) for t in trials if t.step.skill == s) for s in skills}
