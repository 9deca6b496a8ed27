"""From one clause of the goal language to wishes, each with all the ways to meet it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from saycan_ros.core.errors import RefusedError
from saycan_ros.core.goal import PLACEMENTS, Goal, Relation, normalised, relation, unmet
from saycan_ros.core.reading import Way, Wish
from saycan_ros.core.scene import TABLE, Scene, stem_of
from saycan_ros.language import arranging, nouns
from saycan_ros.language.grounding import words_of
from saycan_ros.language.nouns import EACH, HOLDER, LANDMARK, SUBJECT, TARGET, Meant, Resolver
from saycan_ros.language.syntax import DIRECTIONS, ENDS, Clause, Noun, Selector

ROBOT = ("robot", "arm")
LINES = ("line", "row", "column")


def wish_of(goals: Iterable[Goal]) -> Wish:
    """A way uses the things that it moves."""

    def moved(goal: Goal) -> tuple[str, ...]:
        return tuple(r.args[0] for r in goal if r.predicate in (*PLACEMENTS, "holding"))

    return Wish(tuple(Way(goal, moved(goal)) for goal in dict.fromkeys(goals)))


def wishes_of(clause: Clause, now: Resolver, later: Resolver, tag: str) -> list[Wish]:
    """Its subjects are found in the scene as it is now, and its places as earlier clauses leave it.

    `tag` tells this clause's places from those of others.
    """
    clause = _with_colors_on_the_target(clause)
    how, target = clause.how, next(iter(clause.others), None)
    if clause.subjects[0].text in ROBOT or how == "home":
        return _of_the_robot(clause, now)
    subjects = [now.resolve(noun, SUBJECT) for noun in clause.subjects]
    if not _slots(subjects):
        return []
    if how.startswith("stacked") or _piles_up(clause, subjects, later):
        return [_stack(clause, subjects, later)]
    if target and words_of(target.text)[-1:] in [[line] for line in LINES]:
        return [_line(target, _listed(subjects), later)]
    if target and how == "swapped with":
        return _swap(_listed(subjects), now.one(target, SUBJECT), now.scene)
    if target and how in ("in", "on", "at"):
        return _placed(how, subjects, target, later, tag)
    if how == "held" and len(subjects) == 1 and subjects[0].quantifier == nouns.ALL:
        subjects = [Meant((now.one(clause.subjects[0], SUBJECT),), nouns.THE)]
    slots, wishes = _slots(subjects), []
    for slot in slots:
        goals = [(r,) for item in slot.names for r in _relations(clause, item, later, len(slots))]
        wish = wish_of(_not_yet(goals, slots.count(slot), later.scene))
        wishes.append(_exclusive(wish, slot, tag, own_place=bool(target)))
    return wishes


def _with_colors_on_the_target(clause: Clause) -> Clause:
    """A colour selector that names nothing compares subject and target, wherever it is written."""

    def pairs(selector: Selector) -> bool:
        return selector.kind.endswith(" color") and not selector.others

    found = [s for noun in (*clause.subjects, *clause.others) for s in noun.selectors if pairs(s)]
    if not (found and clause.others):
        return clause
    *subjects, target = (
        replace(noun, selectors=tuple(s for s in noun.selectors if not pairs(s)))
        for noun in (*clause.subjects, clause.others[0])
    )
    target = Noun(f"a {nouns.quantified(target)[2]}", (*target.selectors, found[0]))
    return replace(clause, subjects=tuple(subjects), others=(target, *clause.others[1:]))


def _relations(clause: Clause, item: str, resolver: Resolver, crowd: int) -> Iterable[Relation]:
    scene, how = resolver.scene, clause.how
    if how == "between":
        first = resolver.one(clause.others[0], LANDMARK)
        return [
            arranging.between(scene, item, first, resolver.one(clause.others[1], LANDMARK, first))
        ]
    if how in (*DIRECTIONS, "next to"):
        anchor = resolver.one(clause.others[0], LANDMARK, item)
        return arranging.beside(scene, item, how, anchor, clause.distance_m, crowd)
    if how == "out":
        return [
            relation("at", item, scene.route[-1]) if scene.route else relation("on", item, TABLE)
        ]
    return [relation("holding" if how == "held" else how, item)]


def _not_yet(goals: Sequence[Goal], needed: int, scene: Scene) -> list[Goal]:
    """To "put a block in the bowl" takes one that is not there yet, if there is one."""
    there = {goal[0].args[0] for goal in goals if not unmet(goal, scene)}
    others = [goal for goal in goals if goal[0].args[0] not in there]
    return others if len({goal[0].args[0] for goal in others}) >= needed else list(goals)


def _swap(items: list[str], other: str, scene: Scene) -> list[Wish]:
    if items[1:] or items == [other]:
        raise RefusedError("a swap takes two things")
    pairs = ((items[0], other), (other, items[0]))
    return [wish_of([(arranging.in_place_of(scene, *pair),)]) for pair in pairs]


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
            yield tag + stem_of(wanted.args[0])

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
        not s.others and s.kind not in ("empty", "rest", *ENDS) for s in target.selectors
    )
    slots = _slots(subjects)
    if not relative and len(slots) > 1:
        fixed = resolver.resolve(target, role)
        slots = [s for s in slots if fixed.names[1:] or s.names != fixed.names]

    def options(slot: Meant, only: str = "") -> list[Goal]:
        goals, refusal = list[Goal](), RefusedError(f"the {slot.names[0]} cannot go {how} itself")
        for item in slot.names:
            try:
                places = resolver.resolve(target, role, item if relative or len(slots) == 1 else "")
            except RefusedError as error:
                refusal = RefusedError(f"for the {item}, {error}" if relative else str(error))
                continue
            goals += [
                (_put(how, item, p, scene),) for p in places.names if p != item and only in ("", p)
            ]
        if not goals:
            raise refusal
        return _nearest_first(goals if only else _not_yet(goals, slots.count(slot), scene), scene)

    if quantifier == EACH:
        return [
            wish_of(options(s, place))
            for place in resolver.resolve(target, role).names
            for s in slots
        ]
    if quantifier == 1 and not (different or relative) and len(slots) > 1:  # One place for all.
        items = _listed(subjects)
        places = [p for p in resolver.resolve(target, role).names if p not in items] or [items[0]]
        return [wish_of([tuple(_put(how, i, p, scene) for i in items if i != p) for p in places])]
    return [_exclusive(wish_of(options(slot)), slot, tag, different) for slot in slots]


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
    return wish_of(goals)


def _line(target: Noun, items: list[str], resolver: Resolver) -> Wish:
    words = words_of(target.text.replace("column", "vertical line"))
    slant = next((word for word in words if word in arranging.SLANTS), "")
    zones = [
        resolver.one(noun, LANDMARK) for selector in target.selectors for noun in selector.others
    ]
    if len(items) < 2:
        raise RefusedError(f"a line needs two things, and I have only the {items[0]}")
    return wish_of(arranging.lines(resolver.scene, items, slant, "".join(zones[:1])))


def _of_the_robot(clause: Clause, resolver: Resolver) -> list[Wish]:
    if clause.subjects[0].text not in ROBOT:
        raise RefusedError(f"I do not know where the {clause.subjects[0].text} belongs")
    if clause.how == "home":
        return [wish_of([(relation("parked"),)])]
    if not (clause.others and resolver.scene.route):
        raise RefusedError("I am fixed to the table; I can only move things, and go home")
    return [
        wish_of([(relation("near", name),)])
        for name in resolver.resolve(clause.others[0], TARGET).names
    ]
