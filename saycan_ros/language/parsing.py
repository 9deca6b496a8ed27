"""The model restates an instruction as clauses in the user's own names, under a grammar.

It is not shown the scene, so it cannot trade a thing that is missing for one that is there.
"""

import math
from dataclasses import dataclass

import regex

from saycan_ros.core.errors import RefusedError
from saycan_ros.language import prompts
from saycan_ros.language.context import Tokens
from saycan_ros.language.model import Model

ARITIES = {
    "in": 2, "on": 2, "at": 2, "out": 2, "open": 1, "closed": 1, "holding": 1, "stacked": 1,
    "home": 0,
}  # fmt: skip
NO_TASK = "that is no task for this arm, which moves things and opens and closes drawers"
REFUSALS = {
    "none": NO_TASK,
    "wash": NO_TASK,
    "not": "the instruction rules something out; say only what should be done",
    "near": "I can put a thing in or on another, or at a zone, but not beside or under one",
}
"""Words that give the model a way out, so that the grammar never forces a goal on it."""

PHRASE = r"\w[^(),;\n]{0,60}"
CLAUSE = "|".join(rf"{name}\({', '.join([PHRASE] * n)}\)" for name, n in ARITIES.items())
GRAMMAR = regex.compile(
    rf" (?:(?:{CLAUSE}); )*(?:(?:{CLAUSE})\n+|(?P<refusal>{'|'.join(REFUSALS)})\(.*)"
)
MAX_TOKENS = 160
CANDIDATES = 20
MIN_PROBABILITY = 0.35
"""Of each token, before the grammar has ruled any out. Below it the model is guessing."""


@dataclass(frozen=True)
class Clause:
    predicate: str
    phrases: tuple[str, ...]


class Parser:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._template = prompts.read("goal.txt").rstrip()

    def warm_up(self) -> None:
        self._model.remember(self._template.partition(" {instruction}")[0])

    def parse(self, instruction: str) -> list[Clause]:
        text = self._decode(self._template.format(instruction=instruction.lower()))
        return [
            Clause(predicate, tuple(phrases.split(", ")) if phrases else ())
            for predicate, phrases in regex.findall(r"(\w+)\((.*?)\)", text)
        ]

    def _decode(self, prompt: str) -> str:
        """Greedy decoding among the tokens that keep the answer inside the grammar."""
        tokens = self._model.encode(prompt)
        self._model.context.start(tokens, MAX_TOKENS)
        answer: Tokens = ()
        while len(answer) < MAX_TOKENS:
            (row,) = self._model.context.predict([answer])
            for token in row.topk(CANDIDATES).indices.tolist():
                text = self._text(tokens[-1], (*answer, token))
                if match := GRAMMAR.fullmatch(text, partial=True):
                    break
            if not match or row[token] < math.log(MIN_PROBABILITY):
                raise RefusedError("I am not sure what that asks of this arm; try other words")
            answer = (*answer, token)
            if not match.partial:
                if match["refusal"]:
                    raise RefusedError(REFUSALS[match["refusal"]])
                return text
        raise RefusedError("the instruction has too many parts; give them one at a time")

    def _text(self, before: int, answer: Tokens) -> str:
        """Decoded after the prompt's last token: alone, some tokenizers drop a leading space."""
        decode = self._model.tokenizer.decode
        return str(decode([before, *answer]))[len(decode([before])) :]
