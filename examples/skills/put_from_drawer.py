"""Put the leftmost block from the container into the container, then put all blocks from the drawer into the table."""

SKILL = {
    "format": 1,
    "task": "put the leftmost block in the {container}, then put everything from the {drawer} on the table",
    "goal": "block (left) is in {container}; everything (at {drawer}) is on table",
    "calls": [],
    "robot": "ur5e",
    "model": "SmolLM2-360M-Instruct",
    "tried": 8,
    "passed": 8,
}


def put_from_drawer(container: Container, drawer: Drawer) -> None:
    put_in(ordered(blocks(), "left")[0], container)
    open_drawer(drawer)
    for item in at(items(), drawer):
        put_aside(item)
