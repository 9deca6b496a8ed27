"""The baseline that matches keywords. Nothing outside the evaluation uses it."""

import itertools
import re
from collections.abc import Sequence

from saycan_ros.core.decision import SayScore, Situation
from saycan_ros.core.errors import RefusedError
from saycan_ros.core.goal import Relation, normalised, relation
from saycan_ros.core.reading import Reading, Understanding, Way, Wish
from saycan_ros.core.scene import Scene, Thing
from saycan_ros.core.skill import Step

PLACES = {"user": r"\b(bring|give|get|grab) me\b|to me\b", "trash": r"throw|recycle|compost"}


class Rules:
    """A Language that reads by rule, and has no preference among steps."""

    def read(self, instruction: str, scene: Scene) -> Understanding:
        parts = re.split(
            r";|\bthen\b|\band (?=put|place|move|bring|close|open)", instruction.lower()
        )
        goal = [wanted for part in parts for wanted in _relations(part, scene)]
        if not goal:
            raise RefusedError("no rule fits")
        return Understanding((Reading((Wish((Way(normalised(tuple(goal), scene)),)),)),))

    def say(
        self, situation: Situation, options: Sequence[Step], weights: Sequence[float]
    ) -> list[SayScore]:
        return [SayScore(1 / len(options))] * len(options)


def _mentioned(text: str, scene: Scene) -> list[str]:
    """In the order of the text: by full name, or by a last word that only one thing has."""
    names = scene.names
    lasts = [name.split()[-1] for name in names]
    found = {}
    for name, last in zip(names, lasts, strict=True):
        words = [re.escape(name), PLACES.get(name), re.escape(last) * (lasts.count(last) == 1)]
        if hit := re.search("|".join(rf"\b(?:{word})" for word in words if word), text):
            found[name] = len(text) if name in PLACES else hit.start()
    return sorted(found, key=found.__getitem__)


def _relations(text: str, scene: Scene) -> list[Relation]:
    named = _mentioned(text, scene)
    if re.search(r"\b(all|every|each|blocks)\b", text):
        blocks = [thing for thing in scene.things if thing.shape == "block"]
        return _for_all(text, blocks, named, scene)
    things = [name for name in named if scene.find(name)]
    for verb, state in (("open", "open"), ("close|shut", "closed")):
        if re.match(rf"\W*({verb})", text) and things:
            return [relation(state, things[0])]
    if things and named[1:] and named[-1] != things[0]:
        return [_into(name, named[-1], scene) for name in things if name != named[-1]]
    if things and re.search("pick|grab|grasp|lift|hold", text):
        return [relation("holding", things[0])]
    return [relation("near", name) for name in named[-1:] if scene.route and not things]


def _into(item: str, target: str, scene: Scene) -> Relation:
    thing = scene.find(target)
    return relation("in" if thing and thing.kind.container else "on", item, target)


def _for_all(text: str, blocks: list[Thing], named: list[str], scene: Scene) -> list[Relation]:
    bowls = [thing for thing in scene.things if thing.shape == "bowl"]
    names = [block.name for block in blocks]
    if re.search("stack|tower|pile", text):
        foot = [_into(name, target, scene) for name in names[:1] for target in named[-1:]]
        return foot + [relation("on", upper, lower) for lower, upper in itertools.pairwise(names)]
    if re.search("different|separate|own", text) and "corner" in text:
        corners = [zone.name for zone in scene.zones if "corner" in zone.name]
        return [relation("at", *pair) for pair in zip(names, corners, strict=False)]
    if re.search("match|colou?r", text):
        same = not re.search(r"mismatch|different|other|not\b|n't|non-", text)
        homes = (
            [bowl for bowl in bowls if (bowl.color == block.color) == same] for block in blocks
        )
        return [
            relation("in", name, home[0].name)
            for name, home in zip(names, homes, strict=True)
            if home
        ]
    return [_into(name, target, scene) for target in named[-1:] for name in names if name != target]
