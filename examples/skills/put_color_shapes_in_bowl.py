"""Finds the next bowl with the smallest distance to the color shapes, and puts them in that bowl."""

SKILL = {
    "format": 1,
    "task": "put all the {color} {shape}s in the nearest bowl",
    "goal": "all {color} {shape}s is in bowl (nearest)",
    "calls": [],
    "robot": "ur5e",
    "model": "SmolLM2-360M-Instruct",
    "tried": 8,
    "passed": 8,
}


def put_color_shapes_in_bowl(color: Color, shape: Shape) -> None:
    for item in of_color(shaped(shape), color):
        put_in(item, by_distance(bowls(), item)[0])
