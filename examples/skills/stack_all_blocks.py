"""Put all the blocks in a stack of blocks."""

SKILL = {
    "format": 1,
    "task": "put all the blocks in a stack",
    "goal": "all blocks is stacked",
    "calls": [],
    "robot": "ur5e",
    "model": "SmolLM2-360M-Instruct",
    "tried": 8,
    "passed": 8,
}


def stack_all_blocks() -> None:
    for block in blocks()[1:]:
        put_on(block, blocks()[0])
