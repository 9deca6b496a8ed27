"""Places all the blocks in a given container."""

SKILL = {
    "format": 1,
    "task": "put all the blocks in the {container}",
    "goal": "all blocks is in {container}",
    "calls": [],
    "robot": "ur5e",
    "model": "SmolLM2-1.7B-Instruct",
    "tried": 8,
    "passed": 8,
}


def put_all_blocks_in_container(container: Container) -> None:
    for block in blocks():
        put_in(block, container)
