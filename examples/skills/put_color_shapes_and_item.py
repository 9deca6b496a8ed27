"""Put all the color shapes in a container and then put the item next to the container."""

SKILL = {
    "format": 1,
    "task": "put all the {color} {shape}s in the {container}, then put the {item} next to the {container}",
    "goal": "all {color} {shape}s is in {container}; {item} is next to {container}",
    "calls": ["put_color_shapes_in_container"],
    "robot": "ur5e",
    "model": "SmolLM2-360M-Instruct",
    "tried": 8,
    "passed": 8,
}


def put_color_shapes_and_item(color: Color, shape: Shape, container: Container, item: Item) -> None:
    put_color_shapes_in_container(color, shape, container)
    put_beside(item, "next to", container)
