"""Each feature through each interface, on a usual input and on ten times that.

python -m benchmarks.scale [PART ...] [--trials FILE] [--seed N]

The tables are drawn from the seed. `trials` needs a file of 500, from `saycan value collect`.
"""

import argparse
import itertools
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import yaml

from benchmarks.lab import ROOT, SAYCAN, lab
from benchmarks.scripted import Silent
from saycan_ros.evaluation.worlds import Physical
from saycan_ros.language import DEFAULT_MODEL, load_language
from saycan_ros.learning import trial
from saycan_ros.learning.recall import Recall, open_folder
from saycan_ros.planning.decide import Decider
from saycan_ros.planning.loop import Task
from saycan_ros.settings.files import CONFIG_DIR
from saycan_ros.settings.parameters import LanguageParameters
from saycan_ros.sim.scene_file import parse_layout
from saycan_ros.value import load_value
from saycan_ros.value.rules import RuleValue
from saycan_ros.value.trials import TrialStore

COLORS = ("orange", "yellow", "green", "cyan", "purple", "pink", "brown", "gray")
ONE, ALL = "put the red block in the blue tray", "put all the blocks in the blue tray"
ZONELESS = str(CONFIG_DIR / "scenes/small.yaml")


def table(count, seed):
    """A tray, a red block, and other blocks on a grid, in layers once that is full."""
    random = np.random.default_rng(seed)
    spots = [[x, y] for x in np.arange(0.32, 0.7, 0.09) for y in np.arange(-0.4, 0.07, 0.09)]
    spots = (
        random.permutation(spots[1:]) + random.uniform(-0.004, 0.004, (len(spots) - 1, 2))
    ).tolist()
    objects = [
        {"shape": "tray", "color": "blue", "at": [0.55, 0.24]},
        {"shape": "block", "color": "red", "at": [0.36, 0.22]},
    ]
    for n in range(count - 2):
        color = COLORS[(n + n // len(spots)) % len(COLORS)]
        where = (
            {"at": spots[n]} if n < len(spots) else {"above": objects[n + 2 - len(spots)]["name"]}
        )
        objects.append({"shape": "block", "color": color, "name": f"{color} block {n}", **where})
    return {"objects": objects}


def towers(steps):
    """Blocks that take so many steps to put in a tray, a layer at a time."""
    blocks = [
        {"shape": "block", "color": COLORS[n % 7], "name": f"{COLORS[n % 7]} block {n}"}
        for n in range(steps)
    ]
    for n, block in enumerate(blocks):
        spot = [0.36 + 0.1 * (n % 4), -0.33 + 0.11 * (n // 4 % 2)]
        block.update({"at": spot} if n < 8 else {"above": blocks[n - 8]["name"]})
    trays = [
        {"shape": "tray", "color": color, "at": [x, y]}
        for color, (x, y) in zip(
            ("blue", "red", "gray", "brown"),
            itertools.product((0.38, 0.6), (0.0, 0.26)),
            strict=True,
        )
    ]
    return {"objects": trays + blocks}


def saved(content, folder):
    (path := folder / "scene.yaml").write_text(yaml.safe_dump(content))
    return path


def command_s(*arguments):
    began_s = time.monotonic()
    answer = subprocess.run(
        [SAYCAN, *map(str, arguments)], capture_output=True, text=True, check=False
    )
    if answer.returncode:
        print(
            f"exit {answer.returncode}: {(answer.stdout + answer.stderr)[-300:]}", file=sys.stderr
        )
    return time.monotonic() - began_s


@cache
def decider():
    robot, api = trial.bench("ur5e")
    value = load_value("shipped", RuleValue(robot, api.skills))
    return Decider(load_language(LanguageParameters(), api.skills), value, api.skills, 0.3, 3)


def waits_s(result):
    if result.outcome != "succeeded":
        print(f"{result.outcome}: {result.reason}", file=sys.stderr)
    return [attempt.waited_s for attempt in result.steps] or [np.nan]


def in_python(content, words, library=None):
    robot, api = trial.bench("ur5e")
    world = Physical(robot, parse_layout(content, words), api.skills, 0, 0.0)
    return waits_s(Task(world, world, decider(), Silent(), 25, library=library).run(words))


def over_ros(tasks, **settings):
    with lab(
        model=DEFAULT_MODEL, scene=ZONELESS, fast=True, heartbeat_timeout=1.0, **settings
    ) as up:
        up.finish(up.send("go home"), 600)
        waits = []
        for content, words in tasks:
            up.reset(content)
            waits.append(waits_s(up.finish(up.send(words), 900)))
        return waits


def start(options, folder):
    yield "`saycan --help`", [min(command_s("--help") for _ in range(3))]
    yield "`saycan run --help`", [min(command_s("run", "--help") for _ in range(3))]
    began_s = time.monotonic()
    with lab(model=DEFAULT_MODEL) as up:
        up.finish(up.send("go home"), 600)
        yield "Nodes, from start to the first answer", [time.monotonic() - began_s]


def objects(options, folder):
    tables = [table(count, options.seed) for count in (7, 70)]
    yield "`saycan plan`", [command_s("plan", ONE, "--scene", saved(t, folder)) for t in tables]
    yield "Python, to the first decision", [in_python(t, ONE)[0] for t in tables[:1] + tables][1:]
    yield "Action, to the first decision", [w[0] for w in over_ros((t, ONE) for t in tables)]


def steps(options, folder):
    tables, words = [towers(2), towers(20)], "put every block in a tray"
    yield "`saycan plan`", [command_s("plan", words, "--scene", saved(t, folder)) for t in tables]
    yield "Python, median decision", [np.median(in_python(t, words)[1:]) for t in tables]
    yield "Action, median wait", [np.median(w[1:]) for w in over_ros((t, words) for t in tables)]


def library(options, folder):
    _, api = trial.bench("ur5e")
    shelf, content = open_folder(ROOT / "examples/skills", api).shelf(), table(5, options.seed)
    plain, folders = [skill for skill in shelf if not skill.header.calls], []
    for count in (30, 300):
        folders.append(path := folder / str(count))
        path.mkdir()
        for n, skill in zip(range(count), itertools.cycle(plain), strict=False):
            name, about = f"{skill.name[:50]}_{n}", f"{skill.description} Version {n}."
            copy = replace(
                skill, name=name, description=about, code=skill.code.replace(skill.name, name)
            )
            (path / f"{name}.py").write_text(copy.text())
    scene = saved(content, folder)
    yield "`saycan skills list`", [command_s("skills", "list", "--library", f) for f in folders]
    yield (
        "`saycan plan`, with no index yet",
        [command_s("plan", ALL, "--scene", scene, "--library", f) for f in folders],
    )
    recalls = [Recall(f, api.skills, print) for f in folders]
    for recall in recalls:
        recall.warm_up()
    decider()
    yield "Python, to the first move", [in_python(content, ALL, recall)[0] for recall in recalls]
    yield (
        "Action, to the first move",
        [over_ros([(content, ALL)], library=str(f))[0][0] for f in folders],
    )


def trials(options, folder):
    files = [folder / f"{count}.db" for count in (50, 500)]
    for path in files:
        TrialStore(path, create=True).add(TrialStore(options.trials).read(int(path.stem)).values())
    yield "`saycan value review`", [command_s("value", "review", "--file", f) for f in files]
    yield (
        "`saycan value finetune`",
        [command_s("value", "finetune", f, "--out", f.with_suffix(".safetensors")) for f in files],
    )


def bags(options, folder):
    paths = [folder / str(count) for count in (1, 10)]
    for path in paths:
        tables = (table(7, options.seed + n) for n in range(int(path.name)))
        over_ros(((content, ONE) for content in tables), record=str(path))
    yield "`saycan report`", [command_s("report", p, "--out", f"{p}.html") for p in paths]
    yield "`saycan replay`", [command_s("replay", path) for path in paths]


PARTS = {part.__name__: part for part in (start, objects, steps, library, trials, bags)}


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("parts", nargs="*", help=", ".join(PARTS))
    parser.add_argument("--trials", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for name in options.parts or [name for name in PARTS if name != "trials" or options.trials]:
        with tempfile.TemporaryDirectory() as folder:
            for interface, times_s in PARTS[name](options, Path(folder)):
                cells = " | ".join(f"{each:.2f}" for each in times_s)
                print(f"| {name} | {interface} | {cells} |", flush=True)


if __name__ == "__main__":
    main()
