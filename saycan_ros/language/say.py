"""Say, from either source of candidates: the declared options, or phrases that are sampled."""

import math
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from saycan_ros.core.decision import SayScore
from saycan_ros.core.skill import Step
from saycan_ros.language.backend import Backend
from saycan_ros.language.grounding import words_of
from saycan_ros.language.say_prompt import answer_for

ROUNDS = 3
"""Of sampling, while no phrase is a step that may be chosen."""


@dataclass(frozen=True)
class Sampling:
    count: int = 5
    temperature: float = 0.7
    seed: int = 0


def scored(
    model: Backend, prompt: str, options: Sequence[Step], weights: Sequence[float]
) -> list[SayScore]:
    with np.errstate(divide="ignore"):
        log_can = np.log(weights)
    bounds = model.bounds(prompt, [answer_for(option) for option in options], log_can)
    return [SayScore(math.exp(bound), bool(exact)) for bound, exact in zip(*bounds, strict=True)]


def sampled(
    model: Backend, prompt: str, options: Sequence[Step], weights: Sequence[float], how: Sampling
) -> list[SayScore]:
    """Only an option that the model comes up with has any Say. A phrase that is none is dropped."""
    spellings = [_gist(option.text) for option in options]
    drawn: Counter[tuple[str, ...]] = Counter()
    for turn in range(ROUNDS):
        seed = zlib.crc32(f"{how.seed} {turn} {prompt}".encode()) % 2**24
        drawn.update(map(_gist, model.sample(prompt, how.count, how.temperature, seed)))
        if any(
            drawn[spelling] and weight for spelling, weight in zip(spellings, weights, strict=True)
        ):
            break
    if not model.scores:
        return [SayScore(drawn[spelling] / drawn.total(), counted=True) for spelling in spellings]
    tied = [i for i, spelling in enumerate(spellings) if drawn[spelling]]
    scores = dict(
        zip(tied, model.log_probs(prompt, [answer_for(options[i]) for i in tied]), strict=True)
    )
    return [
        SayScore(math.exp(scores[i])) if i in scores else SayScore(0.0, counted=True)
        for i in range(len(options))
    ]


def _gist(text: str) -> tuple[str, ...]:
    return tuple(word for word in words_of(text) if word not in ("the", "a", "an"))
