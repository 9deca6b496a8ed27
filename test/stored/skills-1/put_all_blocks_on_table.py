"""Places all blocks on the table."""

SKILL = {
    "format": 1,
    "task": "put all the blocks on the table",
    "goal": "all blocks is on table",
    "calls": [],
    "robot": "ur5e",
    "model": "SmolLM2-1.7B-Instruct",
    "tried": 8,
    "passed": 8,
}


def put_all_blocks_on_table() -> None:
    for block in blocks():
        put_down(block)
