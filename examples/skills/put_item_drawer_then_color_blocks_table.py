"""Puts a given item in the drawer and the color blocks on the table."""

SKILL = {
    "format": 1,
    "task": "put the {item} in the {drawer}, then put all the {color} blocks on the table",
    "goal": "{item} is in {drawer}; all {color} blocks is on table",
    "calls": ["put_color_blocks_on_table", "put_in_drawer"],
    "robot": "ur5e",
    "model": "SmolLM2-1.7B-Instruct",
    "tried": 16,
    "passed": 15,
}


def put_item_drawer_then_color_blocks_table(item: Item, drawer: Drawer, color: Color) -> None:
    for each_item in of_color(items(), color_of(item)):
        put_in_drawer(each_item, drawer)
    put_color_blocks_on_table(color)
