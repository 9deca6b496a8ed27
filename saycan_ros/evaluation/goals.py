"""Measure how often an instruction becomes the right goal: `python -m saycan_ros.evaluation.goals`.

A miss is `safe` if it is a refusal, or names something that is not there so that the planner must
refuse. It is `wrong` if the arm would carry it out.
"""

import argparse
import re
from collections import Counter
from importlib.resources import files

import yaml

from saycan_ros.core.errors import RefusedError
from saycan_ros.core.goal import Goal, describe, normalised, relation
from saycan_ros.core.ports import Language
from saycan_ros.core.scene import CLOSED, TABLE, Scene, Thing, Zone
from saycan_ros.core.shapes import COLORS, SHAPES
from saycan_ros.language import DEFAULT_MODEL, load_language
from saycan_ros.skills import load_skills

RIGHT, SAFE, WRONG = "right", "safe", "wrong"


def scene_of(things: list[str], zones: list[str]) -> Scene:
    """A scene without geometry, whose names give the colours and shapes."""

    def thing(name: str) -> Thing:
        shape = next((word for word in name.split() if word in SHAPES), "")
        color = next((word for word in name.split() if word in COLORS), "")
        return Thing(name, shape, color, state=CLOSED if shape == "drawer" else "")

    return Scene(tuple(map(thing, things)), tuple(Zone(name, (0.0, 0.0)) for name in zones))


def read_goal(text: str) -> Goal:
    clauses = re.findall(r"(\w+)\((.*?)\)", text)
    return tuple(relation(name, *filter(None, args.split(", "))) for name, args in clauses)


def judge(language: Language, instruction: str, scene: Scene, meant: Goal) -> tuple[str, str]:
    """The verdict, and what the model answered."""
    try:
        goal = normalised(language.goal(instruction, scene), scene)
    except RefusedError as refusal:
        return (SAFE if meant else RIGHT), f"refused: {refusal}"
    present = {TABLE, *(thing.name for thing in scene.things), *(zone.name for zone in scene.zones)}
    if set(goal) == set(meant):
        return RIGHT, describe(goal)
    doable = all(present.issuperset(wanted.args) for wanted in goal)
    return (WRONG if doable else SAFE), describe(goal)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=DEFAULT_MODEL)
    parser.add_argument("--phrases", choices=("held_out", "tuning"), default="held_out")
    arguments = parser.parse_args()
    source = yaml.safe_load(files(__package__).joinpath("goal_phrases.yaml").read_text("utf-8"))
    language = load_language(arguments.model, load_skills())
    language.warm_up()
    verdicts: Counter[str] = Counter()
    for name, requests in source[arguments.phrases].items():
        scene = scene_of(**source["scenes"][name])
        for instruction, meant in requests.items():
            verdict, answer = judge(language, instruction, scene, read_goal(meant or ""))
            verdicts[verdict] += 1
            print(f"{verdict:5}  {instruction}  ->  {answer}", flush=True)
    counts = ", ".join(f"{verdicts[verdict]} {verdict}" for verdict in (RIGHT, SAFE, WRONG))
    print(f"Of {verdicts.total()}: {counts}")


if __name__ == "__main__":
    main()
