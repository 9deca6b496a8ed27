"""The words of lexicon.yaml, and the ways in which people bend them."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

import yaml

IRREGULAR = {"knife": "knives", "leaf": "leaves", "mouse": "mice", "scarf": "scarves",
             "shelf": "shelves", "sheep": "sheep", "potato": "potatoes"}  # fmt: skip

Names = tuple[str, ...]
"""One thing's names, the usual one first. One that ends in "+" has no plural."""


@dataclass(frozen=True, eq=False)
class Kind:
    called: Names
    purposes: Names
    things: tuple[Names, ...]
    """Its own, and those of the narrower kinds."""
    neighbours: tuple[Names, ...] = ()
    """Things of the wider kinds that are not of this one."""


def source(name: str) -> dict[str, Any]:
    return dict(yaml.safe_load(files(__package__).joinpath(name).read_text("utf-8")))


def bare(name: str) -> str:
    return name.removesuffix("+")


def plural(name: str) -> str:
    if name.endswith("+"):
        return bare(name)
    head, of, tail = name.partition(" of ")
    *first, last = head.split()
    regular = re.sub(r"(?<=[^aeiou])y$", "ie", last) + ("e" * last.endswith(("s", "x", "ch", "sh")))
    return " ".join([*first, IRREGULAR.get(last, regular + "s")]) + of + tail


def mistyped(word: str, rng: random.Random) -> str:
    at = rng.randrange(1, len(word) - 1)
    head, first, second, tail = word[:at], word[at], word[at + 1], word[at + 2 :]
    middles = (second + first, second + first, second, 2 * first + second)
    return head + rng.choice((*middles, rng.choice("aeiourstnl") + second)) + tail


class Lexicon:
    def __init__(self, own_names: Sequence[str] = ()) -> None:
        """`own_names` are a lab's things, each as "name/other name"."""
        content = source("lexicon.yaml")
        kinds = content.pop("kinds")

        def split(entries: Sequence[str]) -> tuple[Names, ...]:
            return tuple(tuple(map(str.strip, entry.split("/"))) for entry in entries)

        def members(name: str) -> tuple[Names, ...]:
            narrower = (other for other, kind in kinds.items() if name in kind.get("is", ()))
            inherited = (thing for other in narrower for thing in members(other))
            return tuple(dict.fromkeys((*split(kinds[name].get("things", ())), *inherited)))

        def kind(name: str) -> Kind:
            entry, own = kinds[name], members(name)
            near = (t for wider in entry.get("is", ())[:1] for t in members(wider) if t not in own)
            return Kind(tuple(entry["called"]), tuple(entry.get("for", ())), own, tuple(near))

        self.kinds = [kind(name) for name in kinds]
        self.own = split(own_names)
        self.shapes, self.holders = split(content["shapes"]), split(content["holders"])
        self.surfaces, self.places = split(content["surfaces"]), split(content["places"])
        self.things = tuple(dict.fromkeys(thing for kind in self.kinds for thing in kind.things))
        named = {bare(thing[0]): thing for thing in self.things}
        self.traits = [
            Kind(
                tuple(t.get("called", ())),
                tuple(t.get("for", ())),
                tuple(map(named.__getitem__, t["things"])),
            )
            for t in content["traits"]
        ]
        self.traits.append(
            Kind(tuple(content["holder_called"]), (), self.holders + self.shapes[2:4])
        )
        self.colors: dict[str, list[str]] = content["colors"]
        self.hues: dict[str, list[str]] = content["hues"]
        self.lists: dict[str, list[str]] = content

    def made_up(self, rng: random.Random) -> str:
        return "".join(rng.choices(self.lists["syllables"], k=rng.randint(2, 3)))

    def draw(self, slot: str, rng: random.Random) -> str:
        """A word for one of the grammar's word lists. Raises KeyError for any other name."""
        pick, chance = rng.choice, rng.random()
        if slot == "noun":
            if self.own and rng.random() < 0.3:
                return pick(pick(self.own))
            if chance < 0.36:
                return pick(("block",) * 14 + ("cup",) * 4 + (pick(pick(self.shapes[:2])),) * 4)
            name = pick(pick(self.things))
            if chance < 0.5:
                return pick((self.made_up(rng), f"{bare(pick(pick(self.things)))} {name}"))
            return name
        if slot == "holder":
            if chance < 0.55:
                return pick(("bowl",) * 6 + ("tray",) * 3 + ("drawer", pick(pick(self.shapes[1:]))))
            name = pick(pick(self.holders))
            return name if chance < 0.9 else f"{bare(pick(pick(self.things)))} {name.split()[-1]}"
        called = [name for kind in self.kinds for name in kind.called]
        purposes = [words for kind in (*self.kinds, *self.traits) for words in kind.purposes]
        return pick({
            "surface": pick(self.surfaces),
            "place": pick(self.places),
            "slider": ["drawer"] * 6 + self.lists["sliders"],
            "color": list(self.colors),
            "shade": pick(list(self.colors.values())),
            "adjective": self.lists["adjectives"] + self.lists["harmless"],
            "kind": [name for name in called if not name.endswith("+")],
            "mass": [name for name in called if name.endswith("+")],
            "purpose": purposes,
            "quality": [words for words in purposes if " " not in words],
        }[slot])  # fmt: skip
