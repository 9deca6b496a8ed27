"""Inner Monologue's eight tasks with blocks and bowls."""

from itertools import permutations, product

from saycan_ros.evaluation.suites.episode import UNSEEN
from saycan_ros.evaluation.suites.generated import Draw, Suite, Task, place_slots
from saycan_ros.evaluation.suites.judging import Fact, all_of, any_of, tower
from saycan_ros.evaluation.suites.scatter import Dealer, Piece


def _blocks_and_bowls(dealer: Dealer, least_bowls: int = 0) -> tuple[list[Piece], list[Piece]]:
    blocks = dealer.pieces(*["block"] * dealer.count(2, 4))
    return blocks, dealer.pieces(*["bowl"] * dealer.count(least_bowls, 3))


def pick_and_place(dealer: Dealer) -> Draw:
    blocks, bowls = _blocks_and_bowls(dealer, least_bowls=1)
    zone = dealer.one_of(list(dealer.zones))
    relation, target, at_target = dealer.one_of([
        ("on", blocks[1].name, f"on the {blocks[1].name}"),
        ("in", bowls[0].name, f"in the {bowls[0].name}"),
        ("at", zone, place_slots(zone)["at_place"]),
    ])  # fmt: skip
    return Draw(
        dealer.scatter(blocks + bowls, [dealer.zones[zone]]),
        all_of(Fact(blocks[0].name, relation, target)),
        {"block": blocks[0].name, "target": target, "at_target": at_target},
    )


def stack_all(dealer: Dealer) -> Draw:
    blocks, bowls = _blocks_and_bowls(dealer)
    orders = permutations(block.name for block in blocks)
    return Draw(dealer.scatter(blocks + bowls), any_of(map(tower, orders)))


def all_at_a_place(dealer: Dealer) -> Draw:
    blocks, bowls = _blocks_and_bowls(dealer)
    zone = dealer.one_of(dealer.places("corner", "side"))
    return Draw(
        dealer.scatter(blocks + bowls, [dealer.zones[zone]]),
        all_of(*(Fact(block.name, "at", zone) for block in blocks)),
        place_slots(zone),
    )


def all_in_a_bowl(dealer: Dealer) -> Draw:
    blocks, bowls = _blocks_and_bowls(dealer, least_bowls=1)
    return Draw(
        dealer.scatter(blocks + bowls),
        all_of(*(Fact(block.name, "in", bowls[0].name) for block in blocks)),
        {"bowl": bowls[0].name},
    )


def different_corners(dealer: Dealer) -> Draw:
    blocks, bowls = _blocks_and_bowls(dealer)
    corners = dealer.places("corner")
    judge = any_of(
        [Fact(block.name, "at", corner) for block, corner in zip(blocks, chosen, strict=True)]
        for chosen in permutations(corners, len(blocks))
    )
    return Draw(dealer.scatter(blocks + bowls, [dealer.zones[c] for c in corners]), judge)


def matching_bowls(dealer: Dealer) -> Draw:
    bowls = dealer.pieces(*["bowl"] * dealer.count(2, 3))
    blocks = [Piece("block", bowl.color) for bowl in bowls[: dealer.count(2, len(bowls))]]
    facts = (Fact(block.name, "in", f"{block.color} bowl") for block in blocks)
    return Draw(dealer.scatter(blocks + bowls), all_of(*facts))


def mismatched_bowls(dealer: Dealer) -> Draw:
    """The bowls share the blocks' colours, so that a careless choice is wrong."""
    colored = dealer.pieces(*["block"] * 4)
    blocks = colored[: dealer.count(2, 4)]
    bowls = [Piece("bowl", block.color) for block in colored[: dealer.count(2, 3)]]
    choices = (
        [Fact(block.name, "in", bowl.name) for bowl in bowls if bowl.color != block.color]
        for block in blocks
    )
    return Draw(dealer.scatter(blocks + bowls), any_of(product(*choices)))


def stack_at_a_place(dealer: Dealer) -> Draw:
    blocks, bowls = _blocks_and_bowls(dealer)
    zone = dealer.one_of(dealer.places("corner", "side"))
    return Draw(
        dealer.scatter(blocks + bowls, [dealer.zones[zone]]),
        any_of(tower(order, zone) for order in permutations(block.name for block in blocks)),
        place_slots(zone),
    )


SUITE = Suite(
    "tabletop",
    (
        Task("pick and place", pick_and_place),
        Task("stack all", stack_all),
        Task("all at a place", all_at_a_place),
        Task("all in a bowl", all_in_a_bowl),
        Task("different corners", different_corners, (UNSEEN,)),
        Task("matching bowls", matching_bowls, (UNSEEN,)),
        Task("mismatched bowls", mismatched_bowls, (UNSEEN,)),
        Task("stack at a place", stack_at_a_place, (UNSEEN,)),
    ),
)
