"""Examples of next steps, from the skills' declarations, so that a lab's own skills get some."""

import random
from collections.abc import Sequence
from dataclasses import replace

from saycan_ros.core.decision import Attempt, CanScore, Routine, Situation
from saycan_ros.core.errors import RefusedError
from saycan_ros.core.goal import BY, Relation, assume, unmet
from saycan_ros.core.scene import CLOSED, OPEN, Scene, Thing, Zone
from saycan_ros.core.skill import DONE, Skills, Step
from saycan_ros.language.say_prompt import SayPrompt, answer_for
from saycan_ros.language.training.lexicon import Lexicon, bare
from saycan_ros.planning.relevance import Relevance

ZONES = ("top left corner", "bottom right corner", "left side", "top side", "middle")
FAILURES = ("it slipped out of the gripper", "the grasp closed on nothing", "it is not there")


def draw(
    skills: Skills, lexicon: Lexicon, rng: random.Random, learned: Sequence[str] = ()
) -> tuple[str, str]:
    """A prompt, and the step that should follow it. `learned` words some learned skills."""
    tuned, scene = [skill.name for skill in skills], _scene(lexicon, rng)
    if rng.random() < 0.2:
        model = rng.choice([skill for skill in skills if skill.offered and len(skill.params) == 2])
        verb, link = rng.choice(lexicon.lists["verbs"]), rng.choice(("to", "over to", "towards"))
        first, second = (param.name for param in model.params)
        words = f"{verb} the {{{first}}} {link} the {{{second}}}"
        skills = Skills([*skills, replace(model, name=verb, words=words)])
    spot = (rng.choice((0.0, 0.0, 0.08, -0.1)), rng.choice((0.12, -0.06, -0.11)))
    wanted = (Relation(BY, (scene.things[0].name, scene.things[-2].name), spot),)
    options = skills.options(scene, wanted)
    offered = list(dict.fromkeys(step.skill for step in options))
    name = rng.choices(
        offered, [1 + 30 * (n not in tuned) + 3 * n.startswith("put") for n in offered]
    )[0]
    asked = rng.choice([step for step in options if step.skill == name])
    goal, history = skills.effects(asked), []
    for _ in range(rng.choice((0, 0, 0, 0, 0, 0, 1, 1))):
        if (step := _next(Situation("", goal, scene), skills, asked)) not in (None, DONE):
            ok = rng.random() < 0.75
            history.append(Attempt(step, 1.0, 1.0, ok, "" if ok else rng.choice(FAILURES)))
            for effect in skills.effects(step) if ok else ():
                scene = assume(scene, effect)
    instruction = asked.text if name not in tuned or rng.random() < 0.3 else _loosely(asked, rng)
    situation = Situation(instruction, goal, scene, tuple(history))
    if (step := _next(situation, skills, asked)) is None:
        return draw(Skills(skill for skill in skills if skill.name in tuned), lexicon, rng)
    if learned and step != DONE:
        routines = tuple(Routine(Step("", text=words), (step,)) for words in learned)
        situation, step = replace(situation, routines=routines), routines[0].step
    return SayPrompt(skills, tuned)(situation), answer_for(step)


def _loosely(step: Step, rng: random.Random) -> str:
    vague = ("stack them all", "tidy up", "sort these out", "move the nearest one", "do the rest")
    return rng.choice((*vague, " to ".join(arg.split()[-1] for arg in step.args) or "finish"))


def _scene(lexicon: Lexicon, rng: random.Random) -> Scene:
    colors = iter(rng.sample(list(lexicon.colors), 4))

    def thing(shape: str, slot: str) -> Thing:
        color, noun = next(colors), bare(lexicon.draw(slot, rng))
        return Thing(f"{color} {noun}" if rng.random() < 0.6 else noun, shape, color)

    item, other, third = (thing("block", "noun") for _ in range(3))
    drawer = Thing("drawer", "drawer", state=rng.choice((OPEN, CLOSED)))
    holder = thing("bowl", "holder")
    if len({t.name for t in (item, other, third, holder, drawer)}) < 5:
        return _scene(lexicon, rng)
    held, chance = "", rng.random()
    if chance < 0.3:
        other = replace(other, on=item.name)
    elif chance < 0.55:
        item = replace(item, on=drawer.name, inside=drawer.name, visible=drawer.state == OPEN)
    elif chance < 0.65:
        item, held = replace(item, on=""), item.name
    zone = Zone(rng.choice((*ZONES, bare(lexicon.draw("place", rng)))), (0.0, 0.0))
    return Scene((item, other, third, holder, drawer), (zone,), held=held, parked=chance < 0.98)


def _next(situation: Situation, skills: Skills, asked: Step) -> Step | None:
    scene = situation.scene
    can = {
        step: CanScore(float(not unmet(skills.needs(step), scene)))
        for step in skills.options(scene, situation.goal)
    }
    try:
        useful = Relevance(situation, skills, can, 0.5).useful()
    except RefusedError:
        return None
    return asked if asked in useful else next((step for step in can if step in useful), DONE)
