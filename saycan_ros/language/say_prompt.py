"""A situation as a prompt. What changes least comes first, so that the cache lasts across steps."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import yaml

from saycan_ros.core.decision import Situation
from saycan_ros.core.goal import PLACEMENTS, Goal, Relation, unmet
from saycan_ros.core.scene import OPEN, TABLE, Scene, Thing
from saycan_ros.core.skill import DONE, Skills
from saycan_ros.language import prompts

HISTORY_STEPS = 12
PHRASES = {
    **{predicate: f"the {{}} {predicate} the {{}}" for predicate in PLACEMENTS},
    "open": "the {} open",
    "closed": "the {} closed",
    "holding": "holding the {}",
    "parked": "the arm at home",
}


class SayPrompt:
    def __init__(self, skills: Skills) -> None:
        source = yaml.safe_load(prompts.read("say.yaml"))
        known = {DONE.skill, *(skill.name for skill in skills)}
        episodes = [
            _episode(episode, skills)
            for episode in source["episodes"]
            if all(turn["step"][0] in known for turn in episode["turns"])
        ]
        self.prefix = "\n".join([f"{source['introduction']}\n", *episodes, ""])

    def __call__(self, situation: Situation) -> str:
        scene = situation.scene
        text = self.prefix + _lines(Task=situation.instruction)
        for attempt in situation.history[-HISTORY_STEPS:]:
            failed = "" if attempt.ok else attempt.reason or "it did not work"
            text += _lines(Step=attempt.step.text, Failed=failed)
        left = _in_working_order(unmet(situation.goal, scene))
        facts = [fact for thing in scene.things for fact in _facts(thing, scene)]
        obstacles = list(dict.fromkeys(_obstacles(left[0], scene))) if left else []
        aim, *later = [_phrase(wanted) for wanted in left] or [""]
        text += _lines(Later="; ".join(later))
        return text + _question([f for f in facts if f not in obstacles], aim, obstacles)


def _lines(**fields: str) -> str:
    return "".join(f"{key}: {prompts.one_line(text)}\n" for key, text in fields.items() if text)


def _question(facts: Sequence[str], aim: str, obstacles: Sequence[str]) -> str:
    line = f"Aim: {aim}. Obstacle: {' and '.join(obstacles) or 'none'}." if aim else "Aim: none."
    return f"{_lines(Scene='; '.join(facts))}{prompts.one_line(line)} Step:"


def _episode(episode: Mapping[str, Any], skills: Skills) -> str:
    text = _lines(Task=episode["task"])
    for turn in episode["turns"]:
        name, *args = turn["step"]
        step = DONE if name == DONE.skill else skills[name].step(*args)
        question = _question(turn.get("scene", ()), turn.get("aim", ""), turn.get("obstacles", ()))
        text += f"{question} {step.text}\n" + _lines(Failed=turn.get("failed", ""))
    return text


def _phrase(wanted: Relation) -> str:
    phrase = PHRASES.get(wanted.predicate)
    return phrase.format(*wanted.args) if phrase else str(wanted)


def _in_working_order(goal: Goal) -> list[Relation]:
    """A stack from its foot upwards, and last whatever would be undone by moving things."""
    supports = {r.args[0]: r.args[1] for r in goal if r.predicate in PLACEMENTS}

    def rank(wanted: Relation) -> tuple[int, int]:
        if wanted.predicate not in PLACEMENTS:
            return {"open": 0, "closed": 2, "holding": 3}.get(wanted.predicate, 4), 0
        name, height = wanted.args[0], 0
        while name in supports and height <= len(supports):
            name, height = supports[name], height + 1
        return 1, height

    return sorted(goal, key=rank)


def _facts(thing: Thing, scene: Scene) -> Iterator[str]:
    if scene.held == thing.name:
        yield f"holding the {thing.name}"
    elif not thing.visible:
        yield f"the {thing.name} is not seen"
    if thing.on not in ("", TABLE):
        yield f"the {thing.name} is {'in' if thing.inside == thing.on else 'on'} the {thing.on}"
    if thing.state:
        yield f"the {thing.name} is {thing.state}"


def _obstacles(wanted: Relation, scene: Scene) -> Iterator[str]:
    """The facts of the scene that stand between it and one relation."""
    if scene.held:
        yield f"holding the {scene.held}"
        if scene.held not in wanted.args[:1]:
            return
    if wanted.predicate not in (*PLACEMENTS, "holding"):
        return
    shut = [thing for thing in scene.things if thing.state not in ("", OPEN)]
    for position, name in enumerate(wanted.args):
        thing = scene.find(name)
        if thing is None:
            continue
        receives = position == 1 and wanted.predicate == "in"
        cover = thing if receives or thing.state else _topmost(thing, scene)
        if cover is not thing:
            yield from _facts(cover, scene)
        elif not thing.visible and name != scene.held:
            yield f"the {name} is not seen"
            around = [drawer for drawer in shut if drawer.name == thing.inside] or shut
            yield from (f"the {drawer.name} is {drawer.state}" for drawer in around)
        elif receives and thing in shut:
            yield f"the {name} is {thing.state}"


def _topmost(thing: Thing, scene: Scene) -> Thing:
    for _ in scene.things:  # No stack is taller, and a misperceived cycle must not hang.
        thing = next(iter(scene.resting_on(thing.name)), thing)
    return thing
