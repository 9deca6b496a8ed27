"""Adapts a value model to a lab's few trials, and says whether that made it better."""

import copy
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy

from saycan_ros.core.errors import BadInputError
from saycan_ros.value.examples import Examples, base_rates
from saycan_ros.value.model import ValueModel
from saycan_ros.value.network import Network, Outputs
from saycan_ros.value.scores import brier

LEAST_NEW_TRIALS, FOLDS = 20, 5
PRIOR_SPREAD = 2.0
"""Of each weight of the adaptation, in log-odds."""


@dataclass(frozen=True)
class Comparison:
    model: ValueModel
    judged: int
    old_brier: float
    new_brier: float

    @property
    def better(self) -> bool:
        return self.new_brier < self.old_brier


def finetune(old: ValueModel, examples: Examples) -> Comparison:
    """The two are compared on the trials that are new to `old`. The new model's answer for each is
    from a fit that left out its episode. The model that is returned is fitted to all of them."""
    trials, ok, folds = examples.trials, examples.ok, examples.folds(FOLDS)
    digests = [trial.digest for trial in trials]
    new = torch.tensor([digest not in old.card.adapted_on for digest in digests])
    if new.sum() < LEAST_NEW_TRIALS or len(folds.unique()) < FOLDS:
        raise BadInputError(
            f"adapting needs {LEAST_NEW_TRIALS} labelled trials that the model has not seen, and "
            f"{FOLDS} episodes; there are {int(new.sum())} and {len({t.episode for t in trials})}"
        )
    model, inputs = copy.deepcopy(old), examples.inputs
    with torch.no_grad():
        outputs = model.network(inputs)
    held_out = torch.zeros(len(trials))
    for fold in range(FOLDS):
        weights = _fit(model.network, outputs, ok, folds != fold)
        held_out[folds == fold] = model.network.chances(outputs, weights)[folds == fold, 0]

    model.network.adaptation = _fit(model.network, outputs, ok, folds >= 0)
    model.scenes.admit(model.network.scenes(inputs.scene))
    model.looks.admit(model.network.looks(inputs.looks[:, 0]))
    hands = {trial.scene.hand.name for trial in trials if trial.scene.hand}
    model.card = old.card.model_copy(update={
        "hands": tuple(sorted({*old.card.hands, *hands})), "adapted_on": tuple(digests),
        "base_rates": base_rates(trials) | old.card.base_rates,
        "real": old.card.real or any(trial.real for trial in trials),
    })  # fmt: skip
    before = old.answers(examples)
    return Comparison(
        model, int(new.sum()), brier(before[new], ok[new]), brier(held_out[new], ok[new])
    )


def _fit(network: Network, outputs: Outputs, ok: Tensor, used: Tensor) -> Tensor:
    """The likeliest weights, under a Gaussian prior about the unadapted model."""
    weights = torch.zeros_like(network.adaptation, requires_grad=True)
    optimiser = torch.optim.LBFGS([weights], max_iter=60, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimiser.zero_grad()
        chances = network.chances(outputs, weights)[used, 0]
        total = binary_cross_entropy(chances, ok[used], reduction="sum")
        total = total + (weights / PRIOR_SPREAD).square().sum() / 2
        total.backward()
        return total

    optimiser.step(loss)
    return weights.detach()
