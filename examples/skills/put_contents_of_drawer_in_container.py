"""Opens the drawer, puts everything inside into the container."""

SKILL = {
    "format": 1,
    "task": "put everything from the {drawer} in the {container}",
    "goal": "everything (at {drawer}) is in {container}",
    "calls": [],
    "robot": "ur5e",
    "model": "SmolLM2-1.7B-Instruct",
    "tried": 8,
    "passed": 8,
}


def put_contents_of_drawer_in_container(drawer: Drawer, container: Container) -> None:
    open_drawer(drawer)
    for item in at(items(), drawer):
        put_in(item, container)
