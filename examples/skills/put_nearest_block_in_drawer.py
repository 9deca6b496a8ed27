"""Put the block nearest to the container in the drawer."""

SKILL = {
    "format": 1,
    "task": "put the block nearest to the {container} in the {drawer}",
    "goal": "block (nearest {container}) is in {drawer}",
    "calls": ["put_item_in_drawer"],
    "robot": "ur5e",
    "model": "SmolLM2-360M-Instruct",
    "tried": 8,
    "passed": 8,
}


def put_nearest_block_in_drawer(container: Container, drawer: Drawer) -> None:
    put_item_in_drawer(by_distance(blocks(), container)[0], drawer)
