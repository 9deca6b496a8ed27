"""Put the shapes in different bowls, except for the item being put in one of the bowls."""

SKILL = {
    "format": 1,
    "task": "put all the {shape}s except the {item} in different bowls",
    "goal": "all {shape}s (not {item}) is in different bowls",
    "calls": [],
    "robot": "ur5e",
    "model": "SmolLM2-360M-Instruct",
    "tried": 8,
    "passed": 8,
}


def put_shapes_in_bowls(shape: Shape, item: Item) -> None:
    for each_item, container in zip(without(shaped(shape), item), bowls()):
        put_in(each_item, container)
