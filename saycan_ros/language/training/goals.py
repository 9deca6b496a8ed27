"""Requests and their goals, drawn from the grammar in phrases.yaml."""

import random
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from saycan_ros.language import syntax
from saycan_ros.language.training.lexicon import Lexicon, bare, mistyped, plural, source

SLOT = re.compile(r"\{([a-z_]+)(\d?)(\.s)?\}")
CHOICE = re.compile(r"\[([^\[\]]*)\]")
WEIGHT = re.compile(r"(?:(\d*\.?\d+)\* )?(.*)", re.DOTALL)
MAX_WORDS, TYPO_SHARE, TRIES = 28, 0.1, 50
OWN_SHARE = 0.3
KEYWORDS = {
    *syntax.NUMBERS, *syntax.ORDINALS, *syntax.ENDS, "nearest", "from", "with", "between", "same",
    "other", "color", "empty", "rest", "behind", "next", "open", "closed", "stacked", "home",
    "different", "each", "everything", "something", "thing", "line", "middle", "corner", "side",
}  # fmt: skip
"""A slip in one of these is mended in the goal. One in a name is copied."""
MEMORY, USUAL_MEMORY, MAX_LOSS = 0.8, 0.99, 3.0
EMPHASIS = (0.35, 3.0)
"""How much rarer a mastered rule may become, and how much commoner a hard one."""


@dataclass
class _Rule:
    weight: float
    text: str
    difficulty: float = 1.0
    """The recent loss of its examples, as a multiple of the usual loss."""


class Requests:
    """Rules whose examples the model gets wrong are drawn more often: see `reporter`."""

    def __init__(self, lexicon: Lexicon, hold_out: bool, own: Sequence[str] = ()) -> None:
        content = source("phrases.yaml")
        banned = {f"{{{name}}}" for name in content["unseen"] if hold_out}
        self._lexicon = lexicon
        self._rules: Mapping[str, list[_Rule]] = {
            name: [_weighed(r) for r in rules if not any(slot in r for slot in banned)]
            for name, rules in (content["rules"] | {"own": own}).items()
        }
        self._used: list[_Rule] = []
        self._usual_loss = 0.5

    def reporter(self) -> Callable[[float], None]:
        """Takes the loss of the request that was drawn last, once it is known."""
        used = self._used

        def report(loss: float) -> None:
            felt = min(loss, MAX_LOSS)
            self._usual_loss += (1 - USUAL_MEMORY) * (felt - self._usual_loss)
            for rule in used:
                rule.difficulty += (1 - MEMORY) * (felt / self._usual_loss - rule.difficulty)

        return report

    def draw(self, rng: random.Random) -> tuple[str, str]:
        self._used = []
        own = self._rules["own"] and rng.random() < OWN_SHARE
        words, goal = self._expand("own" if own else "request", rng)
        while not own and len(words.split()) > MAX_WORDS:
            self._used = []
            words, goal = self._expand("request", rng)
        words = re.sub(r"\ba (?=[aeio])", "an ", re.sub(r" (?=[,.;])|(?<=,) ?,", "", words))
        while rng.random() < TYPO_SHARE and (long := re.findall(r"\b[a-z]{3,}\b", words)):
            word = rng.choice(long)
            slip = mistyped(word, rng)
            copied = (
                word not in KEYWORDS and len(word) > 3 and words.count(word) >= goal.count(word)
            )
            if copied or word not in goal or word in KEYWORDS:
                words = re.sub(rf"\b{word}\b", slip, words)
                goal = re.sub(rf"\b{word}\b", slip, goal) if copied else goal
        if rng.random() < 0.08:
            words = re.sub(r"(?<=[a-z])[,;] ", " ", words)
        return words.lower(), goal.lower()

    def _expand(self, name: str, rng: random.Random) -> tuple[str, str]:
        if name not in self._rules:
            return (self._lexicon.draw(name, rng),) * 2
        rules, (least, most) = self._rules[name], EMPHASIS
        (rule,) = rng.choices(
            rules, [r.weight * min(max(r.difficulty, least), most) for r in rules]
        )
        self._used.append(rule)
        return self.fill(rule.text, rng)

    def fill(self, rule: str, rng: random.Random) -> tuple[str, str]:
        words, arrow, goal = rule.partition("=>")
        while CHOICE.search(words):
            words = CHOICE.sub(lambda found: rng.choice(found[1].split("|")), words)
        slots: dict[tuple[str, str], tuple[str, str]] = {}
        for name, number, _ in SLOT.findall(words + goal):
            if (name, number) not in slots:
                taken = [pair[1] for key, pair in slots.items() if key[0] == name]
                draws = (self._expand(name, rng) for _ in range(TRIES))
                fresh = next((pair for pair in draws if pair[1] not in taken), None)
                slots[name, number] = fresh or self._expand(name, rng)

        def filled(text: str, side: int) -> str:
            text = SLOT.sub(lambda at: (plural if at[3] else bare)(slots[at[1], at[2]][side]), text)
            return " ".join(text.split())

        return filled(words, 0), filled(goal if arrow else words, 1)


def _weighed(rule: str) -> _Rule:
    found = WEIGHT.fullmatch(rule)
    assert found is not None
    return _Rule(float(found[1] or 1), found[2])
