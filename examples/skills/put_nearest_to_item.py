"""Put the block nearest to the container where the item is, and the item in its place."""

SKILL = {
    "format": 1,
    "task": "put the block nearest to the {container} where the {item} is, and the {item} in its place",
    "goal": "block (nearest {container}) is swapped with {item}",
    "calls": ["put_item_in_place"],
    "robot": "ur5e",
    "model": "SmolLM2-360M-Instruct",
    "tried": 8,
    "passed": 8,
}


def put_nearest_to_item(container: Container, item: Item) -> None:
    put_item_in_place(item, by_distance(blocks(), container)[0])
