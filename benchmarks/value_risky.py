"""Failed steps in tasks where several blocks would do, and some are hard to hold.

python -m benchmarks.value_risky [--episodes 30]

It runs the product's loop in one process, with the default models, through camera and physics.
"""

import argparse
from collections import Counter
from dataclasses import replace

import numpy as np

from benchmarks.scripted import Silent
from saycan_ros.evaluation import workshop
from saycan_ros.evaluation.scenes import cup_task
from saycan_ros.evaluation.systems import Parts, closed_loop
from saycan_ros.evaluation.worlds import Physical
from saycan_ros.motion.robot import simulated_robot
from saycan_ros.settings.parameters import LanguageParameters
from saycan_ros.settings.profile import load_profile
from saycan_ros.sim.scene_file import parse_layout
from saycan_ros.skills import load_skills
from saycan_ros.value import load_value
from saycan_ros.value.rules import RuleValue

ROBOTS, BLOCKS, PROGRESS_WEIGHT = ("ur5e", "fr3"), 4, 0.3
TASKS = {"put a block in the tray": 1, "put two blocks in the tray": 2}


def table(profile, random):
    """A tray and four blocks, each made as in training. At least one is of oily steel, and at
    least two are not of steel."""
    while len(objects := cup_task(profile, int(random.integers(2**31))).content["objects"]) != 5:
        pass
    while True:
        made = [workshop.finish(random) for _ in range(BLOCKS)]
        steel = [finish for finish in made if finish["material"] == "steel"]
        if len(steel) <= BLOCKS - 2 and any(finish["oil"] for finish in steel):
            blocks = [o | f | {"shape": "block"} for o, f in zip(objects[1:], made, strict=True)]
            return parse_layout({"objects": [objects[0], *blocks]}, "a risky table")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--episodes", type=int, default=30)
    options, skills, totals = parser.parse_args(), load_skills(), {}
    robots = [simulated_robot(load_profile(name).simulated()) for name in ROBOTS]
    parts = Parts(LanguageParameters(), skills, None)
    for index in range(options.episodes):
        robot, random = robots[index // 2 % len(robots)], np.random.default_rng([7, index])
        instruction, count = list(TASKS.items())[index % len(TASKS)]
        layout = table(robot.profile, random)
        setup = workshop.furnished(layout, robot.profile, random, False, robot.home)
        rules = replace(parts.decider(parts.language), value=RuleValue(robot, skills))
        learned = replace(rules, value=load_value("shipped", rules.value))
        deciders = {
            "hard checks alone": rules,
            "learned": learned,
            "learned, with progress": replace(learned, progress_weight=PROGRESS_WEIGHT),
        }
        for name, decider in deciders.items():
            world = Physical(robot, setup.layout, skills, index, 0.0, setup.optics)
            result = closed_loop(decider)(instruction, world, Silent())
            totals.setdefault(name, Counter()).update(
                done=sum(bool(thing.inside) for thing in world.truth().things) == count,
                steps=len(result.steps),
                failed=sum(not attempt.ok for attempt in result.steps),
            )
    for name, total in totals.items():
        print(
            f"{name}: {total['failed']} of {total['steps']} steps failed; "
            f"{total['done']} of {options.episodes} tasks done"
        )


if __name__ == "__main__":
    main()
