"""Options as a token tree, scored whole or by bounded best-first search.

A log-probability only falls along a path, so what is known of an option's first tokens bounds the
whole option from above. The leader by that bound is the true winner once its own score is exact.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

from saycan_ros.core.geometry import Array

Tokens = tuple[int, ...]

PASS_NODES = 16
"""A pass reads all the weights whatever its size, so a few more nodes in it cost little."""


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


class Search:
    def __init__(self, context: Predictor, options: Sequence[Continuation]) -> None:
        self._context = context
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

    def score(self, options: Iterable[int], budget: int = PASS_NODES) -> None:
        """One pass: the whole of the first unfinished option, then more until `budget` nodes."""
        paths: set[Tokens] = set()
        for index in options:
            more = paths.union(path for path in self._nodes[index] if path in self._open)
            if paths and len(more) > budget:
                break
            paths = more
        self._expand(paths)

    def ranking(self, log_weights: Array | float = 0.0) -> list[int]:
        """Options by falling bound plus log-weight. Of equals, the earliest is first."""
        order: list[int] = np.argsort(-(self.bounds + log_weights), kind="stable").tolist()
        return order

    def winner(self, log_weights: Array | float = 0.0) -> int:
        """The option that maximises log-probability plus log-weight."""
        budget = PASS_NODES
        while True:
            ranking = np.array(self.ranking(log_weights))
            first_exact = np.flatnonzero(self.exact[ranking])[:1]
            contenders = ranking[: first_exact[0]] if first_exact.size else ranking
            if not contenders.size:
                return int(ranking[0])
            self.score(contenders, budget)
            budget += budget // 4  # A flat distribution must not take a pass for each option.

    def _expand(self, paths: Iterable[Tokens]) -> None:
        ordered = sorted(paths)
        for path, row in zip(ordered, self._context.predict(ordered), strict=True):
            options, tokens = map(list, zip(*self._open.pop(path), strict=True))
            self.bounds[options] += row.numpy()[tokens]
            self._unknown[options] -= 1
