"""A lab's file of phrases and names, for `saycan adapt`."""

import random
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from saycan_ros.core.errors import BadInputError
from saycan_ros.language import syntax
from saycan_ros.language.prompts import one_line
from saycan_ros.language.training.goals import SLOT, Requests
from saycan_ros.language.training.lexicon import Lexicon
from saycan_ros.settings.files import read_yaml
from saycan_ros.settings.schema import Strict, validated

MAX_ENTRIES, MAX_CHARS, TRIES = 5000, 300, 5

Line = Annotated[
    str,
    Field(min_length=1, max_length=MAX_CHARS),
    AfterValidator(lambda text: one_line(text).lower()),
]


class OwnPhrases(Strict):
    format: Literal[1] = 1
    phrases: Annotated[tuple[Line, ...], Field(max_length=MAX_ENTRIES)] = ()
    """Each is "WORDS => GOAL", as in phrases.yaml."""
    names: Annotated[tuple[Line, ...], Field(max_length=MAX_ENTRIES)] = ()
    """Each is one thing, as "name/other name"."""


def load_phrases(path: Path) -> OwnPhrases:
    own = validated(OwnPhrases, read_yaml(path), path)
    for entry in own.names:
        if not all(map(str.strip, entry.replace("+", "").split("/"))):
            raise BadInputError(f"{path}: {entry!r} has an empty name")
    grammar, rng = Requests(Lexicon(own.names), hold_out=False), random.Random(0)
    # Each slot alone, since one within a choice may be left out of every draw of its phrase.
    slots = {found[0]: phrase for phrase in own.phrases for found in SLOT.finditer(phrase)}
    for slot, phrase in slots.items():
        try:
            grammar.fill(slot, rng)
        except LookupError as error:
            raise BadInputError(
                f"{path}: {phrase!r} has the unknown slot {slot[1:-1]!r}"
            ) from error
    for phrase in own.phrases:
        drawn = [grammar.fill(phrase, rng) for _ in range(TRIES)]
        if any(set(words) & set("[]{}|") for words, _ in drawn):
            raise BadInputError(f"{path}: {phrase!r} has a mistyped {{slot}} or [a|b]")
        if "=>" not in phrase or not all(w and syntax.is_answer(f" {g}\n") for w, g in drawn):
            raise BadInputError(f"{path}: {phrase!r} is not 'WORDS => GOAL'; see docs/language.md")
    return own
