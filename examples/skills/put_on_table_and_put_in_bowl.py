"""Put all the shapes on the table, then place the item in the nearest bowl."""

SKILL = {
    "format": 1,
    "task": "put all the {shape}s on the table, then put the {item} in the nearest bowl",
    "goal": "all {shape}s is on table; {item} is in bowl (nearest)",
    "calls": ["put_shapes_on_table"],
    "robot": "ur5e",
    "model": "SmolLM2-360M-Instruct",
    "tried": 8,
    "passed": 8,
}


def put_on_table_and_put_in_bowl(shape: Shape, item: Item) -> None:
    put_shapes_on_table(shape)
    put_in(item, by_distance(bowls(), item)[0])
