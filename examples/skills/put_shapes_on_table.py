"""Put all the shapes on the table."""

SKILL = {
    "format": 1,
    "task": "put all the {shape}s on the table",
    "goal": "all {shape}s is on table",
    "calls": [],
    "robot": "ur5e",
    "model": "SmolLM2-360M-Instruct",
    "tried": 8,
    "passed": 8,
}


def put_shapes_on_table(shape: Shape) -> None:
    for item in shaped(shape):
        put_down(item)
