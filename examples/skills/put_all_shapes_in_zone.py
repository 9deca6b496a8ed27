"""Put all the shapes at the given zone."""

SKILL = {
    "format": 1,
    "task": "put all the {shape}s at the {zone}",
    "goal": "all {shape}s is at {zone}",
    "calls": [],
    "robot": "ur5e",
    "model": "SmolLM2-360M-Instruct",
    "tried": 8,
    "passed": 8,
}


def put_all_shapes_in_zone(shape: Shape, zone: Zone) -> None:
    for item in shaped(shape):
        put_at(item, zone)
