"""Options as a token tree, scored whole or by bounded best-first search.

A log-probability only falls along a path, so what is known of an option's first tokens bounds the
whole option from above. The leader by that bound is the true winner once its own score is exact.
"""

import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

from saycan_ros.core.geometry import Array

Tokens = tuple[int, ...]

PASS_NODES = 8
"""A pass reads all the weights whatever its size, so a few more nodes in it cost little."""
HUNCH_NATS = 0.5
RECENT_WORDS = 40


class Predictor(Protocol):
    tokens_computed: int

    def start(self, prompt: Tokens, longest: int = 0) -> None:
        """Make `prompt` the root of the paths to come, which have at most `longest` tokens."""

    def predict(self, paths: Sequence[Tokens]) -> Iterator[Tensor]:
        """For each of these sorted paths, the log-probability of every next token."""


class Continuation(NamedTuple):
    tokens: Tokens
    given: int = 0
    """How many of the first tokens belong to the prompt, and so are not scored."""


def echoes(prompt: str, options: Sequence[str]) -> Array:
    """How much of each option repeats the end of the prompt, in words and pairs of words."""

    def parts(text: str) -> list[object]:
        words = re.findall(r"[^\W_]+", text.lower())[-RECENT_WORDS:]
        return [part for pair in itertools.pairwise(["", *words]) for part in (pair[1], pair)]

    recent = parts(prompt[-10 * RECENT_WORDS :])
    weights = {part: 1 + index / len(recent) for index, part in enumerate(recent)}
    found = ([weights.get(part, 0.0) for part in set(parts(option))] for option in options)
    return np.array([sum(hits) / (len(hits) + 1) for hits in found])


class Search:
    def __init__(
        self, context: Predictor, options: Sequence[Continuation], hunches: Callable[[], Array]
    ) -> None:
        """`hunches` says where to look first. Good ones save passes; none changes the winner."""
        self._context, self._hunches = context, cache(hunches)
        self._nodes: list[list[Tokens]] = []
        """For each option, the paths after which one of its tokens is predicted."""
        self._open: dict[Tokens, list[tuple[int, int]]] = defaultdict(list)
        """Each path not yet run -> the options that pass through it, with their next tokens."""
        for index, (tokens, given) in enumerate(options):
            self._nodes.append([tokens[:depth] for depth in range(given, len(tokens))])
            for path in self._nodes[index]:
                self._open[path].append((index, tokens[len(path)]))
        self.bounds = np.zeros(len(options))
        """Upper bounds on the options' log-probabilities."""
        self._unknown = np.array([len(nodes) for nodes in self._nodes], dtype=int)

    @property
    def exact(self) -> NDArray[np.bool_]:
        return np.asarray(self._unknown == 0)

    def score_all(self) -> None:
        self._expand(self._open)

    def score(self, options: Iterable[int], budget: int) -> None:
        """One pass: the whole of the first unfinished option, then more until `budget` nodes."""
        paths: set[Tokens] = set()
        for index in options:
            more = paths.union(path for path in self._nodes[index] if path in self._open)
            if paths and len(more) > budget:
                break
            paths = more
        self._expand(paths)

    def ranking(self, log_weights: Array | float = 0.0) -> NDArray[np.intp]:
        """Options by falling bound plus log-weight. Of equals, the earliest is first."""
        return np.argsort(-(self.bounds + log_weights), kind="stable")

    def winner(self, log_weights: Array | float = 0.0) -> int:
        """The option that maximises log-probability plus log-weight."""
        budget = 0
        while True:
            ranking = self.ranking(log_weights)
            first_exact = np.flatnonzero(self.exact[ranking])[:1]
            contenders = ranking[: first_exact[0]] if first_exact.size else ranking
            if not contenders.size:
                return int(ranking[0])
            hopes = (self.bounds + log_weights + HUNCH_NATS * self._hunches())[contenders]
            self.score(contenders[np.argsort(-hopes, kind="stable")], budget)
            budget += max(PASS_NODES, budget // 2)  # A flat distribution must not take a pass each.

    def _expand(self, paths: Iterable[Tokens]) -> None:
        ordered = sorted(paths)
        for path, row in zip(ordered, self._context.predict(ordered), strict=True):
            options, tokens = map(list, zip(*self._open.pop(path), strict=True))
            self.bounds[options] += row.numpy()[tokens]
            self._unknown[options] -= 1
