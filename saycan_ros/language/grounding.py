"""From a noun phrase that the model wrote to the names that it stands for.

Every word of a phrase must be true of a thing for it to be meant. The model says whether an unknown
word is a typo of a known one. A phrase that fits nothing keeps its own name.
"""

import difflib
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from saycan_ros.core.errors import RefusedError
from saycan_ros.core.scene import TABLE, Scene
from saycan_ros.core.shapes import COLORS, SHAPES
from saycan_ros.language import prompts
from saycan_ros.language.model import Model

DETERMINERS = {
    "the": "the", "my": "the", "your": "the", "that": "the", "this": "the", "a": "any",
    "an": "any", "any": "any", "all": "all", "every": "all", "each": "all", "both": "all",
    "of": "the",
}  # fmt: skip
ANYTHING = ("thing", "object", "item", "one")
ALSO_CALLED = {
    "cube": "block", "brick": "block", "mug": "cup", "grey": "gray", "violet": "purple",
    "center": "middle", "centre": "middle", "upper": "top", "lower": "bottom", "zone": "area",
}  # fmt: skip
"""Second names of perception's own words. The model cannot be trusted with synonyms: it takes
"wrench" for "screwdriver" more readily than "mug" for "cup"."""
SPELT_ALIKE = 0.65
FILLERS = (*ANYTHING, "of", "the")
MIN_PROBABILITY = 0.55


@dataclass(frozen=True)
class Referent:
    name: str
    words: frozenset[str]
    """All that is true of it."""
    heads: frozenset[str]
    """The words that say what it is: "orange" alone does not mean the orange block."""


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


class Grounder:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._template = prompts.read("word.txt").rstrip()

    def names(self, phrase: str, scene: Scene) -> list[str]:
        """One name, or several for "all ...". A phrase that could mean several is refused."""
        referents = _referents(scene)
        words, quantifier = words_of(phrase), "the"
        while words[1:] and words[0] in DETERMINERS and not _named(words, referents):
            determiner = DETERMINERS[words.pop(0)]
            quantifier = determiner if quantifier == "the" else quantifier
        if quantifier != "all" and (named := _named(words, referents)):
            return named
        known = sorted({*COLORS, *SHAPES, *(word for r in referents for word in r.words)})
        meant = [self._known_word(word, known) or word for word in words[:-1]]
        for last in words[-1:]:
            single = last if last in known else _singular(last)
            noun = self._known_word(single, known)
            quantifier = "all" if noun and single != last else quantifier
            meant.append(noun or last)
        words = meant
        if quantifier != "all" and (named := _named(words, referents)):
            return named
        return _select(words, quantifier, referents)

    def _known_word(self, word: str, known: Sequence[str]) -> str:
        """The word itself if it is known, else the one that it is a second name or a typo of."""
        if word in known or not word.isalpha():
            return word if word in known else ""
        if ALSO_CALLED.get(word, "") in known:
            return ALSO_CALLED[word]
        words = [other for other in known if other.isalpha() and other not in FILLERS]
        if not (choices := difflib.get_close_matches(word, words, cutoff=SPELT_ALIKE)):
            return ""
        prompt = self._template.format(known=", ".join(words), word=word)
        search = self._model.search(prompt, [f" {choice}" for choice in choices])
        while search.bounds[best := search.ranking()[0]] > math.log(MIN_PROBABILITY):
            if search.exact[best]:
                return choices[best]
            search.score([best])
        return ""


def _singular(word: str) -> str:
    return re.sub(r"(?:(?<=x)|(?<=ss|sh|ch))es$|(?<!s)s$", "", word)


def _referents(scene: Scene) -> list[Referent]:
    referents = [Referent(TABLE, frozenset([TABLE]), frozenset([TABLE]))]
    for thing in scene.things:
        nouns = [word for word in words_of(thing.name) if not word.isdigit()]
        heads = {*nouns[-1:], *words_of(thing.shape), *(() if thing.kind.furniture else ANYTHING)}
        words = {*heads, *words_of(f"{thing.name} {thing.color}")}
        referents.append(Referent(thing.name, frozenset(words), frozenset(heads)))
    for zone in scene.zones:
        own = words_of(zone.name)  # "The top left" and "the middle of the table" are zones too.
        words = {*own, "of", "the", TABLE}
        referents.append(Referent(zone.name, frozenset(words), frozenset(own[1:] or own)))
    return referents


def _named(words: list[str], referents: Sequence[Referent]) -> list[str]:
    return [referent.name for referent in referents if words_of(referent.name) == words][:1]


def _select(words: list[str], quantifier: str, referents: Sequence[Referent]) -> list[str]:
    phrase = " ".join(words)
    fits = [r.name for r in referents if r.words.issuperset(words) and r.heads.intersection(words)]
    if quantifier == "all" and not fits:
        raise RefusedError(f"I do not see any {phrase}")
    if quantifier == "the" and len(fits) > 1:
        raise RefusedError(f"which {phrase} do you mean: {', '.join(fits[:-1])} or {fits[-1]}?")
    return fits if quantifier == "all" else fits[:1] or [phrase]
