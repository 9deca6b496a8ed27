"""Put all the color shapes in a bowl of the same color."""

SKILL = {
    "format": 1,
    "task": "put all the {color} {shape}s in a bowl of the same colour",
    "goal": "all {color} {shape}s is in a bowl (same color)",
    "calls": ["put_color_shapes_in_container"],
    "robot": "ur5e",
    "model": "SmolLM2-360M-Instruct",
    "tried": 8,
    "passed": 8,
}


def put_colors_in_bowl(color: Color, shape: Shape) -> None:
    for container in of_color(bowls(), color):
        put_color_shapes_in_container(color, shape, container)
