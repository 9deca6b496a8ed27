"""A situation as a prompt. What changes least comes first, so that the cache lasts across steps."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

import yaml

from saycan_ros.core.decision import Situation
from saycan_ros.core.goal import BY, PLACEMENTS, Goal, Relation, unmet
from saycan_ros.core.scene import OPEN, Scene, Thing
from saycan_ros.core.skill import DONE, Skills, Step
from saycan_ros.language import prompts

REASON_CHARS = 80


class SayPrompt:
    """`tuned` names the skills that the model was trained on. Others are described to it."""

    def __init__(self, skills: Skills, tuned: Collection[str] = ()) -> None:
        new = [skill for skill in skills if skill.offered and skill.name not in tuned]
        wordings = (skill.words.replace("{", "").replace("}", "") for skill in new)
        self.prefix = (prompts.START if tuned else "") + _lines(Skills="; ".join(wordings))
        if not tuned:
            source = yaml.safe_load(prompts.read("say.yaml"))
            known = {DONE.skill, *(skill.name for skill in skills)}
            episodes = [
                _episode(episode, skills)
                for episode in source["episodes"]
                if all(turn["step"][0] in known for turn in episode["turns"])
            ]
            self.prefix = "\n".join([source["introduction"], self.prefix, *episodes, ""])

    def __call__(self, situation: Situation) -> str:
        text = self.prefix + _lines(Task=situation.instruction)
        for attempt in situation.history[-1:]:
            failed = "" if attempt.ok else attempt.reason[:REASON_CHARS] or "it did not work"
            text += _lines(Step=attempt.step.text, Failed=failed)
        text += _lines(Learned="; ".join(routine.step.text for routine in situation.routines))
        for aim in next_aim(situation.goal, situation.scene):
            obstacles = list(dict.fromkeys(_obstacles(aim, situation.scene)))
            return text + _question(aim.in_words(), obstacles)
        return text + _question("" if situation.scene.parked else "the arm is at home", ())


def answer_for(step: Step) -> str:
    return f" {prompts.one_line(step.text)}\n"


def _lines(**fields: str) -> str:
    return "".join(f"{key}: {prompts.one_line(text)}\n" for key, text in fields.items() if text)


def _question(aim: str, obstacles: Sequence[str]) -> str:
    but = f", but {' and '.join(obstacles)}" if obstacles else ""
    return prompts.one_line(f"Aim: {aim or 'none'}{but}. Step:")


def _episode(episode: Mapping[str, Any], skills: Skills) -> str:
    text = _lines(Task=episode["task"])
    for turn in episode["turns"]:
        name, *args = turn["step"]
        step = DONE if name == DONE.skill else skills[name].step(*args)
        question = _question(turn.get("aim", ""), turn.get("obstacles", ()))
        text += question + answer_for(step) + _lines(Failed=turn.get("failed", ""))
    return text


def next_aim(goal: Goal, scene: Scene) -> Goal:
    """The first unmet relation, if any, in the user's order; but a stack from its foot upwards,
    and last whatever would be undone by moving things."""
    left = unmet(goal, scene)
    supports = {r.args[0]: r.args[1] for r in left if r.predicate in PLACEMENTS}

    def rank(wanted: Relation) -> tuple[int, bool]:
        if wanted.predicate not in PLACEMENTS:
            return {"open": 0, "closed": 2, "holding": 3}.get(wanted.predicate, 4), False
        return 1, wanted.args[1] in supports

    return tuple(sorted(left, key=rank)[:1]) if scene.parked else ()


def _obstacles(wanted: Relation, scene: Scene) -> Iterator[str]:
    """The facts of the scene that stand between it and one relation."""
    if scene.held:
        yield f"I hold the {scene.held}"
        if scene.held not in wanted.args[:1]:
            return
    if wanted.predicate not in (*PLACEMENTS, "holding"):
        return
    shut = [thing for thing in scene.things if thing.state not in ("", OPEN)]
    for position, name in enumerate(wanted.args[: 1 if wanted.predicate == BY else 2]):
        thing = scene.find(name)
        if thing is None:
            continue
        receives = position == 1 and wanted.predicate == "in"
        cover = thing if receives or thing.state else _topmost(thing, scene)
        if cover is not thing:
            yield f"the {cover.name} is on the {cover.on}"
        elif not thing.visible and name != scene.held:
            around = [drawer for drawer in shut if drawer.name == thing.inside] or shut
            yield from (f"the {drawer.name} is {drawer.state}" for drawer in around)
        elif receives and thing in shut:
            yield f"the {name} is {thing.state}"


def _topmost(thing: Thing, scene: Scene) -> Thing:
    for _ in scene.things:  # No stack is taller, and a misperceived cycle must not hang.
        thing = next(iter(scene.resting_on(thing.name)), thing)
    return thing
