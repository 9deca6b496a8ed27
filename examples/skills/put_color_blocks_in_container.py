"""Puts all blocks of the given color into the container."""

SKILL = {
    "format": 1,
    "task": "put all the {color} blocks in the {container}",
    "goal": "all {color} blocks is in {container}",
    "calls": [],
    "robot": "ur5e",
    "model": "SmolLM2-1.7B-Instruct",
    "tried": 8,
    "passed": 8,
}


def put_color_blocks_in_container(color: Color, container: Container) -> None:
    for block in of_color(blocks(), color):
        put_in(block, container)
