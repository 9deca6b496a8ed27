"""Records tasks through the nodes with the default models, and replays the bags.

python -m benchmarks.replaying [--tasks 50] [--keep DIR]

A fifth use sampled candidates. In every sixth the blocks are secretly slippery, so steps fail.
"""

import argparse
import json
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path

from benchmarks.lab import SAYCAN, lab
from benchmarks.scripted import Silent
from saycan_ros.evaluation.suites import SUITES
from saycan_ros.language import DEFAULT_MODEL
from saycan_ros.settings.files import CONFIG_DIR
from saycan_ros.settings.profile import load_profile


def episodes():
    profile = load_profile("ur5e")
    drawn = [
        episode
        for suite, count in (("ambiguous", 3), ("spatial", 3), ("tabletop", 1))
        for episode in SUITES[suite](profile, "tuning", count)
    ]
    return sorted(drawn, key=lambda episode: episode.id.rpartition("/")[2])


def record(bag, tasks, candidates, tally):
    settings = {"record": str(bag), "candidates": candidates, "max_tries": 2}
    zoneless = str(CONFIG_DIR / "scenes/small.yaml")
    with lab(
        model=DEFAULT_MODEL, scene=zoneless, fast=True, heartbeat_timeout=1.0, **settings
    ) as up:
        for index, episode in enumerate(tasks):
            up.reset(episode.content)
            for thing in up.truth().scene.things if index % 6 == 5 else ():
                if thing.shape == "block":
                    up.disturb("friction", 0.002, name=thing.name)
            user = Silent(answer=0)
            result = up.client.follow(up.send(episode.instruction, can_answer=True), user)
            tally.update([result.outcome, candidates])
            tally["questions"] += len(user.questions)
            tally["failed steps"] += sum(not attempt.ok for attempt in result.steps)
        time.sleep(1.0)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--tasks", type=int, default=50)
    parser.add_argument("--keep", type=Path, help="a folder for the bags")
    options, tally = parser.parse_args(), Counter()
    tasks, cut = episodes()[: options.tasks], options.tasks // 5
    with tempfile.TemporaryDirectory() as folder:
        for candidates, share in (("sampled", tasks[:cut]), ("scored", tasks[cut:])):
            record(bag := Path(options.keep or folder, candidates), share, candidates, tally)
            answer = subprocess.run(
                [SAYCAN, "replay", bag, "--json"], stdout=subprocess.PIPE, check=False
            )
            for kind, rows in json.loads(answer.stdout).items():
                tally.update(f"{kind}: {row['verdict']}" for row in rows)
    print(dict(tally))


if __name__ == "__main__":
    main()
