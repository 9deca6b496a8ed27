"""Put the item where the other item is, and the other item in its place."""

SKILL = {
    "format": 1,
    "task": "put the {item} where the {other_item} is, and the {other_item} in its place",
    "goal": "{item} is swapped with {other_item}",
    "calls": [],
    "robot": "ur5e",
    "model": "SmolLM2-360M-Instruct",
    "tried": 8,
    "passed": 8,
}


def put_item_in_place(item: Item, other_item: Item) -> None:
    item_spot = spot_of(item)
    other_item_spot = spot_of(other_item)
    put_aside(item)
    put_at_spot(other_item, item_spot)
    put_at_spot(item, other_item_spot)
