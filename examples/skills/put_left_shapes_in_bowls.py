"""Put the two leftmost shapes into two different bowls."""

SKILL = {
    "format": 1,
    "task": "put the two leftmost {shape}s in different bowls",
    "goal": "two {shape}s (left) is in different bowls",
    "calls": [],
    "robot": "ur5e",
    "model": "SmolLM2-360M-Instruct",
    "tried": 8,
    "passed": 8,
}


def put_left_shapes_in_bowls(shape: Shape) -> None:
    for item, container in zip(ordered(shaped(shape), "left")[:2], bowls()):
        put_in(item, container)
