"""Moves the item to the leftmost block and moves the leftmost block to the place where the item is."""

SKILL = {
    "format": 1,
    "task": "put the leftmost block where the {item} is, and the {item} in its place",
    "goal": "block (left) is swapped with {item}",
    "calls": ["move_item_to_place"],
    "robot": "ur5e",
    "model": "SmolLM2-1.7B-Instruct",
    "tried": 8,
    "passed": 8,
}


def move_leftmost_block_and_put_item(item: Item) -> None:
    move_item_to_place(item, ordered(blocks(), "left")[0])
