"""Put all the shapes next to the container."""

SKILL = {
    "format": 1,
    "task": "put all the {shape}s next to the {container}",
    "goal": "all {shape}s is next to {container}",
    "calls": [],
    "robot": "ur5e",
    "model": "SmolLM2-360M-Instruct",
    "tried": 8,
    "passed": 8,
}


def put_all_shapes_next_to_container(shape: Shape, container: Container) -> None:
    for item in shaped(shape):
        put_beside(item, "next to", container)
