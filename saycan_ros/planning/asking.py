"""From an instruction to the one reading that the robot may act on, by asking if need be."""

import math
from collections.abc import Callable

from saycan_ros.core.errors import NeedsHelpError, RefusedError
from saycan_ros.core.ports import Language
from saycan_ros.core.reading import Question, Reading, all_relations
from saycan_ros.core.scene import Scene, stem_of


def agreed_reading(
    instruction: str, scene: Scene, language: Language, ask: Callable[[Question], int | None]
) -> Reading:
    understanding = language.read(instruction, scene)
    readings, answer = understanding.readings, 0
    if not understanding.sure:
        text = "Which do you mean?" if readings[1:] else "Is this what you mean?"
        question = Question(text, tuple(_described(reading, scene) for reading in readings))
        if (given := ask(question)) is None or given not in range(len(readings)):
            raise NeedsHelpError(f"I need an answer to go on. {question}")
        answer = given
    if not readings[answer].wishes:
        raise RefusedError("I found nothing to do in that instruction")
    return readings[answer]


def _described(reading: Reading, scene: Scene) -> str:
    """Look-alikes differ only by a number that the user cannot see, so say where each is."""
    stems = [stem_of(thing.name) for thing in scene.things]
    named = {name for wanted in all_relations(reading.wishes) for name in wanted.args}
    notes = []
    for thing, stem in zip(scene.things, stems, strict=True):
        if thing.box and thing.name in named and stems.count(stem) > 1:
            x, y, _ = thing.box.center
            zones = sorted(scene.zones, key=lambda zone: math.dist(zone.center, (x, y)))
            near = "".join(f" near the {zone.name}," for zone in zones[:1])
            notes.append(f" [{thing.name}:{near} at x = {x:.2f}, y = {y:.2f}]")
    return str(reading) + "".join(notes)
