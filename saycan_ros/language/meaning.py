"""From the model's clauses to readings: one for each way in which its doubts can be settled."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce

from saycan_ros.core.errors import NeedsHelpError, RefusedError
from saycan_ros.core.goal import PLACEMENTS, relation
from saycan_ros.core.reading import Reading, Wish
from saycan_ros.core.scene import CLOSED, OPEN, TABLE, Scene
from saycan_ros.language import arranging, nouns
from saycan_ros.language.clauses import wish_of, wishes_of
from saycan_ros.language.nouns import Resolver
from saycan_ros.language.syntax import Clause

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
            yield Reading((wish_of([(relation(OPEN, hidden.drawer),)]),), provisional=True), weight
        except RefusedError as refusal:
            yield refusal, weight


def _wishes(clauses: Sequence[Clause], resolver: Resolver) -> tuple[Wish, ...]:
    wishes: list[Wish] = []
    for number, clause in enumerate(clauses):
        later = resolver.within(reduce(_granted, wishes, resolver.scene))
        wishes += (new := wishes_of(clause, resolver, later, f"{number}:"))
        for wish in new:
            named = [{name for r in way.relations for name in r.args} for way in wish.ways]
            resolver.mentioned.update(certain := set.intersection(*named))
            if moved := {name for way in wish.ways for name in way.uses[:1]} - certain:
                resolver.drawn_from.append(moved)
    return _end_state(wishes)


def _granted(scene: Scene, wish: Wish) -> Scene:
    """Roughly the scene after a wish. Where its way is still open, so is the thing's place."""
    for wanted in (r for way in wish.ways for r in way.relations if r.predicate in PLACEMENTS):
        if thing := scene.find(wanted.args[0]):
            unknown = replace(thing, box=None, on="", inside="", zones=())
            scene = scene.with_thing(unknown) if wish.ways[1:] else arranging.after(scene, wanted)
    return scene


def _end_state(wishes: list[Wish]) -> tuple[Wish, ...]:
    """Leave out what is only a stage on the way, as in "pick it up and put it in the bowl"."""
    firsts = [wish.ways[0].relations[0] for wish in wishes]
    final = []
    for index, (wish, wanted) in enumerate(zip(wishes, firsts, strict=True)):
        after = list(zip(wishes, firsts, strict=True))[index + 1 :]
        later = [
            r
            for w, r in after
            if r.args[:1] == wanted.args[:1] and not (w.ways[1:] or wish.ways[1:])
        ]
        if wanted.predicate == "near" and after:
            final.append(wish_of([(relation("visited", *wanted.args),)]))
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
