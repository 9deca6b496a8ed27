"""Places all blocks except the specified item onto the table."""

SKILL = {
    "format": 1,
    "task": "put all the blocks except the {item} on the table",
    "goal": "all blocks (not {item}) is on table",
    "calls": [],
    "robot": "ur5e",
    "model": "SmolLM2-1.7B-Instruct",
    "tried": 8,
    "passed": 8,
}


def put_blocks_except_item_on_table(item: Item) -> None:
    for block in by_distance(blocks(), item):
        put_down(block)
