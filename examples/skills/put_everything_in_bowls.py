"""Put all items from the container into the different bowls."""

SKILL = {
    "format": 1,
    "task": "put everything from the {container} in different bowls",
    "goal": "everything (at {container}) is in different bowls",
    "calls": [],
    "robot": "ur5e",
    "model": "SmolLM2-360M-Instruct",
    "tried": 8,
    "passed": 8,
}


def put_everything_in_bowls(container: Container) -> None:
    for item, each_container in zip(at(items(), container), bowls()):
        put_in(item, each_container)
