"""The value network. A step works if its grasp holds and the rest of it then goes well:

Can = sigmoid(grasp) x sigmoid(rest), with a temperature on its log-odds.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, logsigmoid

from saycan_ros.value import geometry
from saycan_ros.value.inputs import SHAPE_WIDTH, VOCABULARY, Inputs

MEMBERS, HIDDEN, WORDS, SCENE = 5, 48, 8, 2
PHYSICS = 2
"""What a thing's look is trained to tell: the logarithms of its friction and its density."""
PHYSICS_NOISE = 0.15
ADAPTED = 12
"""How many directions of a look a lab's own trials may give weight to."""


class Standardiser(nn.Module):
    mean: Tensor
    scale: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(width))
        self.register_buffer("scale", torch.ones(width))

    def fit(self, rows: Tensor, floor: float = 0.0) -> None:
        """`floor` keeps what hardly varies from being blown up, as a share of the usual spread."""
        spread = rows.std(dim=0, correction=0)
        self.mean = rows.mean(dim=0)
        self.scale = torch.where(spread > 1e-6, spread, 1.0) + floor * spread.mean()

    def forward(self, rows: Tensor) -> Tensor:
        return ((rows - self.mean) / self.scale).clamp(-6, 6)


def _mlp(inputs: int, hidden: int, outputs: int) -> nn.Module:
    return nn.Sequential(
        nn.Linear(inputs, hidden), nn.SiLU(), nn.Dropout(0.1), nn.Linear(hidden, outputs)
    )


class _Member(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        own = PHYSICS + SHAPE_WIDTH + 2
        common = geometry.ARM_WIDTH + WORDS
        self.words = nn.EmbeddingBag(VOCABULARY, WORDS, mode="sum", padding_idx=0)
        nn.init.zeros_(self.words.weight)  # So a word that was never met means nothing.
        self.scene = nn.Sequential(nn.Dropout(0.5), nn.Linear(width, SCENE))
        self.grasp, self.direct = _mlp(own + common, HIDDEN, 1), nn.Linear(own + common, 1)
        self.rest = _mlp(2 * own - PHYSICS + common + SCENE, HIDDEN, 1)

    def forward(self, things: Tensor, arm: Tensor, words: Tensor, scene: Tensor) -> Tensor:
        common = torch.cat([arm, self.words(words)], dim=1)
        item = torch.cat([things[:, 0], common], dim=1)
        # How heavy and slippery the item is bears on the grasp alone, so that it gets the blame.
        whole = torch.cat([item[:, PHYSICS:], things[:, 1], 0.1 * self.scene(scene)], dim=1)
        return torch.cat([self.grasp(item) + 4 * self.direct(item), self.rest(whole)], dim=1) + 3


@dataclass(frozen=True)
class Outputs:
    parts: Tensor
    """(members, options, 2): the log-odds of the grasp, and of the rest."""
    handles: Tensor
    """What adaptation weighs, for each option."""
    progress: Tensor


class Network(nn.Module):
    """An ensemble of small heads. `adaptation` is all that `finetune` changes."""

    temperature: Tensor
    directions: Tensor
    adaptation: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.looks, self.scenes = Standardiser(width), Standardiser(width)
        self.shapes, self.arms = Standardiser(SHAPE_WIDTH), Standardiser(geometry.ARM_WIDTH)
        self.physics = _mlp(width + SHAPE_WIDTH, 64, PHYSICS)
        self.members = nn.ModuleList(_Member(width) for _ in range(MEMBERS))
        self.meanings = nn.EmbeddingBag(VOCABULARY, 2 * HIDDEN, mode="mean", padding_idx=0)
        self.relevance = nn.Linear(2 * HIDDEN, 1)
        self.register_buffer("temperature", torch.ones(()))
        self.register_buffer("directions", torch.zeros(width, ADAPTED))
        self.register_buffer("adaptation", torch.zeros(4 + PHYSICS + ADAPTED + SHAPE_WIDTH, 2))

    def things(self, inputs: Inputs) -> tuple[Tensor, Tensor, Tensor]:
        """The item's and the target's look, shape and guessed physics, with 0 for the unknown."""
        looks = self.looks(inputs.looks) * inputs.known[..., :1]
        shapes = self.shapes(inputs.shapes) * inputs.known[..., 1:]
        evidence = torch.cat([dropout(looks, 0.1, self.training), shapes], dim=2)
        return looks, shapes, self.physics(evidence) * inputs.known[..., :1]

    def forward(self, inputs: Inputs) -> Outputs:
        looks, shapes, physics = self.things(inputs)
        if self.training:  # The guesses are better for the things that they were learned on.
            physics = physics + PHYSICS_NOISE * torch.randn_like(physics)
        things, arm = torch.cat([physics, shapes, inputs.known], dim=2), self.arms(inputs.arm)
        scene = self.scenes(inputs.scene)
        parts = torch.stack([member(things, arm, inputs.words, scene) for member in self.members])
        # The first four get a loose prior: a lab's odds may all be far from the simulator's.
        coarse = [torch.ones(len(arm), 1), parts.mean(dim=0)[:, :1] / 5, arm[:, [2, 4]] / 2]
        fine = [physics[:, 0] / 2, looks[:, 0] @ self.directions / 6, shapes[:, 0] / 8]
        apart = (self.meanings(inputs.instruction) - self.meanings(inputs.text)).abs()
        progress = logsigmoid(self.relevance(apart)[:, 0]) + log_chance(parts).mean(dim=0).detach()
        return Outputs(parts, torch.cat(coarse + fine, dim=1), progress.exp())

    def chances(self, outputs: Outputs, adaptation: Tensor | None = None) -> Tensor:
        """(options, 2): the calibrated chance of the whole step, and the raw one of its grasp."""
        weights = self.adaptation if adaptation is None else adaptation
        parts = outputs.parts + outputs.handles @ weights
        whole = torch.sigmoid(log_chance(parts).exp().mean(dim=0).logit(1e-5) / self.temperature)
        return torch.stack([whole, parts[..., 0].sigmoid().mean(dim=0)], dim=1)


def log_chance(parts: Tensor) -> Tensor:
    return logsigmoid(parts).sum(dim=-1)
