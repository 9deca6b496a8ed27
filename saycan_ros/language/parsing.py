"""The model writes an instruction's goal as relations, in the user's own names, under a grammar.

It is not shown the scene, so it cannot trade a thing that is missing for one that is there. When
it would rather write a relation that the grammar lacks, such as "next to", the task is refused.
"""

from dataclasses import dataclass

import regex  # type: ignore[import-untyped]
from torch import Tensor

from saycan_ros.core.errors import RefusedError
from saycan_ros.core.shapes import COLORS
from saycan_ros.language import prompts
from saycan_ros.language.context import Tokens
from saycan_ros.language.model import Model
from saycan_ros.language.prefixes import warm

PREDICATES = {
    "in": "in", "on": "on", "on top of": "on", "at": "at", "out of": "out", "off": "out",
    "held": "holding", "open": "open", "closed": "closed", "stacked": "stacked", "home": "parked",
}  # fmt: skip
"""How the model spells each relation, after "ITEM is"."""
WITH_TARGET = ("in", "on top of", "on", "at", "out of", "off")
WORD = r"(?!(?:is|are)[ ;\n])[^\s;,]+"
NAME = rf"{WORD}(?: {WORD})*"
RELATION = (
    rf"(?P<item>{NAME}) (?:is|are) (?:(?P<how>{'|'.join(WITH_TARGET)}) (?P<other>{NAME})"
    rf"|(?P<how>{'|'.join(how for how in PREDICATES if how not in WITH_TARGET)}))"
)
GRAMMAR = regex.compile(rf" (?:{RELATION}; )*{RELATION}\n+")

MAX_TOKENS = 160
DRAFT_TOKENS = 3
CANDIDATES = 12
MIN_ALLOWED = 0.5
"""The model's probability, at each token, of staying inside the grammar unforced."""
MIN_FINISHED = 0.7
"""Its probability that nothing is left to say, where it stops."""
ABILITIES = (
    "I can put things in or on others or at a zone, stack them, pick one up, open or close a "
    "drawer, and go home"
)


@dataclass(frozen=True)
class Clause:
    """A predicate and its noun phrases. `source` is where the item is said to be now."""

    predicate: str
    item: str = ""
    target: str = ""
    source: str = ""


class Parser:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._template = prompts.read("goal.txt").rstrip()

    def warm_up(self) -> None:
        warm(self._model, "goal", self._template.partition(" {instruction}")[0])

    def parse(self, instruction: str) -> list[Clause]:
        # A full stop would be copied, and read as doubt over where the answer ends.
        written = self._write(instruction.lower().rstrip(".! "))
        return [_clause(relation) for relation in written.strip().split("; ")]

    def _write(self, instruction: str) -> str:
        """Greedy decoding among the tokens that keep the answer inside the grammar."""
        prompt = self._model.encode(self._template.format(instruction=instruction))
        (quoted,) = self._model.tokenise([f" {instruction}"])
        self._model.context.start(prompt, MAX_TOKENS + DRAFT_TOKENS)
        answer: Tokens = ()
        rows: dict[Tokens, Tensor] = {}
        while len(answer) < MAX_TOKENS:
            if answer not in rows:
                draft = _draft(answer, quoted)
                paths = [answer + draft[:length] for length in range(len(draft) + 1)]
                rows = dict(zip(paths, self._model.context.predict(paths), strict=True))
            chances, tokens = (top.tolist() for top in rows[answer].exp().topk(CANDIDATES))
            texts = [self._text(prompt[-1], (*answer, token)) for token in tokens]
            allowed = [i for i, text in enumerate(texts) if GRAMMAR.fullmatch(text, partial=True)]
            if sum(chances[i] for i in allowed) < MIN_ALLOWED:
                raise RefusedError(f"I did not understand that as a task: {ABILITIES}")
            allowed.sort(key=lambda i: _drops_a_color(texts[i], instruction))
            answer = (*answer, tokens[allowed[0]])
            if texts[allowed[0]].endswith("\n"):
                if sum(chances[i] for i in allowed if texts[i].endswith("\n")) < MIN_FINISHED:
                    break
                return texts[allowed[0]]
        raise RefusedError("I may have missed a part of that; give me one part at a time")

    def _text(self, before: int, answer: Tokens) -> str:
        """Decoded after the prompt's last token: alone, some tokenizers drop a leading space."""
        decode = self._model.tokenizer.decode
        return str(decode([before, *answer]))[len(decode([before])) :]


def _drops_a_color(written: str, instruction: str) -> bool:
    """It has just copied a noun without the colour before it, as the model does with rare ones."""
    said, words = instruction.split(), written.split()
    if not words or said.count(words[-1]) != 1 or not said.index(words[-1]):
        return False
    color = said[said.index(words[-1]) - 1]
    return color in COLORS and color not in words


def _clause(written: str) -> Clause:
    parts = regex.fullmatch(RELATION, written).groupdict("")
    predicate, item, other = PREDICATES[parts["how"]], parts["item"], parts["other"]
    if predicate == "parked" and item != "arm":
        raise RefusedError(f"I do not know where the {item} belongs")
    if predicate == "out":
        return Clause(predicate, item, source=other)
    return Clause(predicate, "" if predicate == "parked" else item, other)


def _draft(answer: Tokens, quoted: Tokens) -> Tokens:
    """The tokens that follow if the model goes on copying. Running them early only saves passes."""
    for length in (3, 2, 1):
        for end in range(length, len(quoted)):
            if quoted[end - length : end] == answer[-length:]:
                return quoted[end : end + DRAFT_TOKENS]
    return ()
