"""A causal language model that runs here, as a Backend."""

import threading
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Self

import numpy as np
from transformers import PreTrainedModel, PreTrainedTokenizerBase

from saycan_ros.core.errors import BadInputError
from saycan_ros.core.geometry import Array
from saycan_ros.language import decoding, prefixes
from saycan_ros.language.backend import Bounds, checked_weights, require_list
from saycan_ros.language.context import Context
from saycan_ros.language.search import Continuation, Predictor, Search, Tokens, echoes

JOINT_CHARS = 64
"""How much of the prompt's end is tokenised again with each option."""
RIVALS, RIVAL_NODES = 2, 16


class Model:
    scores = True

    def __init__(
        self, network: PreTrainedModel, tokenizer: PreTrainedTokenizerBase, plain_text: bool = False
    ) -> None:
        self.network = network
        self.tokenizer = tokenizer
        self.context = self._new_context()
        self._plain_text = plain_text
        self._lock = threading.Lock()

    def _new_context(self) -> Predictor:
        return Context(self.network)

    def fork(self) -> Self:
        """It reads text that spells a special token as ordinary text."""
        return type(self)(self.network, self.tokenizer, plain_text=True)

    def log_probs(self, prompt: str, options: Sequence[str]) -> list[float]:
        with self._lock:
            search = self.search(prompt, options)
            search.score_all()
        return [float(score) for score in search.bounds]

    def best(
        self, prompt: str, options: Sequence[str], log_can: Sequence[float] | None = None
    ) -> int:
        """Found without scoring every option."""
        weights = checked_weights(options, log_can)
        with self._lock:
            return self.search(prompt, options).winner(weights)

    def bounds(self, prompt: str, options: Sequence[str], log_can: Array) -> Bounds:
        """The winner by the model alone is exact too, so that the user sees what Can overruled."""
        with self._lock:
            search = self.search(prompt, options)
            if np.isfinite(log_can).any():
                search.winner(log_can)
            search.winner()
            search.score(search.ranking()[: 1 + RIVALS], RIVAL_NODES)
        return Bounds(search.bounds, search.exact)

    def choices(
        self, prefix: str, questions: Sequence[str], answers: Sequence[str]
    ) -> list[list[float]]:
        scores = self.log_probs(prefix, [q + answer for q in questions for answer in answers])
        return [scores[at : at + len(answers)] for at in range(0, len(scores), len(answers))]

    def sample(
        self, prompt: str, count: int, temperature: float, seed: int, code: bool = False
    ) -> list[str]:
        tokens = self.encode(prompt)
        with self._lock:
            self.context.start(tokens, decoding.MAX_TOKENS if code else decoding.SAMPLE_TOKENS)
            return decoding.sampled_lines(
                self.context, self._spelling(tokens), count, temperature, seed, code
            )

    def write(
        self,
        prompt: str,
        may_begin: Callable[[str], bool],
        floor: float,
        source: str = "",
        temperature: float = 1.0,
    ) -> Mapping[str, float]:
        tokens, (quoted,) = self.encode(prompt), self.tokenise([source])
        with self._lock:
            self.context.start(tokens, decoding.MAX_TOKENS + decoding.DRAFT_TOKENS)
            return decoding.likely_lines(
                self.context, self._spelling(tokens), may_begin, floor, quoted, temperature
            )

    def is_word(self, word: str) -> bool:
        return len(self.tokenise([f" {word}"])[0]) == 1

    def warm(self, role: str, prompt: str) -> None:
        assert isinstance(self.context, Context)
        prefixes.warm(self.context, self.network, role, self.encode(prompt))

    def _spelling(self, prompt: Tokens) -> decoding.Spell:
        """Decoded after the prompt's last token: alone, some tokenizers drop a leading space."""
        decode = self.tokenizer.decode
        return lambda answer: str(decode([prompt[-1], *answer]))[len(decode([prompt[-1]])) :]

    def search(self, prompt: str, options: Sequence[str]) -> Search:
        """A search with nothing scored yet. It is valid until this model is given another prompt.

        Each option is tokenised together with the prompt. Where a token spans the joint, as after
        a trailing space, it counts as the option's.
        """
        require_list(options)
        tokens = self.encode(prompt)
        joints = self._joints(prompt[-JOINT_CHARS:], options)
        if any(tokens[len(tokens) - len(lost) :] != lost for lost, _ in joints):
            joints = self._joints(prompt, options)
        stem = len(tokens) - max((len(lost) for lost, _ in joints), default=0)
        if stem == 0:  # The first token needs something to be predicted from.
            tokens, stem = (self._first_token(), *tokens), 1
        continuations = []
        for lost, added in joints:
            given = tokens[stem : len(tokens) - len(lost)]
            continuations.append(Continuation(given + added, len(given)))
        self.context.start(tokens[:stem], max((len(c.tokens) for c in continuations), default=0))
        return Search(self.context, continuations, partial(echoes, prompt, options))

    def encode(self, prompt: str) -> Tokens:
        """The prompt's tokens, after the start token if this model's tokenizer adds one."""
        start = self.tokenizer.bos_token_id
        tokens = self.tokenise([prompt])[0]
        if start is not None and tokens[:1] != (start,) and self.tokenizer.encode("a")[0] == start:
            return (start, *tokens)
        return tokens

    def _first_token(self) -> int:
        for token in (self.tokenizer.bos_token_id, self.tokenizer.eos_token_id):
            if token is not None:
                return int(token)
        raise BadInputError("the prompt is too short, and this model has no start token")

    def _joints(self, text: str, options: Sequence[str]) -> list[tuple[Tokens, Tokens]]:
        """For each option, the tokens that the end of `text` loses by it, and those it gains."""
        alone, *joined = self.tokenise([text, *(text + option for option in options)])
        joints = []
        for tokens in joined:
            shared = len(alone)
            while tokens[:shared] != alone[:shared]:
                shared -= 1
            joints.append((alone[shared:], tokens[shared:]))
        return joints

    def tokenise(self, texts: list[str]) -> list[Tokens]:
        batch = self.tokenizer(
            texts, add_special_tokens=False, split_special_tokens=self._plain_text, verbose=False
        )
        return [tuple(tokens) for tokens in batch["input_ids"]]
