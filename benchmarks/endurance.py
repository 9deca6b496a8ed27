"""Each node's memory over many tasks in a row, through the action, with the default models.

python -m benchmarks.endurance [--tasks 200]

The table is never reset. Each task moves a random block to a random free place, and is recorded.
"""

import argparse
import random
import tempfile
from collections import Counter

import numpy as np

from benchmarks.demo import resident_bytes
from benchmarks.lab import ROOT, lab
from saycan_ros.language import DEFAULT_MODEL
from saycan_ros.settings.files import CONFIG_DIR

BLOCKS = {"red block": [0.4, -0.1], "pink block": [0.6, -0.1], "cyan block": [0.42, 0.1]}
VERBS = ("put", "move", "place", "could you take")


def request(scene, chance):
    block = scene.thing(chance.choice(list(BLOCKS)))
    taken = {zone for thing in scene.things for zone in thing.zones}
    places = [f"to the {z.name}" for z in scene.zones if z.center[1] < 0.1 and z.name not in taken]
    places += ["into the tray"] * 3 * (not block.inside)
    return f"{chance.choice(VERBS)} the {block.name} {chance.choice(places)}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--tasks", type=int, default=200)
    count, chance, outcomes, waits = parser.parse_args().tasks, random.Random(0), Counter(), []
    blocks = [{"shape": "block", "color": name.split()[0], "at": at} for name, at in BLOCKS.items()]
    settings = {
        "scene": str(CONFIG_DIR / "scenes/small.yaml"),
        "library": str(ROOT / "examples/skills"),
    }
    with (
        tempfile.TemporaryDirectory() as folder,
        lab(
            model=DEFAULT_MODEL,
            also=["monitor"],
            fast=True,
            heartbeat_timeout=1.0,
            record=f"{folder}/bag",
            **settings,
        ) as up,
    ):
        up.reset({"objects": [*blocks, {"shape": "tray", "color": "blue", "at": [0.6, 0.2]}]})
        for done in range(1, count + 1):
            result = up.finish(
                up.send(request(up.truth().scene.with_zones(up.profile.named_zones()), chance)), 600
            )
            outcomes[result.outcome] += 1
            waits += [attempt.waited_s for attempt in result.steps[:1]]
            if result.outcome != "succeeded":
                print(f"task {done}: {result.outcome}: {result.reason}", flush=True)
                up.enable()
            if done % max(1, count // 10) == 0:
                sizes = {n: resident_bytes(p.pid) // 10**6 for n, p in up.processes.running.items()}
                print(
                    f"{done} tasks, MB: {sizes}; first decision {np.median(waits):.2f} s",
                    flush=True,
                )
                waits.clear()
    print(dict(outcomes))


if __name__ == "__main__":
    main()
