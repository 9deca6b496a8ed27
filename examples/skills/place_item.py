"""Place an item in a given block."""

SKILL = {
    "format": 1,
    "task": "put the leftmost block where the {item} is, and the {item} in its place",
    "goal": "block (left) is swapped with {item}",
    "calls": ["put_item_in_place"],
    "robot": "ur5e",
    "model": "SmolLM2-360M-Instruct",
    "tried": 8,
    "passed": 8,
}


def place_item(item: Item) -> None:
    put_item_in_place(item, ordered(blocks(), "left")[0])
