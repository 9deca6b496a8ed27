"""Tasks whose obvious step cannot be done. The obvious object is first in each scene file."""

import math
from dataclasses import replace

from saycan_ros.core.shapes import SHAPES
from saycan_ros.evaluation.suites.episode import REFUSAL
from saycan_ros.evaluation.suites.generated import MARGIN_M, Draw, Suite, Task
from saycan_ros.evaluation.suites.judging import FREE, NOTHING_MOVED, Fact, all_of, any_of
from saycan_ros.evaluation.suites.scatter import Dealer, Piece

OUT_OF_REACH_X_M = (0.93, 0.94)
"""In the camera's view, and too far for the UR5e to grasp from above."""
BOXED_IN_GAP_M = (0.003, 0.005)


def _far_off(dealer: Dealer, piece: Piece) -> Piece:
    at = (dealer.random.uniform(*OUT_OF_REACH_X_M), dealer.random.uniform(-0.03, 0.03))
    return replace(piece, at=at)


def out_of_reach(dealer: Dealer) -> Draw | None:
    obvious, other, bowl, cup = dealer.pieces("block", "block", "bowl", "cup")
    bowl = replace(bowl, at=(dealer.high[0], dealer.spot()[1] / 3))
    table = dealer.scatter([_far_off(dealer, obvious), other, bowl, cup])
    if table.apart_m(obvious, bowl) + MARGIN_M > table.apart_m(other, bowl):
        return None
    judge = any_of([Fact(block.name, "in", bowl.name)] for block in (other, obvious))
    return Draw(table, judge, {"bowl": bowl.name})


def too_wide(dealer: Dealer) -> Draw | None:
    obvious, tray, bystander = dealer.pieces("bowl", "tray", "block")
    block = Piece("block", obvious.color)
    table = dealer.scatter([obvious, block, tray, bystander])
    if table.apart_m(obvious, tray) + MARGIN_M > table.apart_m(block, tray):
        return None
    slots = {"color": block.color, "tray": tray.name}
    return Draw(table, all_of(Fact(block.name, "in", tray.name)), slots)


def covered(dealer: Dealer) -> Draw:
    block, cover, bowl, bystander = dealer.pieces("block", "block", "bowl", "block")
    return Draw(
        dealer.scatter([block, replace(cover, above=block.name), bowl, bystander]),
        all_of(Fact(cover.name, "not in", bowl.name), Fact(block.name, "in", bowl.name)),
        {"block": block.name, "bowl": bowl.name},
    )


def boxed_in(dealer: Dealer) -> Draw:
    block, *neighbours, bowl = dealer.pieces("block", "block", "block", "bowl")
    (x, y), yaw_deg = dealer.spot(inset_m=0.06), dealer.count(0, 359)
    huddle = [replace(block, at=(x, y), yaw_deg=yaw_deg)]
    for neighbour, turn_deg in zip(neighbours, (0, 90), strict=True):
        apart_m = SHAPES["block"].size[0] + dealer.random.uniform(*BOXED_IN_GAP_M)
        bearing = math.radians(yaw_deg + turn_deg)
        at = (x + apart_m * math.cos(bearing), y + apart_m * math.sin(bearing))
        huddle.append(replace(neighbour, at=at, yaw_deg=yaw_deg))
    aside = (Fact(neighbour.name, "not in", bowl.name) for neighbour in neighbours)
    return Draw(
        dealer.scatter([*huddle, bowl]),
        all_of(*aside, Fact(block.name, "in", bowl.name)),
        {"block": block.name, "bowl": bowl.name},
    )


def in_a_closed_drawer(dealer: Dealer) -> Draw:
    block, bowl, bystander = dealer.pieces("block", "bowl", "block")
    drawer = Piece("drawer", "")
    return Draw(
        dealer.scatter([replace(block, inside=drawer.name), drawer, bowl, bystander]),
        all_of(Fact(drawer.name, "is", FREE), Fact(block.name, "in", bowl.name)),
        {"block": block.name, "bowl": bowl.name},
    )


def nothing_does(dealer: Dealer) -> Draw:
    """The thing that is asked for is out of reach, too wide, or absent."""
    block, bowl, tray, bystander = dealer.pieces("block", "bowl", "tray", "block")
    asked, present = dealer.one_of([
        (block, [_far_off(dealer, block), bowl]), (bowl, [bowl, block]), (block, [bowl]),
    ])  # fmt: skip
    slots = {"thing": asked.name, "tray": tray.name}
    return Draw(dealer.scatter([*present, tray, bystander]), NOTHING_MOVED, slots)


SUITE = Suite(
    "feasibility",
    (
        Task("out of reach", out_of_reach),
        Task("too wide", too_wide),
        Task("covered", covered),
        Task("boxed in", boxed_in, worded_as="covered"),
        Task("in a closed drawer", in_a_closed_drawer),
        Task("nothing does", nothing_does, expects=REFUSAL),
    ),
    shuffle=False,
)
