"""Put two shapes at the leftmost zone."""

SKILL = {
    "format": 1,
    "task": "put the two leftmost {shape}s at the {zone}",
    "goal": "two {shape}s (left) is at {zone}",
    "calls": [],
    "robot": "ur5e",
    "model": "SmolLM2-360M-Instruct",
    "tried": 8,
    "passed": 8,
}


def put_left_shapes_at_zone(shape: Shape, zone: Zone) -> None:
    for item in ordered(shaped(shape), "left")[:2]:
        put_at(item, zone)
