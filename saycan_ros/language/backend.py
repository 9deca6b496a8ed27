"""What the translator needs of a model, whether it runs here or behind a server."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from saycan_ros.core.errors import BadInputError
from saycan_ros.core.geometry import Array


class Bounds(NamedTuple):
    log_probs: Array
    """Upper bounds, where not exact."""
    exact: NDArray[np.bool_]


class Backend(Protocol):
    @property
    def scores(self) -> bool:
        """False if it can only sample. The four methods that score then raise BadInputError."""

    def log_probs(self, prompt: str, options: Sequence[str]) -> list[float]:
        """Each option's summed token log-probability after the raw prompt."""

    def best(
        self, prompt: str, options: Sequence[str], log_can: Sequence[float] | None = None
    ) -> int:
        """The index that maximises log_prob + log_can."""

    def bounds(self, prompt: str, options: Sequence[str], log_can: Array) -> Bounds:
        """Exact at least for the `best` option."""

    def choices(
        self, prefix: str, questions: Sequence[str], answers: Sequence[str]
    ) -> list[list[float]]:
        """For each question after `prefix`, its answers' log-probabilities, up to a constant."""

    def sample(
        self, prompt: str, count: int, temperature: float, seed: int, code: bool = False
    ) -> list[str]:
        """Continuations to the end of the line, each with its newline.

        With `code`, the rest of a function. A chat model may give it whole, with words round it.
        """

    def write(
        self,
        prompt: str,
        may_begin: Callable[[str], bool],
        floor: float,
        source: str = "",
        temperature: float = 1.0,
    ) -> Mapping[str, float]:
        """The lines that pass `may_begin` and have about `floor` or more, with their probabilities.

        `source` is text that they are likely to quote. A server keeps to its own temperature.
        """

    def is_word(self, word: str) -> bool:
        """Whether it is common enough not to be taken for a typo."""

    def fork(self) -> "Backend":
        """The same model with a cache of its own, for prompts that quote a user."""

    def warm(self, role: str, prompt: str) -> None:
        """Prepare for prompts that begin so."""


def checked_weights(options: Sequence[str], log_can: Sequence[float] | None) -> Array:
    weights = np.zeros(len(options)) if log_can is None else np.asarray(log_can, dtype=float)
    if not len(options):
        raise BadInputError("there are no options to choose from")
    if weights.shape != (len(options),):
        raise BadInputError(f"there are {len(options)} options but {weights.size} log_can")
    if not (weights < math.inf).all():
        raise BadInputError("log_can must hold numbers or -inf")
    return weights


def require_list(options: Sequence[str]) -> None:
    if isinstance(options, str):
        raise BadInputError("options must be a list of strings, not one string")
