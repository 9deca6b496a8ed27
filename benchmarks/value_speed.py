"""The time that Can takes, by the number of options.

python -m benchmarks.value_speed
"""

import time
from dataclasses import replace
from statistics import median

import numpy as np

from saycan_ros.evaluation import workshop
from saycan_ros.evaluation.worlds import Physical
from saycan_ros.motion.robot import simulated_robot
from saycan_ros.settings.profile import load_profile
from saycan_ros.skills import load_skills
from saycan_ros.value.card import SHIPPED
from saycan_ros.value.learned import Chances
from saycan_ros.value.model import ValueModel
from saycan_ros.value.rules import RuleValue

SIZES, SCENES = (50, 500, 5000), 7


def milliseconds(call, *arguments):
    began_s = time.perf_counter()
    call(*arguments)
    return 1000 * (time.perf_counter() - began_s)


def main():
    robot, skills = simulated_robot(load_profile("ur5e").simulated()), load_skills()
    model, times, seed = ValueModel.load(SHIPPED), {}, 0
    while len(times.get("encoding the frame", ())) < SCENES:
        setup = workshop.draw(robot, np.random.default_rng([3, seed := seed + 1]))
        if len(setup.layout.items) < 9:
            continue
        scene = Physical(robot, setup.layout, skills, seed, 0.0, setup.optics).look()
        options, chances = skills.options(scene), Chances(model)
        steps = [replace(step, text=f"{step.text} {n}") for n in range(99) for step in options]
        first_ms = milliseconds(chances.of, scene, options)
        row = {"encoding the frame": first_ms - milliseconds(chances.of, scene, options)}
        row |= {f"{n} options": milliseconds(chances.of, scene, steps[:n]) for n in SIZES}
        row["the hard checks"] = milliseconds(RuleValue(robot, skills).can, scene, options)
        for name, time_ms in row.items():
            times.setdefault(name, []).append(time_ms)
    for name, each in times.items():
        print(f"{name}: median {median(each):.0f} ms, worst {max(each):.0f} ms")


if __name__ == "__main__":
    main()
