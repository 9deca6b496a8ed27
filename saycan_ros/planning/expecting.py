"""What a step should lead to by its declared effects, so that the next can be decided ahead."""

import math
from dataclasses import replace
from functools import reduce

from saycan_ros.core.decision import Attempt, Situation
from saycan_ros.core.goal import assume, relation, unmet
from saycan_ros.core.scene import Scene
from saycan_ros.core.skill import Skills, Step

UNMOVED_M = 0.015


def scene_after(step: Step, scene: Scene, skills: Skills) -> Scene:
    return reduce(assume, (*skills.effects(step), relation("parked")), scene)


def situation_after(step: Step, now: Situation, skills: Skills) -> Situation:
    history, routine = (*now.history, Attempt(step, 1.0, 1.0, ok=True)), now.following
    rest = replace(routine, moves=routine.moves[1:]) if routine and routine.moves[1:] else None
    scene = scene_after(step, now.scene, skills)
    return replace(now, scene=scene, history=history, routines=(), following=rest)


def as_expected(real: Situation, expected: Situation) -> bool:
    """Only the thing that was placed, which has no outline in `expected`, may rest elsewhere."""

    def outline(situation: Situation) -> object:
        scene = situation.scene
        things = {(t.name, t.visible, t.inside, t.state) for t in scene.things}
        tried = [(attempt.step, attempt.ok) for attempt in situation.history]
        learned = situation.routines, situation.following and situation.following.moves[0]
        return things, scene.held, tried, learned, situation.goal, unmet(situation.wanted, scene)

    return outline(real) == outline(expected) and all(
        (now := real.scene.thing(then.name)).box
        and now.on == then.on
        and math.dist(now.box.center, then.box.center) < UNMOVED_M
        for then in expected.scene.things
        if then.box
    )
