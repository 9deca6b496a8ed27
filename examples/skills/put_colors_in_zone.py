"""Duplicate all the color shapes at the given zone."""

SKILL = {
    "format": 1,
    "task": "put all the {color} {shape}s at the {zone}",
    "goal": "all {color} {shape}s is at {zone}",
    "calls": [],
    "robot": "ur5e",
    "model": "SmolLM2-360M-Instruct",
    "tried": 8,
    "passed": 8,
}


def put_colors_in_zone(color: Color, shape: Shape, zone: Zone) -> None:
    for item in of_color(shaped(shape), color):
        put_at(item, zone)
