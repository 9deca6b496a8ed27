"""Run a network on continuations of one prompt, as a token tree on a key-value cache."""

import inspect
from collections.abc import Iterator, Sequence
from typing import Any

import torch
from torch import Tensor
from transformers import Cache, DynamicLayer, PreTrainedModel

from saycan_ros.core.errors import BadInputError
from saycan_ros.language.search import Tokens

PASS_TOKENS = 256
"""New tokens in one pass, which bounds the memory of logits and activations."""
TREE_TOKENS = 512
"""Tokens cached beyond the prompt. Past this they are dropped, and computed again if needed."""
SPARE_SLOTS = 128
ROOT = -1


class _Layer(DynamicLayer):
    """One layer's keys and values, with room to grow so that a pass does not copy them all."""

    def __init__(self) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.stores: list[Tensor] = []
        self.length = 0

    def update(
        self, key_states: Tensor, value_states: Tensor, *args: Any, **kwargs: Any
    ) -> tuple[Tensor, Tensor]:
        states = (key_states, value_states)
        start, self.length = self.length, self.length + key_states.shape[2]
        if not self.stores or self.length > self.stores[0].shape[2]:
            old, room = self.stores, self.length + SPARE_SLOTS
            self.stores = [x.new_empty(*x.shape[:2], room, x.shape[3]) for x in states]
            for store, before in zip(self.stores, old, strict=False):
                store[:, :, :start] = before[:, :, :start]
        for store, new in zip(self.stores, states, strict=True):
            store[:, :, start : self.length] = new
        return self.stores[0][:, :, : self.length], self.stores[1][:, :, : self.length]

    def get_seq_length(self) -> int:
        return self.length

    def keep(self, slots: list[int]) -> None:
        """Move these slots to the front, in order, and forget the rest."""
        settled = next((i for i, slot in enumerate(slots) if i != slot), len(slots))
        self.length = len(slots)
        for store in self.stores:
            store[:, :, settled : self.length] = store[:, :, slots[settled:]]


class Context:
    """A Predictor with one cache. Each slot holds a token that attends to its ancestors alone.

    A new prompt keeps the longest path that it shares with what was cached.
    """

    def __init__(self, network: PreTrainedModel) -> None:
        self._network = network
        config = network.config.get_text_config()
        self._limit = getattr(config, "max_position_embeddings", None) or float("inf")
        self._tree_limit = _tree_limit(network)
        self.cache_argument = cache_argument(network)
        self._layers = [_Layer() for _ in range(config.num_hidden_layers)]
        self._cache = Cache(layers=list(self._layers))
        self._prompt: Tokens = ()
        self._slots: dict[tuple[int, int], int] = {}
        """(parent's slot, token) -> slot."""
        self._parents: list[int] = []
        self.tokens_computed = 0

    def start(self, prompt: Tokens, longest: int = 0) -> None:
        if len(prompt) + longest > self._limit:
            raise BadInputError(
                f"the prompt and its longest option have {len(prompt) + longest} tokens; "
                f"the model reads {self._limit}"
            )
        self._prompt = prompt
        self._plain = len(prompt) + longest > self._tree_limit
        self._prune()

    def snapshot(self) -> dict[str, Tensor]:
        """What is cached of the prompt. Empty for a network that is run without a cache."""
        self._prune()
        count = len(self._parents)
        stores = {
            f"{index}.{side}": store[:, :, :count].contiguous()
            for index, layer in enumerate(self._layers)
            for side, store in enumerate(layer.stores)
        }
        return stores and stores | {"tokens": torch.tensor(self._prompt[:count])}

    @torch.inference_mode()
    def restore(self, snapshot: dict[str, Tensor]) -> None:
        for index, layer in enumerate(self._layers):
            layer.length = 0
            layer.update(snapshot[f"{index}.0"], snapshot[f"{index}.1"])
        self._chain(snapshot["tokens"].tolist())

    def _chain(self, tokens: Sequence[int]) -> None:
        self._parents = list(range(ROOT, len(tokens) - 1))
        self._slots = {(i - 1, token): i for i, token in enumerate(tokens)}

    @torch.inference_mode()
    def predict(self, paths: Sequence[Tokens]) -> Iterator[Tensor]:
        if self._plain:
            for path in paths:
                tokens = torch.tensor([self._prompt + path], device=self._network.device)
                self.tokens_computed += tokens.shape[1]
                yield _normalised(self._network(tokens, use_cache=False).logits[0, -1])
            return
        for first in range(0, len(paths), PASS_TOKENS):
            if len(self._parents) > len(self._prompt) + TREE_TOKENS:
                self._prune()
            try:
                rows = self._grow(paths[first : first + PASS_TOKENS])
            except BaseException:  # Some layers hold the new tokens and some do not.
                self._slots = {}
                self._prune()
                raise
            yield from rows

    @torch.inference_mode()
    def _prune(self) -> None:
        kept: list[int] = []
        for token in self._prompt:
            slot = self._slots.get((kept[-1] if kept else ROOT, token))
            if slot is None:
                break
            kept.append(slot)
        for layer in self._layers:
            layer.keep(kept)
        self._chain(self._prompt[: len(kept)])

    def _grow(self, paths: Sequence[Tokens]) -> list[Tensor]:
        cached = len(self._parents)
        new: list[tuple[int, int]] = []

        def descend(slot: int, tokens: Tokens, position: int, asked: bool = False) -> int:
            for offset, token in enumerate(tokens):
                child = self._slots.get((slot, token))
                # Logits are not kept, so a cached token that is asked about is run again.
                if child is None or (asked and offset == len(tokens) - 1 and child < cached):
                    twin, child = child, len(self._parents)
                    if twin is None:
                        self._slots[slot, token] = child
                    self._parents.append(slot)
                    new.append((token, position + offset))
                slot = child
            return slot

        stem = len(self._prompt) - 1
        base = descend(ROOT, self._prompt[:stem], 0)
        ends = [descend(base, self._prompt[stem:] + path, stem, asked=True) for path in paths]
        rows: dict[int, Tensor] = {}
        for first in range(0, len(new), PASS_TOKENS):
            part, start = new[first : first + PASS_TOKENS], cached + first
            wanted = sorted({end for end in ends if start <= end < start + len(part)})
            rows.update(zip(wanted, self._run(part, start, wanted or [start]), strict=False))
        return [rows[end] for end in ends]

    def _run(self, part: list[tuple[int, int]], start: int, wanted: list[int]) -> Tensor:
        """One pass over (token, position) pairs, which fill the slots from `start`."""
        device, dtype = self._network.device, self._network.dtype
        tokens, positions = torch.tensor(part, device=device).T
        mask = torch.full((len(part), start + len(part)), torch.finfo(dtype).min, dtype=dtype)
        for row, (_, position) in enumerate(part):
            slot, depth, ancestors = start + row, position, []
            # A slot whose number is its depth has all the slots before it as ancestors.
            while slot != depth:
                ancestors.append(slot)
                slot, depth = self._parents[slot], depth - 1
            mask[row, : slot + 1] = 0
            mask[row, ancestors] = 0
        self.tokens_computed += len(part)
        output = self._network(
            input_ids=tokens[None],
            position_ids=positions[None],
            attention_mask=mask[None, None].to(device),
            use_cache=True,
            logits_to_keep=torch.tensor(wanted, device=device) - start,
            **{self.cache_argument: self._cache},
        )
        return _normalised(output.logits[0])


def _normalised(logits: Tensor) -> Tensor:
    return logits.float().log_softmax(-1).cpu()


def cache_argument(network: PreTrainedModel) -> str:
    """What its `forward` calls the cache, which transformers is renaming."""
    return (
        "cache" if "cache" in inspect.signature(network.forward).parameters else "past_key_values"
    )


def _tree_limit(network: PreTrainedModel) -> float:
    """The longest text for which a tree mask gives what a plain pass would.

    None at all for recurrent layers or positions taken from the mask; else the attention window.
    """
    config = network.config.get_text_config()
    kinds = set(getattr(config, "layer_types", None) or ())
    accepted = inspect.signature(network.forward).parameters.keys()
    if (
        not network.is_backend_compatible()
        or getattr(network, "_is_stateful", False)
        or not kinds <= {"full_attention", "sliding_attention"}
        or not accepted >= {"position_ids", "logits_to_keep"}
    ):
        return 0
    window = None if kinds == {"full_attention"} else getattr(config, "sliding_window", None)
    return window or float("inf")
