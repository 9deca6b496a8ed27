"""Given a shape, put the two leftmost shapes at different corners."""

SKILL = {
    "format": 1,
    "task": "put the two leftmost {shape}s at different corners",
    "goal": "two {shape}s (left) is at different corners",
    "calls": [],
    "robot": "ur5e",
    "model": "SmolLM2-360M-Instruct",
    "tried": 8,
    "passed": 8,
}


def put_left_shapes_at_corners(shape: Shape) -> None:
    for item, zone in zip(ordered(shaped(shape), "left")[:2], corners()):
        put_at(item, zone)
