"""Put the items from the container in the nearest bowl."""

SKILL = {
    "format": 1,
    "task": "put everything from the {container} in the nearest bowl",
    "goal": "everything (at {container}) is in bowl (nearest)",
    "calls": [],
    "robot": "ur5e",
    "model": "SmolLM2-360M-Instruct",
    "tried": 16,
    "passed": 15,
}


def put_everything_in_bowl(container: Container) -> None:
    for item in at(items(), container):
        put_in(item, by_distance(bowls(), item)[0])
