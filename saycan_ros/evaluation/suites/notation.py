"""The short forms in which written cases give a scene and the end states that are right.

A scene lists objects with commas. `NAME =` gives one the user's own name:

    red block, blue block on red block, awl = gray block in drawer, closed drawer

An end state joins clauses with `;`, and equally right end states are joined with `|`:

    a + b in tray          both; likewise `not in`, `on` a thing or the table, and `at` a place
    2 of a + b + c in tray exactly two, with the third left where it was
    tower a + b + c        stacked, from the bottom up, anywhere
    a is held              likewise `open`, `closed`, and `free` for what may end up anyhow
    robot via table        in the kitchen, a place on the robot's route

Whatever is no clause's subject must stay where it was.
"""

import re
from itertools import chain, combinations, product

from saycan_ros.evaluation.suites.judging import Fact, Outcome, tower
from saycan_ros.evaluation.suites.scatter import Piece

_OBJECT = re.compile(r"(?:(.+) = )?(\w+) (\w+)(?: (on|in) (.+))?")
_CLAUSE = re.compile(r"(?:(\d) of )?(.+?) (not in|in|on|at|is|via) (.+)")


def parse_pieces(scene: str) -> list[Piece]:
    return [_piece(text) for text in scene.split(", ")]


def parse_outcomes(want: str) -> tuple[Outcome, ...]:
    return tuple(
        tuple(chain.from_iterable(ways))
        for alternative in want.split(" | ")
        for ways in product(*map(_ways, alternative.split("; ")))
    )


def _piece(text: str) -> Piece:
    label, adjective, shape, relation, support = _groups(_OBJECT, text)
    if shape == "drawer":
        return Piece(shape, "", label=label, open=adjective == "open")
    above, inside = (support, "") if relation == "on" else ("", support)
    return Piece(shape, adjective, label=label, above=above, inside=inside)


def _ways(clause: str) -> list[Outcome]:
    if clause.startswith("tower "):
        return [tower(clause.removeprefix("tower ").split(" + "))]
    count, subjects, relation, target = _groups(_CLAUSE, clause)
    facts = [Fact(subject, relation, target) for subject in subjects.split(" + ")]
    return list(combinations(facts, int(count or len(facts))))


def _groups(pattern: re.Pattern[str], text: str) -> tuple[str, ...]:
    if match := pattern.fullmatch(text):
        return match.groups("")
    raise ValueError(f"not in the notation: {text!r}")
