"""Put all the shapes in the container."""

SKILL = {
    "format": 1,
    "task": "put all the {shape}s in the {container}",
    "goal": "all {shape}s is in {container}",
    "calls": [],
    "robot": "ur5e",
    "model": "SmolLM2-360M-Instruct",
    "tried": 8,
    "passed": 8,
}


def put_all_shapes_in_container(shape: Shape, container: Container) -> None:
    for item in shaped(shape):
        put_in(item, container)
