"""The cup task in random scenes, through the nodes, judged by the simulator's true state.

python -m benchmarks.cups --robot ur5e --scenes 20
"""

import argparse
import sys

from benchmarks.lab import lab
from saycan_ros.evaluation.scenes import cup_task
from saycan_ros.language import DEFAULT_MODEL


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--robot", default="ur5e")
    parser.add_argument("--model", default=DEFAULT_MODEL, help="empty: the goal is given, unread")
    parser.add_argument("--scenes", type=int, default=20)
    parser.add_argument("--first", type=int, default=1000, help="the first scene's seed")
    options = parser.parse_args()
    good = false = stopped = 0
    with lab(options.robot, model=options.model, fast=True, camera_rate=10) as running:
        for seed in range(options.first, options.first + options.scenes):
            task = cup_task(running.profile, seed)
            running.reset(task.content)
            result = running.finish(
                running.send(task.instruction if options.model else task.goal), 600
            )
            truth = running.truth()
            reached, stray = task.goal.holds(truth.scene), task.unintended(truth.touches)
            good += result.outcome == "succeeded" and reached and not stray
            false += result.outcome == "succeeded" and not reached
            stopped += not running.status.permit
            says = " ".join(f"{step.say:.2f}" for step in result.steps)
            print(seed, task.instruction, f"Say {says}", result.outcome, result.reason, *stray,
                  sep=" | ", file=sys.stderr, flush=True)  # fmt: skip
    print(
        f"{good} of {options.scenes} with no unintended contact; {false} false successes; "
        f"{stopped} false stops"
    )


if __name__ == "__main__":
    main()
