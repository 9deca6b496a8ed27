"""Long tasks that were never practised, with a library and without.

python -m benchmarks.long_tasks [LIBRARY] [--episodes 2]

It runs the product's loop in one process, through camera and physics, with no thinking ahead.
"""

import argparse
import itertools
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

from benchmarks.scripted import Silent
from saycan_ros.core.goal import unmet
from saycan_ros.evaluation.suites.scatter import Dealer
from saycan_ros.evaluation.worlds import Physical
from saycan_ros.language import load_language
from saycan_ros.learning import trial
from saycan_ros.learning.aim import Aim
from saycan_ros.learning.cases import Case
from saycan_ros.learning.recall import Recall
from saycan_ros.planning.decide import Decider
from saycan_ros.planning.loop import Task
from saycan_ros.settings.parameters import LanguageParameters
from saycan_ros.sim.scene_file import parse_layout
from saycan_ros.value import load_value
from saycan_ros.value.rules import RuleValue

SHAPES = ("tray", "bowl", *["cup"] * 2, *["block"] * 5)
TASKS = {
    "put all the blocks in the tray and the cups in different corners":
        "all blocks is in tray; all cups is at different corners",
    "put the cups in the tray, then stack all the blocks":
        "all cups is in tray; all blocks is stacked",
    "line up the blocks and put the cups in the tray":
        "all blocks is in a line; all cups is in tray",
    "put two blocks in the bowl and the rest of the blocks in the tray":
        "two blocks is in bowl; all blocks (rest) is in tray",
}  # fmt: skip


class Timed:
    def __init__(self, inner, totals, name):
        self.inner, self.totals, self.name = inner, totals, name

    def __getattr__(self, method):
        def call(*arguments):
            began_s = time.perf_counter()
            try:
                answer = getattr(self.inner, method)(*arguments)
                return list(answer) if method == "recall" else answer
            finally:
                self.totals.update({f"{self.name} s": time.perf_counter() - began_s, method: 1})

        return call


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("library", nargs="?", type=Path, default=Path("examples/skills"))
    parser.add_argument("--episodes", type=int, default=2)
    options, (robot, api) = parser.parse_args(), trial.bench("ur5e")
    value = load_value("shipped", RuleValue(robot, api.skills))
    (library := Recall(options.library, api.skills, print)).warm_up()
    for name, recall in (("without", None), ("with", library)):
        language, totals = load_language(LanguageParameters(), api.skills), Counter()
        decider = Decider(Timed(language, totals, "model"), value, api.skills, 0.3, 3)
        for index, (words, goal) in itertools.product(range(options.episodes), TASKS.items()):
            dealer = Dealer(robot.profile, "long", words, index)
            corners = [at for zone, at in dealer.zones.items() if zone.endswith("corner")]
            table = dealer.scatter(dealer.pieces(*SHAPES), corners * ("corner" in goal))
            layout = replace(
                parse_layout(table.content(), words), zones=robot.profile.named_zones()
            )
            world = Physical(robot, layout, api.skills, index, 0.0)
            case = Case(layout, (), Aim(words, goal, ()).wishes(world.truth(), ()))
            timed = recall and Timed(recall, totals, "recall")
            result = Task(world, world, decider, Silent(), 25, library=timed).run(words)
            right = result.outcome == "succeeded" and not unmet(
                case.goal(end := world.truth()), end
            )
            totals.update({
                "tasks": 1, "failed tasks": not right, "moves": len(result.steps),
                "failed moves": sum(not attempt.ok for attempt in result.steps),
                "moves by skills": sum(bool(attempt.part_of) for attempt in result.steps),
            })  # fmt: skip
        print(name, {key: round(total, 1) for key, total in totals.items()}, flush=True)


if __name__ == "__main__":
    main()
