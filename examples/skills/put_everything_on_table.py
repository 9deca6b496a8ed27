"""Put everything in the drawer into the table."""

SKILL = {
    "format": 1,
    "task": "put everything from the {drawer} on the table",
    "goal": "everything (at {drawer}) is on table",
    "calls": [],
    "robot": "ur5e",
    "model": "SmolLM2-360M-Instruct",
    "tried": 8,
    "passed": 8,
}


def put_everything_on_table(drawer: Drawer) -> None:
    open_drawer(drawer)
    for item in at(items(), drawer):
        put_down(item)
