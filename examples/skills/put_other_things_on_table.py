"""Put all the shapes except the item on the table."""

SKILL = {
    "format": 1,
    "task": "put all the {shape}s except the {item} on the table",
    "goal": "all {shape}s (not {item}) is on table",
    "calls": [],
    "robot": "ur5e",
    "model": "SmolLM2-360M-Instruct",
    "tried": 8,
    "passed": 8,
}


def put_other_things_on_table(shape: Shape, item: Item) -> None:
    for each_item in without(shaped(shape), item):
        put_down(each_item)
