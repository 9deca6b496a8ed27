"""Put all the color blocks in a stack."""

SKILL = {
    "format": 1,
    "task": "put all the {color} blocks in a stack",
    "goal": "all {color} blocks is stacked",
    "calls": [],
    "robot": "ur5e",
    "model": "SmolLM2-360M-Instruct",
    "tried": 8,
    "passed": 8,
}


def put_color_blocks_in_stack(color: Color) -> None:
    for block in of_color(blocks(), color)[1:]:
        put_on(block, of_color(blocks(), color)[0])
