"""The goal language, in which the model restates a request. docs/language.md describes it."""

from __future__ import annotations

from dataclasses import dataclass

import regex  # type: ignore[import-untyped]

NO_TASK = "none"
NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
DIRECTIONS = {
    "left of": (0.0, 1.0), "right of": (0.0, -1.0), "behind": (1.0, 0.0),
    "in front of": (-1.0, 0.0),
}  # fmt: skip
ENDS = ("left", "right", "top", "bottom", "front", "back", "largest", "smallest")

_SIDES = "|".join(DIRECTIONS)
_PARTS = r"""(?(DEFINE)
    (?P<word>(?!is[ ;\n])[^\s;,()]+)
    (?P<noun>(?&word)(?:[ ](?&word))*(?:[ ]\((?&selector)\))*)
    (?P<selector>(?:(?:ORDINALS)[ ])?
            (?:ENDS|middle|nearest|far|nearest[ ](?&noun)|far[ ]from[ ](?&noun))
        |(?:not|at|with|SIDES)[ ](?&noun)|between[ ](?&noun),[ ](?&noun)
        |(?:same|other)[ ]color(?:[ ]as[ ](?&noun))?|empty|held|rest))"""
for _name, _words in {"ORDINALS": ORDINALS, "ENDS": ENDS, "SIDES": DIRECTIONS}.items():
    _PARTS = _PARTS.replace(_name, "|".join(_words).replace(" ", "[ ]"))
_CLAUSE = rf"""(?P<subject>(?&noun))(?:,[ ](?P<subject>(?&noun)))*[ ]is[ ](?:
    (?P<how>held|open|closed|out|home|stacked)
    |(?P<how>between)[ ](?P<other>(?&noun)),[ ](?P<other>(?&noun))
    |(?:(?P<cm>[1-9]\d?)[ ]cm[ ])?(?P<how>{_SIDES.replace(" ", "[ ]")})[ ](?P<other>(?&noun))
    |(?P<how>(?:stacked[ ])?(?:in|on|at)|next[ ]to|swapped[ ]with)[ ](?P<other>(?&noun)))"""


def _compiled(pattern: str) -> regex.Pattern[str]:
    return regex.compile(_PARTS + pattern, regex.VERBOSE)


_ANSWER = _compiled(rf"[ ](?:{NO_TASK}|(?:{_CLAUSE};[ ])*{_CLAUSE})\n+")
_ONE_CLAUSE = _compiled(_CLAUSE)
_NOUN = _compiled(r"(?P<words>[^()]+?)(?:[ ]\((?P<each>(?&selector))\))*")
_SELECTOR = _compiled(rf"""(?:(?P<rank>{"|".join(ORDINALS)})[ ])?
    (?P<kind>{_SIDES.replace(" ", "[ ]")}|(?:same|other)[ ]color|\w+)(?:[ ](?:from|as)(?=[ ]))?
    (?:[ ](?P<other>(?&noun))(?:,[ ](?P<other>(?&noun)))?)?""")


@dataclass(frozen=True)
class Selector:
    kind: str
    others: tuple[Noun, ...] = ()
    rank: int = 0

    def __str__(self) -> str:
        link = {"far": "from", "same color": "as", "other color": "as"}.get(self.kind, "")
        others = [link, ", ".join(map(str, self.others))] if self.others else []
        return " ".join(filter(None, [ORDINALS[self.rank] * bool(self.rank), self.kind, *others]))


@dataclass(frozen=True)
class Noun:
    text: str
    """In the user's words, with any quantifier."""
    selectors: tuple[Selector, ...] = ()

    def __str__(self) -> str:
        return " ".join([self.text, *(f"({selector})" for selector in self.selectors)])

    def texts(self) -> list[str]:
        inner = (noun for selector in self.selectors for noun in selector.others)
        return [self.text, *(text for noun in inner for text in noun.texts())]


@dataclass(frozen=True)
class Clause:
    subjects: tuple[Noun, ...]
    how: str
    others: tuple[Noun, ...] = ()
    distance_m: float | None = None

    def __str__(self) -> str:
        distance = f"{round(self.distance_m * 100)} cm" if self.distance_m else ""
        subjects, others = (", ".join(map(str, nouns)) for nouns in (self.subjects, self.others))
        return " ".join(filter(None, [subjects, "is", distance, self.how, others]))


def may_begin(text: str) -> bool:
    """Whether an answer can begin so. An answer starts with a space and ends with a newline."""
    return bool(_ANSWER.fullmatch(text, partial=True))


def is_answer(text: str) -> bool:
    return bool(_ANSWER.fullmatch(text))


def parse(answer: str) -> tuple[Clause, ...]:
    """The clauses of a text that `is_answer`. There are none if the request was no task."""
    text = answer.strip()
    return () if text == NO_TASK else tuple(map(_clause, text.split("; ")))


def _clause(text: str) -> Clause:
    found = _ONE_CLAUSE.fullmatch(text)
    subjects, others = (tuple(map(_noun, found.captures(part))) for part in ("subject", "other"))
    return Clause(subjects, found["how"], others, int(found["cm"]) / 100 if found["cm"] else None)


def _noun(text: str) -> Noun:
    found = _NOUN.fullmatch(text)
    return Noun(found["words"], tuple(map(_selector, found.captures("each"))))


def _selector(text: str) -> Selector:
    found = _SELECTOR.fullmatch(text)
    rank = ORDINALS.index(found["rank"]) if found["rank"] else 0
    return Selector(found["kind"], tuple(map(_noun, found.captures("other"))), rank)
