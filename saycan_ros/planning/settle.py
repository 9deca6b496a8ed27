"""Of the ways to do what was asked, the one to pursue: Can chooses where the user did not."""

import itertools
from collections.abc import Callable, Iterator
from functools import cache

from saycan_ros.core.errors import RefusedError
from saycan_ros.core.goal import Goal, Relation
from saycan_ros.core.reading import Way, Wish

CHANGE_COST = 0.1
"""Against taking up a relation that the goal did not have, so that the arm does not dither."""
MAX_TRIES = 10_000


def settle(wishes: tuple[Wish, ...], before: Goal, effort: Callable[[Relation], float]) -> Goal:
    """The easiest way for each wish that the others leave it, in the order of the wishes."""
    if not wishes:
        return before
    effort, tries = cache(effort), itertools.count()

    def cost(way: Way) -> float:
        return sum(effort(r) + CHANGE_COST * (r not in before) for r in way.relations)

    ranked = [sorted(wish.ways, key=cost) if wish.ways[1:] else wish.ways for wish in wishes]
    order = sorted(range(len(wishes)), key=lambda i: cost(ranked[i][0]) if ranked[i][1:] else -1)

    def choices(depth: int, used: frozenset[str]) -> Iterator[dict[int, Way]]:
        if depth == len(order):
            yield {}
            return
        for way in ranked[order[depth]]:
            if used.isdisjoint(way.uses) and next(tries) < MAX_TRIES:
                rest = choices(depth + 1, used.union(way.uses))
                yield from ({order[depth]: way} | others for others in rest)

    for chosen in choices(0, frozenset()):
        return tuple(dict.fromkeys(r for i in sorted(chosen) for r in chosen[i].relations))
    raise RefusedError("there are not enough things or places for every part of that")
