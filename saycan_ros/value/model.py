"""A trained value model: its network, what it is familiar with, and its file."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import torch
from safetensors.torch import load_file, save
from torch import Tensor, nn

from saycan_ros.core.errors import BadInputError
from saycan_ros.core.hand import Hand
from saycan_ros.core.skill import Step
from saycan_ros.settings.files import write_bytes
from saycan_ros.value.card import KEY, Card, read_card
from saycan_ros.value.encoder import Encoder
from saycan_ros.value.examples import Examples
from saycan_ros.value.familiarity import Familiarity
from saycan_ros.value.inputs import Inputs
from saycan_ros.value.network import Network

CAUTION = 0.5
"""How far an answer that is out of the model's depth is drawn towards its base rate."""
LEAST = 0.001
"""Only a hard check gives 0."""

encoder_named = cache(Encoder)


@dataclass(frozen=True)
class Prediction:
    can: Tensor
    grasp: Tensor
    progress: Tensor
    cautious: Tensor


class ValueModel(nn.Module):
    def __init__(self, card: Card) -> None:
        super().__init__()
        self.card, width = card, encoder_named(card.encoder).width
        self.network = Network(width)
        self.scenes, self.looks = (Familiarity(torch.zeros(0, width)) for _ in range(2))
        self.eval()

    @property
    def encoder(self) -> Encoder:
        return encoder_named(self.card.encoder)

    @torch.no_grad()
    def predict(self, inputs: Inputs, foreign: Tensor) -> Prediction:
        """`foreign` marks what is known to be new to it, whatever the pictures show."""
        network = self.network
        outputs, looks = network(inputs), network.looks(inputs.looks[:, 0])
        usual = self.looks(looks) | (inputs.known[:, 0, 0] == 0)
        cautious = ~(usual & self.scenes(network.scenes(inputs.scene))) | foreign
        can, grasp = network.chances(outputs).T
        can = torch.lerp(can, torch.tensor(self.card.base_rate), CAUTION * cautious)
        return Prediction(can.clamp(min=LEAST), grasp, outputs.progress, cautious)

    def answers(self, examples: Examples) -> Tensor:
        """The Can that the robot would have gone by in each trial."""
        foreign = [
            self.is_foreign(trial.scene.hand, trial.step, trial.real) for trial in examples.trials
        ]
        return self.predict(examples.inputs, torch.tensor(foreign)).can

    def is_foreign(self, hand: Hand | None, step: Step, real: bool) -> bool:
        card = self.card
        known = hand and hand.name in card.hands and step.skill in card.base_rates
        return not known or (real and not card.real)

    def save(self, path: Path) -> None:
        """Whenever this is killed, `path` holds the old model or the new one."""
        tensors = {name: tensor.contiguous() for name, tensor in self.state_dict().items()}
        write_bytes(path, save(tensors, {KEY: self.card.model_dump_json()}))

    @classmethod
    def load(cls, path: Path) -> ValueModel:
        model, tensors = cls(read_card(path)), load_file(path)
        try:
            for name, part in (("scenes", model.scenes), ("looks", model.looks)):
                kept = len(tensors[f"{name}.examples"])
                part.examples = torch.zeros(kept, model.encoder.width, dtype=torch.half)
            model.load_state_dict(tensors)
        except (KeyError, RuntimeError) as error:
            raise BadInputError(f"{path} does not hold this release's value network") from error
        if not all(tensor.isfinite().all() for tensor in tensors.values()):
            raise BadInputError(f"{path} is damaged: it holds weights that are not numbers")
        return model
