"""Get all items from the container and put them in a bowl of the same colour."""

SKILL = {
    "format": 1,
    "task": "put everything from the {container} in a bowl of the same colour",
    "goal": "everything (at {container}) is in a bowl (same color)",
    "calls": [],
    "robot": "ur5e",
    "model": "SmolLM2-360M-Instruct",
    "tried": 8,
    "passed": 8,
}


def colour_everything_in_bowl(container: Container) -> None:
    for item in at(items(), container):
        put_in(item, of_color(bowls(), color_of(item))[0])
