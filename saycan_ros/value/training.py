"""Trains a value model from nothing, and calibrates it on scenes that it did not train on."""

import copy
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy, smooth_l1_loss

from saycan_ros.core.errors import BadInputError
from saycan_ros.value.card import Card
from saycan_ros.value.examples import Examples, base_rates
from saycan_ros.value.model import ValueModel
from saycan_ros.value.network import ADAPTED, Network, log_chance
from saycan_ros.value.trials import Trial

LEAST_TRIALS, LEAST_EPISODES = 30, 6
FOLDS = 6
"""Each is held out in turn, for the temperature."""
BATCH, LOOK_EPOCHS, EPOCHS = 128, 30, 30


def train(examples: Examples, card: Card, seed: int = 0) -> ValueModel:
    torch.manual_seed(seed)
    model, inputs = ValueModel(card), examples.inputs
    network, held_out = model.network, examples.folds(FOLDS) == 0
    seen = inputs.known[..., 0] > 0
    network.looks.fit(inputs.looks[seen], floor=0.1)
    network.scenes.fit(inputs.scene, floor=0.1)
    network.shapes.fit(inputs.shapes[inputs.known[..., 1] > 0])
    network.arms.fit(inputs.arm)
    looks, scenes = network.looks(inputs.looks), network.scenes(inputs.scene)
    _, spreads, axes = torch.pca_lowrank(looks[seen], ADAPTED)
    network.directions = axes / spreads.clamp(min=1e-3) * seen.sum().sqrt()
    model.scenes.fit(scenes[~held_out], scenes[held_out])
    model.looks.fit(looks[~held_out][seen[~held_out]], looks[held_out][seen[held_out]])

    odds = held_out_odds(network, examples)
    _learn(network, examples, torch.ones_like(held_out))
    # By Brier score: a few freak failures would decide a logarithmic one, and flatten all the rest.
    choices = torch.logspace(-0.4, 0.6, 101)
    errors = (torch.sigmoid(odds / choices[:, None]) - examples.ok).square().mean(dim=1)
    network.temperature = choices[errors.argmin()].clone()
    return model


def held_out_odds(untrained: Network, examples: Examples) -> Tensor:
    """Each trial's log-odds, from a network that never saw its table."""
    odds, folds = torch.zeros_like(examples.ok), examples.folds(FOLDS)
    for fold in folds.unique():
        _learn(network := copy.deepcopy(untrained), examples, folds != fold)
        with torch.no_grad():
            chances = network.chances(network(examples.inputs[folds == fold]))
        odds[folds == fold] = chances[:, 0].logit(1e-5)
    return odds


def _learn(network: Network, examples: Examples, usable: Tensor) -> None:
    _learn_physics(network, examples, usable[examples.owners])
    _learn_outcomes(network, examples, torch.nonzero(usable)[:, 0])
    network.eval()


def card_for(trials: Sequence[Trial], encoder: str) -> Card:
    if len(trials) < LEAST_TRIALS or len({trial.episode for trial in trials}) < LEAST_EPISODES:
        raise BadInputError(f"training needs {LEAST_TRIALS} trials, of {LEAST_EPISODES} episodes")
    if len({trial.ok for trial in trials}) < 2:
        raise BadInputError("training needs both successes and failures")
    return Card(
        encoder=encoder, trials=len(trials), real=any(trial.real for trial in trials),
        hands=tuple(sorted({trial.scene.hand.name for trial in trials if trial.scene.hand})),
        base_rates=base_rates(trials), base_rate=fmean(bool(t.ok) for t in trials),
    )  # fmt: skip


def _descend(
    weights: Iterator[torch.nn.Parameter],
    rows: Tensor,
    epochs: int,
    loss: Callable[[Tensor], Tensor],
) -> None:
    batches = [b for _ in range(epochs) for b in rows[torch.randperm(len(rows))].split(BATCH)]
    optimiser = torch.optim.AdamW(weights, weight_decay=0.3, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, len(batches))
    for batch in batches:
        optimiser.zero_grad()
        loss(batch).backward()
        optimiser.step()
        schedule.step()


def _learn_physics(network: Network, examples: Examples, usable: Tensor) -> None:
    """Each thing in view teaches this, where only the one that is tried teaches the outcome."""

    def loss(batch: Tensor) -> Tensor:
        *_, guesses = network.things(examples.seen[batch])
        return smooth_l1_loss(guesses[:, 0], examples.physics[batch], beta=0.3)

    if usable.any():
        _descend(
            network.train().physics.parameters(), torch.nonzero(usable)[:, 0], LOOK_EPOCHS, loss
        )
        network.physics.requires_grad_(False)


def _learn_outcomes(network: Network, examples: Examples, rows: Tensor) -> None:
    ok, progressed = examples.ok, [trial.progressed for trial in examples.trials]
    advanced = torch.tensor([float(bool(answer)) for answer in progressed])
    told = torch.tensor([float(answer is not None) for answer in progressed])

    def loss(batch: Tensor) -> Tensor:
        outputs = network(examples.inputs[batch])
        chances = log_chance(outputs.parts).exp()
        progress = binary_cross_entropy(outputs.progress, advanced[batch], told[batch])
        return binary_cross_entropy(chances, ok[batch].expand_as(chances)) + progress

    _descend(network.train().parameters(), rows, EPOCHS, loss)
