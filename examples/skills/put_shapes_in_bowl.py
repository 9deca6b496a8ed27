"""Put all the shapes in the nearest bowl."""

SKILL = {
    "format": 1,
    "task": "put all the {shape}s in the nearest bowl",
    "goal": "all {shape}s is in bowl (nearest)",
    "calls": [],
    "robot": "ur5e",
    "model": "SmolLM2-360M-Instruct",
    "tried": 8,
    "passed": 8,
}


def put_shapes_in_bowl(shape: Shape) -> None:
    for item in shaped(shape):
        put_in(item, by_distance(bowls(), item)[0])
