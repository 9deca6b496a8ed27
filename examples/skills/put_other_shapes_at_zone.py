"""Put all the shapes except the item at the given zone."""

SKILL = {
    "format": 1,
    "task": "put all the {shape}s except the {item} at the {zone}",
    "goal": "all {shape}s (not {item}) is at {zone}",
    "calls": [],
    "robot": "ur5e",
    "model": "SmolLM2-360M-Instruct",
    "tried": 8,
    "passed": 8,
}


def put_other_shapes_at_zone(shape: Shape, item: Item, zone: Zone) -> None:
    for each_item in without(shaped(shape), item):
        put_at(each_item, zone)
