"""Load a network in the number format that suits the hardware."""

from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from transformers import (
    AutoModelForCausalLM,
    AutoTokenizer,
    PreTrainedModel,
    PreTrainedTokenizerBase,
)

from saycan_ros.core.errors import BadInputError
from saycan_ros.language.hub import first_line

DTYPES = ("auto", "float32", "bfloat16", "float16")
BLOCK_ELEMENTS = 1 << 20
"""Weights widened at a time: 4 MB, which stays in the processor's cache until it is used."""


class WideningLinear(nn.Module):
    """A float32 linear layer whose weights stay in 16 bits, as mapped from the model's file.

    Widening is exact, so this gives a float32 model's answers in half its memory.
    """

    def __init__(self, narrow: nn.Linear) -> None:
        super().__init__()
        self.blocks = narrow.weight.detach().split(max(1, BLOCK_ELEMENTS // narrow.in_features))
        self.bias = narrow.bias
        self.out_features = narrow.out_features

    @property
    def weight(self) -> Tensor:
        """For the architectures that read a layer's weights instead of calling it."""
        return torch.cat(self.blocks).float()

    def forward(self, inputs: Tensor) -> Tensor:
        columns = inputs.reshape(-1, inputs.shape[-1]).T
        product = inputs.new_empty(self.out_features, columns.shape[1])
        wide = inputs.new_empty(self.blocks[0].shape)
        for block, rows in zip(self.blocks, product.split(len(wide)), strict=True):
            torch.mm(wide[: len(block)].copy_(block), columns, out=rows)
        outputs = product.T.contiguous().view(*inputs.shape[:-1], self.out_features)
        return outputs if self.bias is None else outputs + self.bias


def load(folder: Path, dtype: str) -> tuple[PreTrainedModel, PreTrainedTokenizerBase]:
    if dtype not in DTYPES:
        raise BadInputError(f"unknown dtype {dtype!r}; these are known: {', '.join(DTYPES)}")
    local = {"local_files_only": True, "trust_remote_code": False}
    try:
        tokenizer = AutoTokenizer.from_pretrained(folder, **local)
        loaded: Any = AutoModelForCausalLM.from_pretrained(
            folder, dtype=dtype, output_loading_info=True, **local
        )
    except Exception as error:  # Each file format's reader has errors of its own.
        raise BadInputError(f"the model in {folder} did not load: {first_line(error)}") from error
    network, report = loaded
    if report["missing_keys"]:
        raise BadInputError(f"the model in {folder} lacks weights: {min(report['missing_keys'])}")
    network.requires_grad_(False)
    if torch.cuda.is_available():
        network.to("cuda")
    elif dtype == "auto" and network.dtype != torch.float32:
        _compute_in_float32(network)
    return network, tokenizer


def _compute_in_float32(network: nn.Module) -> None:
    for module in list(network.modules()):
        for name, child in module.named_children():
            if type(child) is nn.Linear:
                setattr(module, name, WideningLinear(child))
    network.float()
