"""Gives colors to each of the shapes in a given container."""

SKILL = {
    "format": 1,
    "task": "put all the {color} {shape}s in the {container}",
    "goal": "all {color} {shape}s is in {container}",
    "calls": [],
    "robot": "ur5e",
    "model": "SmolLM2-360M-Instruct",
    "tried": 8,
    "passed": 8,
}


def put_color_shapes_in_container(color: Color, shape: Shape, container: Container) -> None:
    for item in of_color(shaped(shape), color):
        put_in(item, container)
