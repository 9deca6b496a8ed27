"""Puts all color blocks with the given color on the table."""

SKILL = {
    "format": 1,
    "task": "put all the {color} blocks on the table",
    "goal": "all {color} blocks is on table",
    "calls": [],
    "robot": "ur5e",
    "model": "SmolLM2-1.7B-Instruct",
    "tried": 8,
    "passed": 8,
}


def put_color_blocks_on_table(color: Color) -> None:
    for block in of_color(blocks(), color):
        put_down(block)
