"""A causal language model as a scorer of options."""

import math
import threading
from collections.abc import Sequence

import numpy as np
from transformers import PreTrainedModel, PreTrainedTokenizerBase

from saycan_ros.core.errors import BadInputError
from saycan_ros.language.context import Context, Tokens
from saycan_ros.language.search import Continuation, Search

JOINT_CHARS = 64
"""How much of the prompt's end is tokenised again with each option."""


class Model:
    def __init__(
        self, network: PreTrainedModel, tokenizer: PreTrainedTokenizerBase, plain_text: bool = False
    ) -> None:
        self.network = network
        self.tokenizer = tokenizer
        self.context = Context(network)
        self._plain_text = plain_text
        self._lock = threading.Lock()

    def fork(self) -> "Model":
        """The same weights with a cache of its own, for prompts that quote a user.

        It reads text that spells a special token as ordinary text.
        """
        return Model(self.network, self.tokenizer, plain_text=True)

    def log_probs(self, prompt: str, options: Sequence[str]) -> list[float]:
        """Each option's summed token log-probability after the raw prompt."""
        with self._lock:
            search = self.search(prompt, options)
            search.score_all()
        return [float(score) for score in search.bounds]

    def best(
        self, prompt: str, options: Sequence[str], log_can: Sequence[float] | None = None
    ) -> int:
        """The index that maximises log_prob + log_can, found without scoring every option."""
        weights = np.zeros(len(options)) if log_can is None else np.asarray(log_can, dtype=float)
        if not len(options):
            raise BadInputError("there are no options to choose from")
        if weights.shape != (len(options),):
            raise BadInputError(f"there are {len(options)} options but {weights.size} log_can")
        if not (weights < math.inf).all():
            raise BadInputError("log_can must hold numbers or -inf")
        with self._lock:
            return self.search(prompt, options).winner(weights)

    def remember(self, prompt: str) -> None:
        """Cache a prompt now, so that those that begin like it are answered sooner."""
        self.context.start(self.encode(prompt))
        list(self.context.predict([()]))

    def search(self, prompt: str, options: Sequence[str]) -> Search:
        """A search with nothing scored yet. It is valid until this model is given another prompt.

        Each option is tokenised together with the prompt. Where a token spans the joint, as after
        a trailing space, it counts as the option's.
        """
        if isinstance(options, str):
            raise BadInputError("options must be a list of strings, not one string")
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
        return Search(self.context, continuations)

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
