"""From the model's clauses to the relations that must hold at the end."""

import difflib
import itertools
from collections.abc import Callable, Sequence

from saycan_ros.core.errors import RefusedError
from saycan_ros.core.goal import PLACEMENTS, Goal, Relation, relation
from saycan_ros.core.scene import OPEN, TABLE, Scene
from saycan_ros.core.shapes import COLORS
from saycan_ros.language.grounding import ANYTHING, DETERMINERS, words_of
from saycan_ros.language.parsing import Clause

Names = Callable[[str], list[str]]


def check_faithful(clauses: Sequence[Clause], instruction: str) -> None:
    """Refuse a restatement that brings in a name of its own, or loses a colour.

    This can only veto: it never adds to a goal or changes one.
    """
    said = words_of(instruction)
    written = words_of(" ".join(f"{c.item} {c.target} {c.source}" for c in clauses))
    for word in written:
        free = word in (*DETERMINERS, TABLE) or word.removesuffix("s") in ANYTHING
        if not free and not difflib.get_close_matches(word, said):
            raise RefusedError("I am not sure what is meant; name each thing, and where it goes")
    for color in COLORS:
        if color in said and color not in written:
            raise RefusedError(f"I am not sure what to do about the {color} one")


def goal_of(clauses: Sequence[Clause], names: Names, scene: Scene) -> Goal:
    stated = [wanted for clause in clauses for wanted in _relations(clause, names, scene)]
    return _end_state([wanted for wanted, _ in itertools.groupby(stated)])


def _relations(clause: Clause, names: Names, scene: Scene) -> list[Relation]:
    if not clause.item:
        return [relation(clause.predicate)]
    items = names(clause.item)
    if clause.source:
        source = _single(names(clause.source))
        items = [item for item in items if _may_be_at(item, source, scene)]
        if not items:
            raise RefusedError(f"I do not see {clause.item} at the {source}")
    if clause.predicate == "stacked":
        if len(items) < 2:
            raise RefusedError(f"a stack needs two things, and I have only the {items[0]}")
        return [relation("on", upper, lower) for lower, upper in itertools.pairwise(items)]
    if clause.predicate not in PLACEMENTS:
        return [Relation(clause.predicate, (item,)) for item in items]
    target = _single(names(clause.target))
    if items == [target]:
        raise RefusedError(f"the {target} cannot go {clause.predicate} itself")
    predicate, thing = clause.predicate, scene.find(target)
    if predicate == "at" and thing is not None:  # "To the tray".
        if not thing.kind.container:
            raise RefusedError(f"say whether that goes in or on the {target}")
        predicate = "in"
    return [relation(predicate, item, target) for item in items if item != target]


def _single(names: list[str]) -> str:
    if len(names) > 1:
        raise RefusedError(f"which do you mean: {' or '.join(names)}?")
    return names[0]


def _may_be_at(name: str, source: str, scene: Scene) -> bool:
    thing = scene.find(name)
    return thing is None or source in (thing.on, thing.inside, *thing.zones)


def _end_state(stated: list[Relation]) -> Goal:
    """Leave out what is only a stage on the way, as in "pick it up and put it in the bowl"."""
    goal = []
    for index, wanted in enumerate(stated):
        later = [r for r in stated[index + 1 :] if r.args[:1] == wanted.args[:1]]
        if not later:
            out = wanted.predicate == "out"
            goal.append(relation("on", wanted.args[0], TABLE) if out else wanted)
        elif wanted.predicate not in ("holding", "out", OPEN) or (
            wanted.predicate == OPEN and later[0] == stated[index + 1]
        ):
            raise RefusedError("that undoes one of its own parts; give me one part at a time")
    if sum(wanted.predicate == "holding" for wanted in goal) > 1:
        raise RefusedError("I can hold only one thing at a time")
    return tuple(goal)
