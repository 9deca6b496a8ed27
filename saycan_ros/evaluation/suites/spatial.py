"""Tasks that pick out a block or a spot by geometry, after Code as Policies."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from saycan_ros.core.geometry import Vec2
from saycan_ros.evaluation.scenes import GAP_M
from saycan_ros.evaluation.suites.episode import UNSEEN
from saycan_ros.evaluation.suites.generated import MARGIN_M, Draw, Suite, Task, place_slots
from saycan_ros.evaluation.suites.judging import (
    BESIDE_M,
    SIDES,
    TOLERANCE_M,
    Fact,
    Line,
    all_of,
    principal_axes,
)
from saycan_ros.evaluation.suites.scatter import Dealer, Piece, Table

ORDINALS = ("first", "second", "third")
TOWARDS = {
    "left": "to the left of",
    "right": "to the right of",
    "top": "behind",
    "bottom": "in front of",
}


def _table(dealer: Dealer, free: Sequence[Vec2]) -> tuple[Table, list[Piece], Piece]:
    blocks = dealer.pieces(*["block"] * dealer.count(3, 4))
    bowls = dealer.pieces(*["bowl"] * dealer.count(1, 2))
    return dealer.scatter(blocks + bowls, free), blocks, bowls[0]


def _moved(table: Table, block: Piece, zone: str, **slots: str) -> Draw:
    return Draw(table, all_of(Fact(block.name, "at", zone)), slots | place_slots(zone))


def _ranked(scores_m: Sequence[float], rank: int) -> int | None:
    """The index of the score that is `rank` places from the lowest, unless that is a close call."""
    order = np.argsort(scores_m)[: rank + 2]
    clear = np.diff(np.take(scores_m, order)).min() >= MARGIN_M
    return int(order[rank]) if clear else None


def side_of_a_bowl(dealer: Dealer) -> Draw | None:
    """One block is squarely on that side of the bowl, and the others are on the opposite one."""
    side = dealer.one_of(("left", "right"))
    zone = dealer.one_of(dealer.places("corner", "side"))
    table, blocks, bowl = _table(dealer, [dealer.zones[zone]])
    offsets = np.subtract([table.at(block) for block in blocks], table.at(bowl))
    along_m = offsets @ SIDES[side]
    *_, next_best, best = np.argsort(along_m).tolist()
    if along_m[next_best] > -MARGIN_M or abs(offsets[best, 0]) > along_m[best] / 2:
        return None
    return _moved(table, blocks[best], zone, side=side, bowl=bowl.name)


def by_distance(dealer: Dealer, sign: int) -> Draw | None:
    zone = dealer.one_of(dealer.places("corner", "side"))
    table, blocks, bowl = _table(dealer, [dealer.zones[zone]])
    index = _ranked([sign * table.apart_m(block, bowl) for block in blocks], 0)
    return None if index is None else _moved(table, blocks[index], zone, bowl=bowl.name)


def nth_from_a_side(dealer: Dealer) -> Draw | None:
    zone = dealer.one_of(dealer.places("corner", "side"))
    side, rank = dealer.one_of(list(SIDES)), dealer.one_of((0, 1, 1, 2, 2))
    table, blocks, _ = _table(dealer, [dealer.zones[zone]])
    index = _ranked([-np.dot(table.at(block), SIDES[side]) for block in blocks], rank)
    if index is None:
        return None
    return _moved(table, blocks[index], zone, nth=ORDINALS[rank], side=side)


def a_little_to_one_side(dealer: Dealer) -> Draw | None:
    side, (x, y) = dealer.one_of(list(SIDES)), dealer.spot(inset_m=TOLERANCE_M)
    bowl_at = (x - BESIDE_M * SIDES[side][0], y - BESIDE_M * SIDES[side][1])
    if np.any(np.clip(bowl_at, dealer.low, dealer.high) != bowl_at):
        return None
    blocks = dealer.pieces(*["block"] * dealer.count(2, 3))
    bowl, *others = dealer.pieces(*["bowl"] * dealer.count(1, 2))
    return Draw(
        dealer.scatter([*blocks, replace(bowl, at=bowl_at), *others], [(x, y)]),
        all_of(Fact(blocks[0].name, side, bowl.name)),
        {"block": blocks[0].name, "towards": TOWARDS[side], "bowl": bowl.name},
    )


def corner_nearest_a_bowl(dealer: Dealer) -> Draw | None:
    corners = dealer.places("corner")
    spots = [dealer.zones[corner] for corner in corners]
    table, blocks, bowl = _table(dealer, spots)
    index = _ranked([math.dist(spot, table.at(bowl)) for spot in spots], 0)
    if index is None:
        return None
    slots = {"block": blocks[0].name, "bowl": bowl.name}
    return Draw(table, all_of(Fact(blocks[0].name, "at", corners[index])), slots)


def in_a_line(dealer: Dealer) -> Draw | None:
    blocks = dealer.pieces(*["block"] * dealer.count(3, 4))
    table = dealer.scatter(blocks)
    _, across_m = principal_axes([table.at(block) for block in blocks])
    if np.ptp(across_m) < TOLERANCE_M + GAP_M:
        return None
    return Draw(table, Line(tuple(block.name for block in blocks)))


SUITE = Suite(
    "spatial",
    (
        Task("side of a bowl", side_of_a_bowl),
        Task("nearest a bowl", partial(by_distance, sign=1)),
        Task("farthest from a bowl", partial(by_distance, sign=-1)),
        Task("nth from a side", nth_from_a_side),
        Task("a little to one side", a_little_to_one_side, (UNSEEN,)),
        Task("corner nearest a bowl", corner_nearest_a_bowl, (UNSEEN,)),
        Task("in a line", in_a_line, (UNSEEN,)),
    ),
)
