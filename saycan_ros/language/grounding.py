"""From a phrase that the model copied to the things and zones that it may stand for.

A phrase fits outright if each of its words is true of a thing. Otherwise the model is asked, of
each thing, whether it is what the phrase wants.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import regex  # type: ignore[import-untyped]

from saycan_ros.core.scene import Thing, Zone, stem_of
from saycan_ros.core.shapes import COLORS, SHAPES

ANYTHING = ("thing", "something", "everything", "anything", "object", "item", "one", "stuff")
PLACE = "place"
SPELLINGS = {
    "upper": "top", "far": "top", "back": "top", "rear": "top", "lower": "bottom", "near": "bottom",
    "close": "bottom", "front": "bottom", "center": "middle", "centre": "middle", "edge": "side",
    "grey": "gray",
}  # fmt: skip
"""The goal language has several words for each direction. Both sides of a comparison get one."""
COMPASS = {"top", "bottom", "left", "right", "middle", "side", "corner"}
DISTINCT_LETTERS = 7
PERHAPS = 0.45
"""For a fit that only the user can confirm: a real word that is one letter off, say."""

Judge = Callable[[str, Sequence[str]], Sequence[float]]
"""For each name, the probability that it is what a phrase wants."""


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def spelt_alike(typed: str, known: str) -> bool:
    if min(len(typed), len(known)) < 3 or not (typed.isalpha() and known.isalpha()):
        return False
    shuffled = sorted(typed) == sorted(known) and typed[0] == known[0]
    return shuffled or bool(regex.fullmatch(f"(?:{known}){{e<={1 + (len(known) > 7)}}}", typed))


def _another_name(word: str, known: str) -> bool:
    """Short names often differ by one consonant, as "spool" and "spoon" do."""
    if known in (*COLORS, *SHAPES) or len(word) != len(known) or len(word) >= DISTINCT_LETTERS:
        return False
    changed = set(word) ^ set(known)
    return sorted(word) != sorted(known) and not (
        len(word) > 5 and changed and changed <= set("aeiou")
    )


def _spelt(words: Iterable[str]) -> list[str]:
    return [SPELLINGS.get(word, word) for word in words]


@dataclass(frozen=True)
class Referent:
    name: str
    color: str = ""
    shape: str = ""
    zone: bool = False
    perhaps: str = ""

    @classmethod
    def of(cls, source: Thing | Zone) -> "Referent":
        if isinstance(source, Zone):
            return cls(source.name, zone=True)
        return cls(source.name, source.color, source.shape, perhaps=source.perhaps)

    @property
    def stem(self) -> list[str]:
        return words_of(self.name if self.zone else stem_of(self.name))

    @property
    def unnamed(self) -> bool:
        """As in "red object"."""
        return not self.zone and self.stem == [self.color, "object"]

    @property
    def words(self) -> set[str]:
        return set(_spelt(words_of(f"{self.name} {self.color}")))


class Grounder:
    def __init__(self, judge: Judge, is_word: Callable[[str], bool]) -> None:
        self._judge, self._is_word = judge, is_word

    def fits(self, phrase: str, among: Sequence[Referent], several: bool) -> dict[str, float]:
        """How likely each is to be meant. With `several`, a thing that fits outright does not
        hide those that fit by kind: "all the spoons" takes in a teaspoon."""
        known = {*COLORS, *SHAPES, *ANYTHING, *(word for r in among for word in r.words)}
        typed = words_of(phrase)
        words = [self._mended(word, known) for word in typed]
        fits = dict.fromkeys(_outright(_spelt(words), among, several), 1.0)
        if words == ["orange"] and fits and not any(r.stem[-1] == "orange" for r in among):
            return dict.fromkeys(fits, PERHAPS)  # It may be the fruit.
        plain = all(word in (*COLORS, *SHAPES, *ANYTHING, *COMPASS) for word in _spelt(words))
        if (fits and not several) or plain:
            return fits
        rest = [r for r in among if r.name not in fits and not r.words <= COMPASS]
        judged = self._judged(typed, words, [r for r in rest if not r.unnamed])
        # The camera cannot tell what these are, so only the user can say that one is meant.
        colors = set(_spelt(words[:-1])) & set(COLORS)
        hunches = [r for r in rest if words[-1] in words_of(r.perhaps)[-1:]]
        for referent in () if fits else hunches or [r for r in rest if r.unnamed and colors]:
            if colors <= {referent.color, *words_of(referent.perhaps)}:
                judged[referent.name] = max(judged.get(referent.name, 0.0), PERHAPS)
        slips = [
            next((k for k in sorted(known) if w not in known and spelt_alike(w, k)), w)
            for w in words
        ]
        for name in () if fits else _outright(_spelt(slips), among, several):
            judged[name] = max(judged.get(name, 0.0), PERHAPS)
        return judged | fits

    def _mended(self, word: str, known: set[str]) -> str:
        """Its singular, or the one known word that it is a slip for, where that is known."""
        singles = (word, word.removesuffix("s"), word.removesuffix("es"), re.sub("ies$", "y", word),
                   re.sub("ves$", "fe", word), re.sub("ves$", "f", word), f"{word}s")  # fmt: skip
        for single in singles:
            if single in known or single in SPELLINGS:
                return single
        if self._is_word(word):
            return word
        alike = {k for k in known for single in singles[:2] if spelt_alike(single, k)}
        return alike.pop() if len(alike) == 1 and not _another_name(word, *alike) else word

    def _judged(
        self, typed: list[str], words: list[str], among: Sequence[Referent]
    ) -> dict[str, float]:
        """A colour is settled here, and kept from the model."""
        colors = {word for word in _spelt(words[:-1]) if word in COLORS}
        if colors and all(r.color for r in among if not r.zone):
            among = [r for r in among if colors <= r.words]
        else:
            colors = set()
        kept = [
            w if w in SHAPES else t
            for t, w in zip(typed, words, strict=True)
            if SPELLINGS.get(w, w) not in colors
        ]
        phrase = " ".join(["something", *kept[1:]] if words[0] in ANYTHING else kept)

        def found(referent: Referent) -> str:
            shown = [referent.color] * (len(kept) > 1 and words[0] not in ANYTHING) + referent.stem
            return " ".join(word for word in dict.fromkeys(shown) if word and word not in colors)

        names = list(dict.fromkeys(map(found, among)))
        chances = dict(zip(names, self._judge(phrase, names), strict=True)) if names else {}
        return {referent.name: chances[found(referent)] for referent in among}


def _outright(words: list[str], among: Sequence[Referent], several: bool) -> list[str]:
    """The first of these that has any: the very name; all the words in name and colour, the last
    being what the thing is; all the words in those and its shape."""
    described = {word for word in words if word not in ANYTHING}
    kinds = [
        word for word in words if word in described and word not in COLORS and not word.isdigit()
    ]

    def very(referent: Referent) -> bool:
        return not several and "".join(words) in map(
            "".join, (_spelt(referent.stem), words_of(referent.name))
        )

    def named(referent: Referent) -> bool:
        if referent.zone:
            return (
                bool(kinds)
                and described - {"of", "the", "table"} <= referent.words
                and kinds != ["table"]
            )
        return described <= referent.words and kinds[-1:] in ([], _spelt(referent.stem[-1:]))

    def shaped(referent: Referent) -> bool:
        return referent.shape in described and described <= referent.words | {referent.shape}

    for test in (very, named, shaped):
        if names := [referent.name for referent in among if test(referent)]:
            return names
    return []
