"""Writing a line with a local model: all its likely lines under a grammar, or random ones."""

import math
import re
from collections.abc import Callable

import torch
from torch import Tensor

from saycan_ros.language.search import Predictor, Tokens

MAX_TOKENS, SAMPLE_TOKENS = 160, 32
DRAFT_TOKENS = 3
CANDIDATES = 8
LINE_END, BLOCK_END = re.compile(r"\n"), re.compile(r"\n+\S")

Spell = Callable[[Tokens], str]


def likely_lines(
    context: Predictor,
    spell: Spell,
    may_begin: Callable[[str], bool],
    floor: float,
    quoted: Tokens,
    temperature: float,
) -> dict[str, float]:
    """Every line with `floor` or more. What the model would write outside the grammar is lost,
    not shared out, so a request that the grammar cannot hold has no likely line."""
    live: dict[Tokens, float] = {(): 1.0}
    rows: dict[Tokens, Tensor] = {}
    lines: dict[str, float] = {}
    while live:
        if not live.keys() & rows.keys():
            drafts = (answer + _draft(answer, quoted) for answer in live)
            paths = sorted({
                draft[:length]
                for answer, draft in zip(live, drafts, strict=True)
                for length in range(len(answer), len(draft) + 1)
            })  # fmt: skip
            rows = dict(zip(paths, context.predict(paths), strict=True))
        answer = next(answer for answer in live if answer in rows)
        so_far = live.pop(answer)
        scores, tokens = (
            top.tolist() for top in (rows[answer] / temperature).log_softmax(-1).topk(CANDIDATES)
        )
        for score, token in zip(scores, tokens, strict=True):
            chance, longer = so_far * math.exp(score), (*answer, token)
            if chance >= floor and may_begin(text := spell(longer)):
                if text.endswith("\n"):
                    line = text.rstrip("\n") + "\n"
                    lines[line] = lines.get(line, 0.0) + chance
                elif len(longer) < MAX_TOKENS:
                    live[longer] = chance
    return lines


def _draft(answer: Tokens, quoted: Tokens) -> Tokens:
    """The tokens that follow if the model goes on copying. Running them early only saves passes."""
    for length in (3, 2, 1):
        for end in range(length, len(quoted)):
            if quoted[end - length : end] == answer[-length:]:
                return quoted[end : end + DRAFT_TOKENS]
    return ()


def sampled_lines(
    context: Predictor, spell: Spell, count: int, temperature: float, seed: int, code: bool = False
) -> list[str]:
    """With `code`, each goes on to the end of an indented block."""
    end = BLOCK_END if code else LINE_END
    generator = torch.Generator().manual_seed(seed)
    answers: list[Tokens] = [()] * count
    for _ in range(MAX_TOKENS if code else SAMPLE_TOKENS):
        paths = sorted({answer for answer in answers if not end.search(spell(answer))})
        rows = dict(zip(paths, context.predict(paths), strict=True))
        for index, answer in enumerate(answers):
            if answer in rows:
                chances = (rows[answer] / temperature).softmax(-1)
                answers[index] = (*answer, int(chances.multinomial(1, generator=generator)))
    return [end.split(spell(answer))[0] + "\n" for answer in answers]
