"""Place the shapes of colors at corners of a given shape."""

SKILL = {
    "format": 1,
    "task": "put all the {color} {shape}s at different corners",
    "goal": "all {color} {shape}s is at different corners",
    "calls": [],
    "robot": "ur5e",
    "model": "SmolLM2-360M-Instruct",
    "tried": 8,
    "passed": 8,
}


def put_color_shapes_at_corners(color: Color, shape: Shape) -> None:
    for item in of_color(shaped(shape), color):
        put_at(item, empty(corners())[0])
