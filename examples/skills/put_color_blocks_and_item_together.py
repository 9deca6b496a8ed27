"""Puts all the color blocks into the specified container, and then places the item next to the other container."""

SKILL = {
    "format": 1,
    "task": "put all the {color} blocks in the {container}, then put the {item} next to the {other_container}",
    "goal": "all {color} blocks is in {container}; {item} is next to {other_container}",
    "calls": ["put_color_blocks_in_container"],
    "robot": "ur5e",
    "model": "SmolLM2-1.7B-Instruct",
    "tried": 16,
    "passed": 15,
}


def put_color_blocks_and_item_together(color: Color, container: Container, item: Item, other_container: Container) -> None:
    put_color_blocks_in_container(color, container)
    put_beside(item, "next to", other_container)
