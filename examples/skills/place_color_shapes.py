"""Generates and places the given colors on the shape and item, and the item is placed at the color place."""

SKILL = {
    "format": 1,
    "task": "put all the {color} {shape}s where the {item} is, and the {item} in its place",
    "goal": "all {color} {shape}s is swapped with {item}",
    "calls": ["put_item_in_place"],
    "robot": "ur5e",
    "model": "SmolLM2-360M-Instruct",
    "tried": 8,
    "passed": 8,
}


def place_color_shapes(color: Color, shape: Shape, item: Item) -> None:
    put_item_in_place(item, of_color(shaped(shape), color)[0])
