"""Which step to try next, when the aim is to learn and not to do a task."""

from collections.abc import Iterator

import numpy as np

from saycan_ros.core.goal import BY, Relation, unmet
from saycan_ros.core.ports import Value
from saycan_ros.core.scene import Scene
from saycan_ros.core.skill import Skills, Step

BESIDE_M = (0.06, 0.13)


def allowed_steps(
    scene: Scene, skills: Skills, value: Value, random: np.random.Generator
) -> Iterator[Step]:
    """Steps that pass the cheap hard checks and would change something, however unlikely.

    Their order is random, and each skill is equally likely to come first.
    """
    spots = []
    for thing in scene.things:
        angle, distance_m = random.uniform(0, 2 * np.pi), random.uniform(*BESIDE_M)
        x, y = (distance_m * np.array([np.cos(angle), np.sin(angle)])).round(2).tolist()
        anchor = scene.things[random.integers(len(scene.things))]
        spots.append(Relation(BY, (thing.name, anchor.name), (x, y)))
    options = [
        step
        for step in skills.options(scene, tuple(spots))
        if step.args and unmet(skills.effects(step), scene) and not unmet(skills.needs(step), scene)
    ]
    for skill in random.permutation(sorted({step.skill for step in options})):
        steps = [step for step in options if step.skill == skill]
        for index in random.permutation(len(steps)):
            if value.can(scene, [steps[index]])[0].probability > 0:
                yield steps[index]
