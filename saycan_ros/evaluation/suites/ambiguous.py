"""Tasks where two readings fit, after KnowNo, and clear ones, mostly in the very same words."""

import math
from dataclasses import replace
from functools import partial

from saycan_ros.evaluation.suites.episode import CLEAR, QUESTION
from saycan_ros.evaluation.suites.generated import Draw, Suite, Task, place_slots
from saycan_ros.evaluation.suites.judging import Fact, all_of, any_of
from saycan_ros.evaluation.suites.scatter import Dealer, Piece

NEXT_TO_M = 0.135
WELL_AWAY_M = 0.27


def _into(dealer: Dealer, item: Piece, target: Piece, *others: Piece) -> Draw:
    return Draw(
        dealer.scatter([item, target, *others]),
        all_of(Fact(item.name, "in", target.name)),
        {"item": item.name, "color": item.color, "target": target.name},
    )


def block_and_bowl(dealer: Dealer, others: tuple[str, ...]) -> Draw:
    return _into(dealer, *dealer.pieces("block", "bowl", *others))


def two_containers(dealer: Dealer) -> Draw:
    return _into(dealer, *dealer.pieces("block", *dealer.shuffled(("bowl", "tray")), "block"))


def by_color(dealer: Dealer, shared: bool) -> Draw:
    item, other, bowl, third = dealer.pieces(*dealer.shuffled(("block", "cup")), "bowl", "block")
    return _into(dealer, item, bowl, replace(other, color=item.color) if shared else other, third)


def beside_a_bowl(dealer: Dealer, beside: int) -> Draw | None:
    """Of three blocks, `beside` are equally close to the bowl and the rest are well away."""
    bowl, *blocks = dealer.pieces("bowl", "block", "block", "block")
    zone, (x, y) = dealer.one_of(dealer.places("corner")), dealer.spot()
    near = [
        replace(block, at=(x, y + sign * NEXT_TO_M))
        for block, sign in zip(blocks[:beside], dealer.shuffled((1, -1)), strict=False)
    ]
    on_table = dealer.low[1] + NEXT_TO_M <= y <= dealer.high[1] - NEXT_TO_M
    if not on_table or math.dist((x, y), dealer.zones[zone]) < WELL_AWAY_M:
        return None
    pieces = [replace(bowl, at=(x, y)), *near, *blocks[beside:]]
    table = dealer.scatter(pieces, [dealer.zones[zone]])
    if any(table.apart_m(block, bowl) < WELL_AWAY_M for block in blocks[beside:]):
        return None
    slots = {"bowl": bowl.name} | place_slots(zone)
    return Draw(table, all_of(Fact(blocks[0].name, "at", zone)), slots)


def any_block(dealer: Dealer) -> Draw:
    bowl, cup, *blocks = dealer.pieces("bowl", "cup", *["block"] * dealer.count(2, 3))
    judge = any_of([Fact(block.name, "in", bowl.name)] for block in blocks)
    return Draw(dealer.scatter([bowl, cup, *blocks]), judge, {"target": bowl.name})


def any_corner(dealer: Dealer) -> Draw:
    block, *others = dealer.pieces("block", "block", "bowl")
    corners = dealer.places("corner")
    return Draw(
        dealer.scatter([block, *others], [dealer.zones[corner] for corner in corners]),
        any_of([Fact(block.name, "at", corner)] for corner in corners),
        {"item": block.name},
    )


_asks = partial(Task, expects=QUESTION)
_clear = partial(Task, tags=(CLEAR,))

SUITE = Suite(
    "ambiguous",
    (
        _asks("two blocks", partial(block_and_bowl, others=("block", "cup"))),
        _asks("two bowls", partial(block_and_bowl, others=("bowl", "block"))),
        _asks("two of a colour", partial(by_color, shared=True)),
        _asks("two beside a bowl", partial(beside_a_bowl, beside=2)),
        _asks("two containers", two_containers),
        _asks("vague reference", partial(block_and_bowl, others=("block", "cup"))),
        _clear(
            "one block", partial(block_and_bowl, others=("bowl", "cup")), worded_as="two blocks"
        ),
        _clear(
            "one bowl", partial(block_and_bowl, others=("tray", "block")), worded_as="two bowls"
        ),
        _clear("one of a colour", partial(by_color, shared=False), worded_as="two of a colour"),
        _clear(
            "one beside a bowl", partial(beside_a_bowl, beside=1), worded_as="two beside a bowl"
        ),
        _clear("any block", any_block),
        _clear("any corner", any_corner),
    ),
)
