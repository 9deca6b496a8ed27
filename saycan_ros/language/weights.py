"""Load a network, with an adapter merged in, in the number format that suits the hardware."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import Tensor, nn
from transformers import (
    AutoConfig,
    AutoModelForCausalLM,
    AutoModelForSeq2SeqLM,
    AutoTokenizer,
    PreTrainedModel,
    PreTrainedTokenizerBase,
)
from transformers.utils.logging import disable_progress_bar

from saycan_ros.core.errors import BadInputError
from saycan_ros.language.adapter import CONFIG, WEIGHTS
from saycan_ros.language.hub import first_line

DTYPES = ("auto", "fastest", "float32", "bfloat16", "float16")
PEFT_PREFIX = "base_model.model."


class PackedLinear(nn.Module):
    """A float32 linear layer on float16 weights. A short pass takes as long as reading the weights
    does, so this is about three times as fast as float32, with the same arithmetic."""

    def __init__(self, narrow: nn.Linear) -> None:
        super().__init__()
        self._narrow = narrow.weight.detach()
        self.bias = None if narrow.bias is None else narrow.bias.detach().float()
        self._packed = torch.ops.quantized.linear_prepack_fp16(self.weight, self.bias)

    @property
    def weight(self) -> Tensor:
        """For the architectures that read a layer's weights instead of calling it."""
        return self._narrow.float()

    def forward(self, inputs: Tensor) -> Tensor:
        return torch.as_tensor(torch.ops.quantized.linear_dynamic_fp16(inputs, self._packed))


def has_bfloat16() -> bool:
    """In hardware. Emulated, it is slower than float32."""
    if torch.cuda.is_available():
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu._is_avx512_bf16_supported())


def load(
    folder: Path, dtype: str, adapter: Path | None
) -> tuple[PreTrainedModel, PreTrainedTokenizerBase]:
    if dtype not in DTYPES:
        raise BadInputError(f"unknown dtype {dtype!r}; these are known: {', '.join(DTYPES)}")
    if dtype == "fastest":
        dtype = "bfloat16" if has_bfloat16() and not adapter else "auto"
    local: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}
    disable_progress_bar()
    try:
        tokenizer = AutoTokenizer.from_pretrained(folder, **local)
        both = AutoConfig.from_pretrained(folder, **local).is_encoder_decoder
        loaded: Any = (AutoModelForSeq2SeqLM if both else AutoModelForCausalLM).from_pretrained(
            folder, dtype=dtype, output_loading_info=True, **local
        )
    except Exception as error:  # Each file format's reader has errors of its own.
        raise BadInputError(f"the model in {folder} did not load: {first_line(error)}") from error
    network, report = loaded
    if report["missing_keys"]:
        raise BadInputError(f"the model in {folder} lacks weights: {min(report['missing_keys'])}")
    network.requires_grad_(False)
    if adapter:
        _merge(network, adapter)
    widen = dtype == "auto" and network.dtype != torch.float32 and not torch.cuda.is_available()
    if widen and "fbgemm" in torch.backends.quantized.supported_engines:
        _pack(network)
    if widen or adapter:
        network.float()
    return network.to("cuda" if torch.cuda.is_available() else "cpu"), tokenizer


def is_adapted(network: PreTrainedModel) -> bool:
    return hasattr(network, "adapter_folder")


def _merge(network: Any, adapter: Path) -> None:
    """As `peft` would, which takes seconds to import."""
    try:
        config, factors = json.loads((adapter / CONFIG).read_bytes()), load_file(adapter / WEIGHTS)
        for key in (key for key in factors if ".lora_A." in key):
            layer = network.get_submodule(key.removeprefix(PEFT_PREFIX).partition(".lora_A.")[0])
            down, up = factors[key].float(), factors[key.replace("lora_A", "lora_B")].float()
            merged = layer.weight.float().addmm_(up, down, alpha=config["lora_alpha"] / config["r"])
            # bfloat16 would round away much of so small a change.
            layer.weight.data = merged if layer.weight.dtype == torch.float32 else merged.half()
    except (AttributeError, KeyError, RuntimeError, SafetensorError, ValueError) as error:
        raise BadInputError(
            f"the adapter in {adapter} did not load: {first_line(error)}"
        ) from error
    network.adapter_folder = adapter


def _pack(network: nn.Module) -> None:
    layers = [(m, name, child) for m in network.modules() for name, child in m.named_children()
              if type(child) is nn.Linear]  # fmt: skip
    with ThreadPoolExecutor(torch.get_num_threads()) as pool:
        list(pool.map(lambda at: setattr(at[0], at[1], PackedLinear(at[2])), layers))
