"""Long tasks that were never practised, with a library and without.

python -m benchmarks.long_tasks [LIBRARY] [--episodes 2]

It runs the product's loop in one process, through camera and physics, with no thinking ahead.
Times are CPU time.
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

SHORTER = {
    "put all the blocks in the tray and the cups in different corners":
        "all blocks is in tray; all cups is at different corners",
    "put the cups in the tray, then stack all the blocks":
        "all cups is in tray; all blocks is stacked",
    "line up the blocks and put the cups in the tray":
        "all blocks is in a line; all cups is in tray",
    "put two blocks in the bowl and the rest of the blocks in the tray":
        "two blocks is in bowl; all blocks (rest) is in tray",
}  # fmt: skip
LONGER = {
    "every block goes in the tray, and the cups should stand in a row":
        "all blocks is in tray; all cups is in a line",
    "stack the blocks, and get the cups into the tray":
        "all blocks is stacked; all cups is in tray",
    "move each cup to a corner of its own, then gather the blocks in the tray":
        "all cups is at different corners; all blocks is in tray",
    "put the blocks in the tray, and afterwards set the cups beside it":
        "all blocks is in tray; all cups is next to tray",
}  # fmt: skip
GROUPS = {"two cups, five blocks": (SHORTER, 1, 2, 5), "three cups, six blocks": (LONGER, 0, 3, 6)}


class Timed:
    def __init__(self, inner, totals, name):
        self.inner, self.totals, self.name = inner, totals, name

    def __getattr__(self, method):
        def call(*arguments):
            began_s = time.process_time()
            try:
                answer = getattr(self.inner, method)(*arguments)
                return list(answer) if method == "recall" else answer
            finally:
                self.totals.update({f"{self.name} s": time.process_time() - began_s, method: 1})

        return call


def table_for(words, goal, bowls, cups, blocks, robot, index):
    dealer = Dealer(robot.profile, "long", words, index)
    corners = [at for zone, at in dealer.zones.items() if zone.endswith("corner")]
    pieces = dealer.pieces("tray", *["bowl"] * bowls, *["cup"] * cups, *["block"] * blocks)
    table = dealer.scatter(pieces, corners * ("corner" in goal))
    return replace(parse_layout(table.content(), words), zones=robot.profile.named_zones())


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("library", nargs="?", type=Path, default=Path("examples/skills"))
    parser.add_argument("--episodes", type=int, default=2)
    options, (robot, api) = parser.parse_args(), trial.bench("ur5e")
    value = load_value("shipped", RuleValue(robot, api.skills))
    (library := Recall(options.library, api.skills, print)).warm_up()
    for (group, (tasks, *counts)), recall in itertools.product(GROUPS.items(), (None, library)):
        # Loaded anew, since it remembers how it read each instruction.
        language, totals = load_language(LanguageParameters(), api.skills), Counter()
        decider = Decider(Timed(language, totals, "model"), value, api.skills, 0.3, 3)
        for index, (words, goal) in itertools.product(range(options.episodes), tasks.items()):
            layout = table_for(words, goal, *counts, robot, index)
            world = Physical(robot, layout, api.skills, index, 0.0)
            case = Case(layout, (), Aim(words, goal, ()).wishes(world.truth(), ()))
            timed = recall and Timed(recall, totals, "recall")
            result = Task(world, world, decider, Silent(), 25, library=timed).run(words)
            left = unmet(case.goal(end := world.truth()), end)
            if failed := result.outcome != "succeeded" or bool(left):
                print(f"    {words}: {result.outcome}: {result.reason:.150}")
            totals.update({
                "tasks": 1, "failed tasks": failed, "moves": len(result.steps),
                "failed moves": sum(not attempt.ok for attempt in result.steps),
                "moves by skills": sum(bool(attempt.part_of) for attempt in result.steps),
            })  # fmt: skip
        figures = {key: round(total, 1) for key, total in totals.items()}
        print(f"{group}, {'with' if recall else 'without'} the library: {figures}", flush=True)


if __name__ == "__main__":
    main()
