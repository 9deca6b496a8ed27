"""Trains LoRA weights. A batch is one token tree, so nothing is padded and no prefix runs twice."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import peft
import torch
from torch import Tensor
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer

from saycan_ros.core.errors import BadInputError
from saycan_ros.language.training.examples import Example
from saycan_ros.language.weights import has_bfloat16

RANK, ALPHA = 16, 32
FROZEN_SHARE = 0.2
"""The lowest layers get no adapter, which spares their backward pass."""
BATCH_TOKENS = 256
WARM_UP_STEPS = 15


class Trainer:
    """The adapter's own weights are always float32."""

    def __init__(self, base: Path, start: Path | None, seed: int) -> None:
        torch.manual_seed(seed)
        self._tokenizer = AutoTokenizer.from_pretrained(base)
        if AutoConfig.from_pretrained(base).is_encoder_decoder:
            raise BadInputError("only a causal model can be given an adapter")
        self._narrow = has_bfloat16()
        dtype = "bfloat16" if self._narrow else "float32"
        network: Any = AutoModelForCausalLM.from_pretrained(base, dtype=dtype)
        layers = network.config.num_hidden_layers
        if start is None:
            adapted = "|".join(map(str, range(round(FROZEN_SHARE * layers), layers)))
            names = rf".*\.({adapted})\..*_proj"
            config = peft.LoraConfig(r=RANK, lora_alpha=ALPHA, target_modules=names)
            self.network: Any = peft.get_peft_model(network, config)
        else:
            self.network = peft.PeftModel.from_pretrained(network, start, is_trainable=True)
        self.network.to("cuda" if torch.cuda.is_available() else "cpu")
        self._weights = [weight for weight in self.network.parameters() if weight.requires_grad]
        self._optimiser = torch.optim.AdamW(
            self._weights, betas=(0.9, 0.98), weight_decay=0.0, fused=True
        )

    def train(self, examples: Iterator[Example], steps: int, rate: float) -> Iterator[float]:
        """Each step's loss. The rate holds for a third of the way, then falls to almost nothing."""
        for step in range(steps):
            share = min((step + 1) / WARM_UP_STEPS, 1.0, 0.02 + 1.5 * (1 - step / steps))
            self._optimiser.param_groups[0]["lr"] = rate * share
            loss = self._loss(examples)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(self._weights, 1.0)
            self._optimiser.step()
            self._optimiser.zero_grad()
            yield loss.item()

    def weights(self) -> dict[str, Tensor]:
        state = peft.get_peft_model_state_dict(self.network)
        return {name: weight.half().cpu() for name, weight in state.items()}

    def config(self) -> Any:
        return self.network.peft_config["default"]

    def _loss(self, examples: Iterator[Example]) -> Tensor:
        slots: dict[tuple[int, ...], int] = {}
        targets: list[tuple[int, int, float]] = []
        spans: list[tuple[Example, slice]] = []
        while len(slots) < BATCH_TOKENS:
            example, first = next(examples), len(targets)
            given, whole = self._tokenizer([example.prompt, example.prompt + example.answer])[
                "input_ids"
            ]
            for length in range(1, len(whole)):
                slot = slots.setdefault(tuple(whole[:length]), len(slots))
                if length >= len(given):
                    targets.append((slot, whole[length], example.weight))
            spans.append((example, slice(first, len(targets))))
        mask = torch.full((len(slots), len(slots)), -torch.inf)
        for path, slot in slots.items():
            mask[slot, [slots[path[:length]] for length in range(1, len(path) + 1)]] = 0.0
        device = self._weights[0].device
        asked, answers, weights = (
            torch.tensor(c, device=device) for c in zip(*targets, strict=True)
        )
        with torch.autocast(device.type, torch.bfloat16, self._narrow):
            logits = self.network(
                input_ids=torch.tensor([[path[-1] for path in slots]], device=device),
                position_ids=torch.tensor([[len(path) - 1 for path in slots]], device=device),
                attention_mask=mask[None, None].to(device),
                logits_to_keep=asked,
                use_cache=False,
            ).logits[0]
        losses = torch.nn.functional.cross_entropy(logits.float(), answers, reduction="none")
        for example, span in spans:
            if example.report:
                example.report(losses[span].sum().item())
        return (losses * weights).sum() / weights.sum()
