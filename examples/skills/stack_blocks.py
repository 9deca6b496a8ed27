"""Puts all the blocks in a stack."""

SKILL = {
    "format": 1,
    "task": "put all the blocks in a stack",
    "goal": "all blocks is stacked",
    "calls": [],
    "robot": "ur5e",
    "model": "SmolLM2-1.7B-Instruct",
    "tried": 8,
    "passed": 8,
}


def stack_blocks() -> None:
    for block in blocks()[1:]:
        put_on(block, without(blocks(), block)[0])
