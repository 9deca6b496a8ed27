"""Put everything from the drawer at different corners of a canvas."""

SKILL = {
    "format": 1,
    "task": "put everything from the {drawer} at different corners",
    "goal": "everything (at {drawer}) is at different corners",
    "calls": [],
    "robot": "ur5e",
    "model": "SmolLM2-360M-Instruct",
    "tried": 8,
    "passed": 8,
}


def put_everything_in_different_corners(drawer: Drawer) -> None:
    open_drawer(drawer)
    for item, zone in zip(at(items(), drawer), corners()):
        put_at(item, zone)
