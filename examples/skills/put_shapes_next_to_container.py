"""Put two shapes in a container in a way that the container is in the middle."""

SKILL = {
    "format": 1,
    "task": "put the two leftmost {shape}s next to the {container}",
    "goal": "two {shape}s (left) is next to {container}",
    "calls": [],
    "robot": "ur5e",
    "model": "SmolLM2-360M-Instruct",
    "tried": 8,
    "passed": 8,
}


def put_shapes_next_to_container(shape: Shape, container: Container) -> None:
    for item in ordered(shaped(shape), "left")[:2]:
        put_beside(item, "next to", container)
