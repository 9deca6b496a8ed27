"""First, place all the blocks on the table. Then, place the item in the specified container."""

SKILL = {
    "format": 1,
    "task": "put the {item} in the {container}, then put all the blocks on the table",
    "goal": "{item} is in {container}; all blocks is on table",
    "calls": ["put_all_blocks_on_table"],
    "robot": "ur5e",
    "model": "SmolLM2-1.7B-Instruct",
    "tried": 8,
    "passed": 8,
}


def put_item_on_container_and_put_blocks_on_table(item: Item, container: Container) -> None:
    put_all_blocks_on_table()
    put_in(item, container)
