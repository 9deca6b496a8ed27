"""Encoder-decoder models, such as T5: the prompt is encoded once, and options are decoded."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import torch
from torch import Tensor
from transformers import DynamicCache, EncoderDecoderCache, PreTrainedModel

from saycan_ros.core.errors import BadInputError
from saycan_ros.language.backend import require_list
from saycan_ros.language.context import cache_argument
from saycan_ros.language.decoding import Spell
from saycan_ros.language.model import Model
from saycan_ros.language.search import Continuation, Search, Tokens, echoes

BATCH = 16
MAX_PROMPT_TOKENS = 2048
"""For models with relative positions, which state no limit of their own."""


class Decoder:
    """A Predictor. Paths go in batches, since relative position biases do not fit a tree mask."""

    def __init__(self, network: PreTrainedModel) -> None:
        self._network: Any = network
        self._limit = getattr(network.config, "max_position_embeddings", MAX_PROMPT_TOKENS)
        self._cache_argument = cache_argument(network)
        self._prompt: Tokens = ()
        self._attended: list[tuple[Tensor, Tensor]] = []
        """Each layer's keys and values for the prompt."""
        self.tokens_computed = 0

    @torch.inference_mode()
    def start(self, prompt: Tokens, longest: int = 0) -> None:
        if len(prompt) > self._limit:
            raise BadInputError(
                f"the prompt has {len(prompt)} tokens; the model reads {self._limit}"
            )
        if prompt != self._prompt:
            tokens = torch.tensor([prompt], device=self._network.device)
            self._encoded = self._network.get_encoder()(input_ids=tokens).last_hidden_state
            self._prompt, self._attended = prompt, []
            self.tokens_computed += len(prompt)
            crossing = DynamicCache()
            self._run([()], crossing)
            layers: list[Any] = list(crossing.layers)
            self._attended = [(layer.keys, layer.values) for layer in layers]

    @torch.inference_mode()
    def predict(self, paths: Sequence[Tokens]) -> Iterator[Tensor]:
        """A path that the next one continues is read from that one's pass."""
        leaves = [path for path, after in zip(paths, [*paths[1:], None], strict=False)
                  if after is None or after[: len(path)] != path]  # fmt: skip
        waiting = iter(paths)
        for first in range(0, len(leaves), BATCH):
            batch = leaves[first : first + BATCH]
            crossing = DynamicCache()
            for index, states in enumerate(self._attended):
                keys, values = (part.expand(len(batch), -1, -1, -1) for part in states)
                crossing.update(keys, values, index)
            for leaf, logits in zip(batch, self._run(batch, crossing), strict=True):
                for path in waiting:
                    yield logits[len(path)].float().log_softmax(-1).cpu()
                    if path == leaf:
                        break

    def _run(self, batch: Sequence[Tokens], crossing: DynamicCache) -> Tensor:
        start, width = self._network.config.decoder_start_token_id, max(map(len, batch))
        rows = [(start, *path, *[start] * (width - len(path))) for path in batch]
        self.tokens_computed += len(batch) * (width + 1)
        output = self._network(
            encoder_outputs=(self._encoded.expand(len(batch), -1, -1),),
            decoder_input_ids=torch.tensor(rows, device=self._network.device),
            use_cache=True,
            **{self._cache_argument: EncoderDecoderCache(DynamicCache(), crossing)},
        )
        return torch.as_tensor(output.logits)


class Seq2SeqModel(Model):
    """An option is the decoder's text. A newline at its end stands for the end token."""

    def _new_context(self) -> Decoder:
        return Decoder(self.network)

    def search(self, prompt: str, options: Sequence[str]) -> Search:
        require_list(options)
        self.context.start(self.encode(prompt))
        texts = self.tokenise([option.strip() for option in options]) if options else []
        end = (self.tokenizer.eos_token_id,)
        return Search(self.context, [
            Continuation(tokens + end * option.endswith("\n"))
            for tokens, option in zip(texts, options, strict=True)
        ], partial(echoes, prompt, options))  # fmt: skip

    def encode(self, prompt: str) -> Tokens:
        return tuple(
            self.tokenizer.encode(prompt, split_special_tokens=self._plain_text, verbose=False)
        )

    def choices(
        self, prefix: str, questions: Sequence[str], answers: Sequence[str]
    ) -> list[list[float]]:
        return [self.log_probs(prefix + question, answers) for question in questions]

    def warm(self, role: str, prompt: str) -> None:
        """An encoder reads both ways, so no part of a prompt can be done ahead."""

    def _spelling(self, prompt: Tokens) -> Spell:
        def spell(answer: Tokens) -> str:
            text = str(self.tokenizer.decode(list(answer), skip_special_tokens=True))
            return f" {text.lstrip()}" + "\n" * (self.tokenizer.eos_token_id in answer)

        return spell
