"""Sends the leftmost block to the container and closes the drawer."""

SKILL = {
    "format": 1,
    "task": "put the leftmost block in the {container}, then close the {drawer}",
    "goal": "block (left) is in {container}; {drawer} is closed",
    "calls": [],
    "robot": "ur5e",
    "model": "SmolLM2-360M-Instruct",
    "tried": 16,
    "passed": 15,
}


def put_in_container_and_close_drawer(container: Container, drawer: Drawer) -> None:
    put_in(ordered(blocks(), "left")[0], container)
    close_drawer(drawer)
