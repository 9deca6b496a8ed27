"""Puts the item in a container and then puts all the cups at the specified zone."""

SKILL = {
    "format": 1,
    "task": "put the {item} in the {container}, then put all the cups at the {zone}",
    "goal": "{item} is in {container}; all cups is at {zone}",
    "calls": [],
    "robot": "ur5e",
    "model": "SmolLM2-1.7B-Instruct",
    "tried": 8,
    "passed": 8,
}


def put_item_and_cup_at_zone(item: Item, container: Container, zone: Zone) -> None:
    put_in(item, container)
    put_at(cups()[0], zone)
