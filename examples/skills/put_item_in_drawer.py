"""Opens the drawer and puts the item inside it."""

SKILL = {
    "format": 1,
    "task": "put the {item} in the {drawer}",
    "goal": "{item} is in {drawer}",
    "calls": [],
    "robot": "ur5e",
    "model": "SmolLM2-360M-Instruct",
    "tried": 8,
    "passed": 8,
}


def put_item_in_drawer(item: Item, drawer: Drawer) -> None:
    open_drawer(drawer)
    put_in(item, drawer)
