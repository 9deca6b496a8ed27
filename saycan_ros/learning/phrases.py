"""The goal language in English, phrase by phrase, for a model that needs a guide to set a task.

Each phrase comes with its meaning, so the words and the goal cannot disagree. One thing of each
kind stands for all the others, since a skill takes them as arguments.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from saycan_ros.core.scene import Scene
from saycan_ros.evaluation.suites.scatter import Dealer
from saycan_ros.learning.aim import SLOT
from saycan_ros.learning.kinds import members


@dataclass(frozen=True)
class Phrase:
    words: str
    goal: str
    pattern: str = ""
    """Finds it in another task's words, whatever its names."""

    def __add__(self, other: "Phrase") -> "Phrase":
        return Phrase(self.words + other.words, self.goal + other.goal)


THEN = Phrase(", then", "; ")


def _cast(scene: Scene, dealer: Dealer) -> dict[str, str]:
    holders = [t.name for t in scene.things if t.shape in ("bowl", "tray")]
    choices = {
        ("block", "other"): members("Block", scene), ("holder", "second"): holders,
        ("drawer",): members("Drawer", scene), ("zone",): members("Zone", scene),
        ("color",): [scene.thing(name).color for name in members("Block", scene)],
    }  # fmt: skip
    return {
        role: name
        for roles, names in choices.items()
        for role, name in zip(roles, dealer.shuffled(names), strict=False)
    }


SUBJECTS = {
    "the {block}": "{block}",
    "the block nearest to the {second}": "block (nearest {second})",
    "the leftmost block": "block (left)",
    "all the blocks": "all blocks",
    "all the {color} blocks": "all {color} blocks",
    "all the blocks except the {block}": "all blocks (not {block})",
    "the two blocks nearest to the {second}": "two blocks (nearest {second})",
    "the two leftmost blocks": "two blocks (left)",
    "everything from the {second}": "everything (at {second})",
    "everything from the {drawer}": "everything (at {drawer})",
}
PLACES = {
    "in the {holder}": "in {holder}",
    "in the {drawer}": "in {drawer}",
    "at the {zone}": "at {zone}",
    "on the {other}": "on {other}",
    "on the table": "on table",
    "next to the {holder}": "next to {holder}",
    "in different bowls": "in different bowls",
    "at different corners": "at different corners",
    "in a bowl of the same colour": "in a bowl (same color)",
    "in a bowl of another colour": "in a bowl (other color)",
    "in the nearest bowl": "in bowl (nearest)",
    "in a stack": "stacked",
    "in a stack at the {zone}": "stacked at {zone}",
    "in a stack in the {holder}": "stacked in {holder}",
    "in a line": "in a line",
    "where the {other} is, and the {other} in its place": "swapped with {other}",
}
WHOLE = {"close the {drawer}": "{drawer} is closed"}


class Phrases:
    def __init__(self, scene: Scene, dealer: Dealer) -> None:
        self._cast = _cast(scene, dealer)

    def openings(self) -> list[Phrase]:
        return [
            Phrase(f" put {p.words}", f"{p.goal} is ", f"put {p.pattern}")
            for p in self._filled(SUBJECTS)
        ]

    def places(self) -> list[Phrase]:
        return [replace(p, words=f" {p.words}") for p in self._filled(PLACES)]

    def whole(self) -> list[Phrase]:
        return [replace(p, words=f" {p.words}") for p in self._filled(WHOLE)]

    def _filled(self, phrases: dict[str, str]) -> Iterator[Phrase]:
        for words, goal in phrases.items():
            try:
                pattern = SLOT.sub(r"\\w+", words.replace("blocks", "{shape}s"))
                yield Phrase(words.format_map(self._cast), goal.format_map(self._cast), pattern)
            except KeyError:
                continue  # This table has nothing for that role.
