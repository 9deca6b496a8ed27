"""Trials as tensors."""

from __future__ import annotations

import math
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

import torch
from torch import Tensor

from saycan_ros.core.skill import Step
from saycan_ros.value.encoder import Encoder
from saycan_ros.value.inputs import EncodedFrame, Inputs
from saycan_ros.value.trials import Trial

USUAL_FRICTION, USUAL_DENSITY = 0.3, 1500.0


@dataclass(frozen=True)
class Examples:
    trials: Sequence[Trial]
    inputs: Inputs
    seen: Inputs
    """With every thing as the item, tried or not, whose physics the simulator told."""
    physics: Tensor
    owners: Tensor
    """For each of those, the trial in whose picture it is."""

    @classmethod
    def of(cls, trials: Iterable[Trial], encoder: Encoder, physics: bool = False) -> Examples:
        kept: list[Trial] = []
        truths: list[tuple[float, float]] = []
        rows, owners = [], []
        for index, trial in enumerate(trials):
            scene = trial.scene
            assert scene.snapshot is not None
            assert scene.hand is not None
            told = _told(trial, not kept or kept[-1].episode != trial.episode) if physics else {}
            steps = [trial.step, *(Step("", (name,)) for name in told)]
            frame = EncodedFrame(scene.snapshot, encoder)
            rows.append(frame.inputs(scene, scene.hand, steps, trial.instruction))
            kept.append(trial)
            truths += told.values()
            owners += [index] * len(told)
        every, tried = Inputs.joined(rows), torch.cat([torch.arange(len(r)) == 0 for r in rows])
        logs = torch.tensor(truths).reshape(-1, 2).log()
        return cls(kept, every[tried], every[~tried], logs, torch.tensor(owners, dtype=torch.long))

    @property
    def ok(self) -> Tensor:
        return torch.tensor([float(bool(trial.ok)) for trial in self.trials])

    def folds(self, count: int) -> Tensor:
        """Each trial's fold. Episodes are dealt out in turn, in an order that their names fix."""
        episodes = sorted({t.episode for t in self.trials}, key=lambda e: zlib.crc32(e.encode()))
        fold = {episode: index % count for index, episode in enumerate(episodes)}
        return torch.tensor([fold[trial.episode] for trial in self.trials])


def _told(trial: Trial, fresh: bool) -> dict[str, tuple[float, float]]:
    """Relative friction and density. Later in an episode, only what is handled looks any new."""
    told = {}
    for thing in trial.scene.things:
        new = fresh or thing.name in trial.step.args
        if new and thing.box and thing.visible and thing.name in trial.physics:
            friction, mass_kg = trial.physics[thing.name]
            density = mass_kg / math.prod(thing.box.size)
            told[thing.name] = friction / USUAL_FRICTION, density / USUAL_DENSITY
    return told


def base_rates(trials: Sequence[Trial]) -> dict[str, float]:
    skills = sorted({trial.step.skill for trial in trials})
    return {s: fmean(bool(t.ok) for t in trials if t.step.skill == s) for s in skills}
