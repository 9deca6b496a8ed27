"""Put shapes at different corners of the given item."""

SKILL = {
    "format": 1,
    "task": "put all the {shape}s except the {item} at different corners",
    "goal": "all {shape}s (not {item}) is at different corners",
    "calls": [],
    "robot": "ur5e",
    "model": "SmolLM2-360M-Instruct",
    "tried": 8,
    "passed": 8,
}


def put_shapes_at_corners(shape: Shape, item: Item) -> None:
    for each_item, zone in zip(without(shaped(shape), item), corners()):
        put_at(each_item, zone)
