"""From the model's clauses to readings: wishes, each with all the ways to meet it."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from saycan_ros.core.errors import NeedsHelpError, RefusedError
from saycan_ros.core.goal import PLACEMENTS, Goal, Relation, normalised, relation, unmet
from saycan_ros.core.reading import Reading, Way, Wish
from saycan_ros.core.scene import CLOSED, OPEN, TABLE, Scene
from saycan_ros.language import arranging, nouns
from saycan_ros.language.grounding import words_of
from saycan_ros.language.nouns import EACH, HOLDER, LANDMARK, SUBJECT, TARGET, Meant, Resolver
from saycan_ros.language.syntax import DIRECTIONS, Clause, Noun

ROBOT = ("robot", "arm")
LINES = ("line", "row", "column")
MAX_BRANCHES = 40

Outcome = Reading | RefusedError | NeedsHelpError


def readings(
    clauses: Sequence[Clause], scene: Scene, fits: nouns.Fits, floor: float
) -> Iterator[tuple[Outcome, float]]:
    """Where the words fit two things, each has the whole weight, so that the user is asked."""
    paths: list[tuple[tuple[int, ...], float]] = [((), 1.0)]
    for path, weight in paths:
        if len(paths) > MAX_BRANCHES:
            yield NeedsHelpError("that could mean many things; name each thing and its place"), 1.0
            return
        try:
            yield Reading(_wishes(clauses, Resolver(scene, fits, path))), weight
        except nouns.ForkError as fork:
            branches = (((*path, i), weight * share) for i, share in enumerate(fork.weights))
            paths += [branch for branch in branches if branch[1] >= floor]
        except nouns.HiddenError as hidden:
            yield Reading((_wish([(relation(OPEN, hidden.drawer),)]),), provisional=True), weight
        except RefusedError as refusal:
            yield refusal, weight


def _wish(goals: Sequence[Goal], *uses: str) -> Wish:
    """A way uses the things that it places."""
    ways = (
        Way(
            goal,
            (
                *dict.fromkeys(r.args[0] for r in goal if r.predicate in (*PLACEMENTS, "holding")),
                *uses,
            ),
        )
        for goal in dict.fromkeys(goals)
    )
    return Wish(tuple(ways))


def _wishes(clauses: Sequence[Clause], resolver: Resolver) -> tuple[Wish, ...]:
    wishes: list[Wish] = []
    for number, clause in enumerate(clauses):
        new = _clause(clause, resolver, f"{number}:")
        resolver.mentioned += [
            n for wish in new if not wish.ways[1:] for r in wish.ways[0].relations for n in r.args
        ]
        wishes += new
    return _end_state(wishes)


def _clause(clause: Clause, resolver: Resolver, tag: str) -> list[Wish]:
    scene, how = resolver.scene, clause.how
    if clause.subjects[0].text in ROBOT or how == "home":
        return _of_the_robot(clause, resolver)
    subjects = [resolver.resolve(noun, SUBJECT) for noun in clause.subjects]
    target = clause.others[0] if clause.others else None
    if how.startswith("stacked") or _piles_up(clause, subjects, resolver):
        return [_stack(clause, subjects, resolver)]
    if target and words_of(target.text)[-1:] in [[line] for line in LINES]:
        return [_line(target, _listed(subjects), resolver)]
    if how == "swapped with" and target:
        first, second = _listed(subjects)[0], resolver.one(target, SUBJECT)
        return [
            _wish([(arranging.in_place_of(scene, *pair),)])
            for pair in ((first, second), (second, first))
        ]
    if how == "held" and len(subjects) == 1 and subjects[0].quantifier == nouns.ALL:
        subjects = [Meant((resolver.one(clause.subjects[0], SUBJECT),), nouns.THE)]
    if target and how in ("in", "on", "at"):
        return _placed(how, subjects, target, resolver, tag)
    slots = _slots(subjects)

    def options(item: str) -> list[Relation]:
        if how == "between":
            ends = (resolver.one(noun, LANDMARK) for noun in clause.others)
            return [arranging.between(scene, item, *ends)]
        if target and (how in DIRECTIONS or how == "next to"):
            anchor = resolver.one(target, LANDMARK, item)
            return list(arranging.beside(scene, item, how, anchor, clause.distance_m, len(slots)))
        if how == "out":
            return [
                relation("at", item, scene.route[-1])
                if scene.route
                else relation("on", item, TABLE)
            ]
        return [relation("holding" if how == "held" else how, item)]

    return [
        _exclusive(
            _wish([(option,) for item in slot.names for option in options(item)]),
            slot,
            tag,
            bool(target),
        )
        for slot in slots
    ]


def _slots(subjects: Sequence[Meant]) -> list[Meant]:
    """One for each thing to be dealt with, holding the names that would do for it."""
    slots: list[Meant] = []
    for meant in subjects:
        if isinstance(meant.quantifier, int):
            slots += [meant] * meant.quantifier
        else:
            own = (Meant((name,), nouns.THE) for name in meant.names)
            slots += [slot for slot in own if slot not in slots]
    return slots


def _listed(subjects: Sequence[Meant]) -> list[str]:
    names: list[str] = []
    for slot in _slots(subjects):
        names += [name for name in slot.names if name not in names][:1]
    return names


def _exclusive(wish: Wish, slot: Meant, tag: str, own_place: bool) -> Wish:
    """Keeps other wishes of the clause from its place, or from things of its kind."""

    def uses(way: Way) -> Iterator[str]:
        wanted = way.relations[0]
        if own_place:
            yield tag + wanted.spot
        if slot.different:
            yield tag + wanted.args[0].rstrip(" 0123456789")

    return Wish(tuple(replace(way, uses=(*way.uses, *uses(way))) for way in wish.ways))


def _put(how: str, item: str, target: str, scene: Scene) -> Relation:
    thing = scene.find(target)
    if how == "at" and thing is not None:  # "To the tray".
        how = "in" if thing.kind.container else "on"
    if how == "in" and thing is not None and thing.shape == "block":
        how = "on"
    return normalised((relation(how, item, target),), scene)[0]


def _placed(
    how: str, subjects: list[Meant], target: Noun, resolver: Resolver, tag: str
) -> list[Wish]:
    scene, role = resolver.scene, HOLDER if how == "in" else TARGET
    quantifier, different, _ = nouns.quantified(target)
    relative = any(
        not s.others and s.kind not in ("empty", "rest", *nouns.selectors.ENDS)
        for s in target.selectors
    )
    slots = _slots(subjects)
    if not relative and len(slots) > 1:
        fixed = resolver.resolve(target, role)
        slots = [s for s in slots if fixed.names[1:] or s.names != fixed.names]

    def options(slot: Meant, only: str = "") -> list[Goal]:
        goals: list[Goal] = []
        for item in slot.names:
            places = resolver.resolve(
                target, role, item if relative or len(slots) == 1 else ""
            ).names
            goals += [(_put(how, item, p, scene),) for p in places if p != item and only in ("", p)]
        if not goals:
            raise RefusedError(f"the {slot.names[0]} cannot go {how} itself")
        # "Put a block in the bowl" asks for one that is not there yet.
        there = {goal[0].args[0] for goal in goals if not unmet(goal, scene)}
        spare = len(slot.names) - len(there) >= slots.count(slot) and quantifier != EACH
        return _nearest_first([g for g in goals if not (spare and g[0].args[0] in there)], scene)

    if quantifier == EACH:
        return [
            _wish(options(s, place))
            for place in resolver.resolve(target, role).names
            for s in slots
        ]
    if quantifier == 1 and not (different or relative) and len(slots) > 1:  # One place for all.
        items = _listed(subjects)
        places = [p for p in resolver.resolve(target, role).names if p not in items] or [items[0]]
        return [_wish([tuple(_put(how, i, p, scene) for i in items if i != p) for p in places])]
    return [_exclusive(_wish(options(slot)), slot, tag, different) for slot in slots]


def _nearest_first(goals: list[Goal], scene: Scene) -> list[Goal]:
    def distance_m(goal: Goal) -> float:
        ends = [scene.center_of(name) for name in goal[0].args]
        return abs(complex(*ends[0]) - complex(*ends[1])) if ends[0] and ends[1] else 0.0

    return sorted(goals, key=distance_m)


def _piles_up(clause: Clause, subjects: list[Meant], resolver: Resolver) -> bool:
    """Several things on one block can only be a stack."""
    if clause.how != "on" or len(_slots(subjects)) < 2 or clause.others[0].selectors:
        return False
    target = resolver.resolve(clause.others[0], TARGET)
    things = map(resolver.scene.find, target.names)
    return not target.different and all(thing and thing.shape == "block" for thing in things)


def _stack(clause: Clause, subjects: list[Meant], resolver: Resolver) -> Wish:
    """Things that are listed go from the bottom up. Those of a plural go in any order."""
    scene, items, how = resolver.scene, _listed(subjects), clause.how.removeprefix("stacked ")
    bases = resolver.resolve(clause.others[0], TARGET).names if clause.others else ("",)
    goals = []
    for base in bases:
        loose = [item for item in items if item != base]
        if len(loose) + bool(base) < 2:
            raise RefusedError(f"a stack needs two things, and I have only the {items[0]}")
        present = all(map(scene.find, loose))
        for order in (
            arranging.tower_orders(scene, loose) if present and not subjects[1:] else [loose]
        ):
            foot = (_put(how, order[0], base, scene),) if base else ()
            goals.append((*foot, *arranging.tower(order)))
    return _wish(goals)


def _line(target: Noun, items: list[str], resolver: Resolver) -> Wish:
    words = words_of(target.text.replace("column", "vertical line"))
    slant = next((word for word in words if word in arranging.SLANTS), "")
    zones = [
        resolver.one(noun, LANDMARK) for selector in target.selectors for noun in selector.others
    ]
    if len(items) < 2:
        raise RefusedError(f"a line needs two things, and I have only the {items[0]}")
    return _wish(arranging.lines(resolver.scene, items, slant, "".join(zones[:1])))


def _of_the_robot(clause: Clause, resolver: Resolver) -> list[Wish]:
    if clause.subjects[0].text not in ROBOT:
        raise RefusedError(f"I do not know where the {clause.subjects[0].text} belongs")
    if clause.how == "home":
        return [_wish([(relation("parked"),)])]
    if not (clause.others and resolver.scene.route):
        raise RefusedError("I am fixed to the table; I can only move things, and go home")
    return [
        _wish([(relation("near", name),)])
        for name in resolver.resolve(clause.others[0], TARGET).names
    ]


def _end_state(wishes: list[Wish]) -> tuple[Wish, ...]:
    """Leave out what is only a stage on the way, as in "pick it up and put it in the bowl"."""
    firsts = [wish.ways[0].relations[0] for wish in wishes]
    final = []
    for index, (wish, wanted) in enumerate(zip(wishes, firsts, strict=True)):
        after = list(itertools.islice(zip(wishes, firsts, strict=True), index + 1, None))
        later = [
            r
            for w, r in after
            if r.args[:1] == wanted.args[:1] and not (w.ways[1:] or wish.ways[1:])
        ]
        if wanted.predicate == "near" and after:
            final.append(_wish([(relation("visited", *wanted.args),)]))
        elif not later:
            final.append(wish)
        elif (
            wanted.predicate == OPEN
            and later[0].predicate == CLOSED
            and later[0] is not after[0][1]
        ):
            continue
        elif wanted not in later and wanted.predicate != "holding" and wanted.args[1:] != (TABLE,):
            raise RefusedError("that undoes one of its own parts; give me one part at a time")
    if sum(wish.ways[0].relations[0].predicate == "holding" for wish in final) > 1:
        raise RefusedError("I can hold only one thing at a time")
    return tuple(final)
