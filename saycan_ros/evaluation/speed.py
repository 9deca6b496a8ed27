"""Times the scorer beside its baselines, on one prompt whose cache all of them start with."""

import copy
import itertools
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

import numpy as np
import torch

from saycan_ros.core.decision import Situation
from saycan_ros.core.goal import relation
from saycan_ros.core.scene import Scene, Thing, Zone
from saycan_ros.core.shapes import COLORS
from saycan_ros.core.skill import DONE, Skills
from saycan_ros.language.context import Context
from saycan_ros.language.model import Model
from saycan_ros.language.say_prompt import SayPrompt, answer_for
from saycan_ros.language.search import Tokens

BATCH, SAMPLE = 16, 64
"""The batches are timed on a sample of the options, and scaled up."""
REPEATS = 3
SHAPES = ("block", "block", "bowl", "cup", "block", "tray")

Result = TypeVar("Result")


def decision(skills: Skills, count: int, seed: int) -> tuple[str, list[str]]:
    """The untuned Say prompt for a random task, and `count` of its scene's options."""
    random, things, options = np.random.default_rng(seed), list[Thing](), [DONE]
    zones = (Zone("top left corner", (0.0, 0.0)), Zone("middle", (0.0, 0.0)))
    while len(options) < count:
        shape, color = SHAPES[len(things) % len(SHAPES)], str(random.choice(COLORS))
        twins = sum(thing.name.startswith(f"{color} {shape}") for thing in things)
        things.append(Thing(f"{color} {shape}" + f" {twins + 1}" * bool(twins), shape, color))
        options = [*skills.options(Scene(tuple(things), zones)), DONE]
    asked = skills["put_in"].step(things[0].name, things[2].name)
    others = [options[i] for i in random.permutation(len(options)) if options[i] != asked]
    kept = {asked, *others[: count - 1]}
    situation = Situation(asked.text, (relation("in", *asked.args),), Scene(tuple(things), zones))
    return SayPrompt(skills)(situation), [answer_for(step) for step in options if step in kept]


def _timed(call: Callable[[], Result]) -> tuple[float, Result]:
    began_s = time.perf_counter()
    result = call()  # Its scores are on the CPU, so a GPU has finished too.
    return time.perf_counter() - began_s, result


class Baselines:
    """Plain transformers calls, on the same network as ours."""

    def __init__(self, model: Model, prompt: str) -> None:
        self._model, self._prompt = model, prompt
        self._network: Any = model.network
        self._tokens = model.encode(prompt)
        assert isinstance(model.context, Context)
        self._argument = model.context.cache_argument
        with torch.inference_mode():
            output = self._network(
                self._tensor([self._tokens[:-1]]), use_cache=True, logits_to_keep=1
            )
        self._cache = output[self._argument]

    def _tensor(self, rows: Sequence[Sequence[int]]) -> torch.Tensor:
        return torch.tensor(rows, device=self._network.device)

    def tails(self, options: Sequence[str]) -> list[Tokens]:
        return [
            self._model.encode(self._prompt + option)[len(self._tokens) :] for option in options
        ]

    @torch.inference_mode()
    def batches(self, tails: Sequence[Tokens]) -> list[float]:
        scores = []
        for first in range(0, len(tails), BATCH):
            batch, cache = tails[first : first + BATCH], copy.deepcopy(self._cache)
            cache.batch_repeat_interleave(len(batch))
            width = max(map(len, batch))
            rows = [(self._tokens[-1], *tail, *[0] * (width - len(tail)))[:width] for tail in batch]
            logits = self._network(self._tensor(rows), **{self._argument: cache}).logits
            for tail, row in zip(batch, logits.float().log_softmax(-1), strict=True):
                scores.append(float(row[range(len(tail)), list(tail)].sum()))
        return scores

    def greedy(self, tails: Sequence[Tokens]) -> Callable[[], int]:
        """Constrained `generate`, with its trie and its copy of the cache made ahead."""
        allowed: dict[Tokens, set[int]] = {}
        for tail in tails:
            for depth, token in enumerate(tail):
                allowed.setdefault(tail[:depth], set()).add(token)
        cache, start, prompt = (
            copy.deepcopy(self._cache),
            len(self._tokens),
            self._tensor([self._tokens]),
        )

        def generate() -> int:
            written = self._network.generate(
                prompt, attention_mask=torch.ones_like(prompt), do_sample=False,
                max_new_tokens=max(map(len, tails)), eos_token_id=sorted({t[-1] for t in tails}),
                pad_token_id=0, use_cache=True,
                prefix_allowed_tokens_fn=lambda _, ids: [*allowed[tuple(ids[start:].tolist())]],
                **{self._argument: cache},
            )  # fmt: skip
            return tails.index(tuple(written[0, start:].tolist()))

        return generate


def measure(
    model: Model, skills: Skills, counts: Sequence[int], seed: int
) -> Iterator[dict[str, Any]]:
    """`best` and `generate` are medians over tasks; the rest is timed on the first."""
    for count in counts:
        row: dict[str, Any] = {"options": count}
        times: list[tuple[float, float]] = []
        for task in range(REPEATS):
            prompt, options = decision(skills, count, seed + task)
            plain = Baselines(model, prompt)
            tails = plain.tails(options)
            model.log_probs(prompt, [" "])
            best_s, winner = _timed(partial(model.best, prompt, options))
            times.append((best_s, _timed(plain.greedy(tails))[0]))
            if not task:
                model.log_probs(prompt, [" "])
                row["log_probs_s"], scores = _timed(partial(model.log_probs, prompt, options))
                picks = list(
                    itertools.islice(np.random.default_rng(seed).permutation(count), SAMPLE)
                )
                sample_s, expected = _timed(partial(plain.batches, [tails[i] for i in picks]))
                row["batches_s"] = sample_s * count / len(picks)
                row["largest_difference"] = float(np.abs(np.take(scores, picks) - expected).max())
                row["same_winner"] = bool(scores[winner] >= max(scores) - 1e-3)
                row["prompt_tokens"] = len(model.encode(prompt))
        row["best_s"], row["generate_s"] = map(statistics.median, zip(*times, strict=True))
        yield row
