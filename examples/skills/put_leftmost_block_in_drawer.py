"""Put the leftmost block in the drawer."""

SKILL = {
    "format": 1,
    "task": "put the leftmost block in the {drawer}",
    "goal": "block (left) is in {drawer}",
    "calls": ["put_item_in_drawer"],
    "robot": "ur5e",
    "model": "SmolLM2-360M-Instruct",
    "tried": 8,
    "passed": 8,
}


def put_leftmost_block_in_drawer(drawer: Drawer) -> None:
    put_item_in_drawer(ordered(blocks(), "left")[0], drawer)
