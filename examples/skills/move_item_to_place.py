"""Places an item at the location of another item, then places the other item at that item's location."""

SKILL = {
    "format": 1,
    "task": "put the {item} where the {other_item} is, and the {other_item} in its place",
    "goal": "{item} is swapped with {other_item}",
    "calls": [],
    "robot": "ur5e",
    "model": "SmolLM2-1.7B-Instruct",
    "tried": 8,
    "passed": 8,
}


def move_item_to_place(item: Item, other_item: Item) -> None:
    other_item_spot = spot_of(other_item)
    item_spot = spot_of(item)
    put_aside(other_item)
    put_at_spot(item, other_item_spot)
    put_at_spot(other_item, item_spot)
