"""From the model's clauses to the relations that must hold at the end."""

import itertools
from collections.abc import Callable, Iterator, Sequence

from saycan_ros.core.errors import RefusedError
from saycan_ros.core.goal import PLACEMENTS, Goal, Relation, relation
from saycan_ros.core.scene import CLOSED, OPEN, TABLE, Scene
from saycan_ros.language.parsing import Clause

Names = Callable[[str], list[str]]


def goal_of(clauses: Sequence[Clause], names: Names, scene: Scene) -> Goal:
    stated = [wanted for clause in clauses for wanted in _relations(clause, names, scene)]
    return _end_state(list(dict.fromkeys(stated)))


def _relations(clause: Clause, names: Names, scene: Scene) -> Iterator[Relation]:
    groups = [names(phrase) for phrase in clause.phrases]
    if clause.predicate == "home":
        yield relation("parked")
    elif clause.predicate == "stacked":
        if len(groups[0]) < 2:
            raise RefusedError(f"a stack needs two things, and I see only the {groups[0][0]}")
        for lower, upper in itertools.pairwise(groups[0]):
            yield relation("on", upper, lower)
    elif len(groups) == 1:
        yield from (relation(clause.predicate, name) for name in groups[0])
    else:
        (target, *others), items = groups[1], groups[0]
        if others:
            raise RefusedError(f"which do you mean: {', '.join(groups[1])}?")
        if items == [target]:
            raise RefusedError(f"the {target} cannot go {clause.predicate} itself")
        yield from (Relation(clause.predicate, (item, target)) for item in items if item != target)


def _end_state(stated: list[Relation]) -> Goal:
    """Leave out what is only a stage on the way, as in "pick it up and put it down"."""
    goal = []
    for index, wanted in enumerate(stated):
        later = [r for r in stated[index + 1 :] if r.args[:1] == wanted.args[:1]]
        if not later:
            out = wanted.predicate == "out"
            goal.append(relation("on", wanted.args[0], TABLE) if out else wanted)
        elif wanted.predicate not in ("holding", "out", OPEN):
            raise RefusedError(f"the instruction asks two things of the {wanted.args[0]}")
    return tuple(goal)
