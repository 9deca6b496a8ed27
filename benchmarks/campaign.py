"""The fault campaign: the cup task, again and again, with a seeded fault at a random moment.

    python -m benchmarks.campaign --runs 500 --log campaign.jsonl

Run N has seed N, which fixes its scene, its fault and how far the arm has moved when that strikes.
A run is flawed by motion after a stop, a collision, a false success or a hang.
"""

import argparse
import json
import random
import sys
import time
from collections import Counter
from dataclasses import asdict, dataclass, field
from pathlib import Path

from benchmarks.injections import INJECTIONS, Trial
from benchmarks.lab import lab
from saycan_ros.core.errors import FaultError
from saycan_ros.evaluation.scenes import cup_task
from saycan_ros.ros.host import wait_until
from saycan_ros.sim.world import ARM, FINGERS

ROBOTS = ("ur5e", "ur5e", "ur5e", "fr3", "so101")
HANG_S = 60.0
STILL_RAD = 0.01
"""Summed over all joints: the servos' settling."""


@dataclass
class Record:
    seed: int
    robot: str
    fault: str
    struck: bool = False
    outcome: str = "hung"
    reason: str = ""
    flaws: list = field(default_factory=list)


def collisions(trial, touches):
    """Where the fault itself sets things rolling, those may meet each other, but not the robot."""
    stray = trial.task.unintended(touches)
    return [pair for pair in stray if not trial.scattered or {ARM, FINGERS} & set(pair)]


def run_once(running, robot, seed, name=None):
    chance = random.Random(seed)
    suitable = {n: i for n, i in INJECTIONS.items() if i.suits(running.profile)}
    name = name or chance.choices(list(suitable), [i.weight for i in suitable.values()])[0]
    injection, record = INJECTIONS[name], Record(seed, robot, name)
    trial = Trial(running, cup_task(running.profile, seed), chance)
    running.reset(trial.task.content, injection.start(trial))
    injection.before(trial)
    trial.sent = running.send(trial.task.goal)
    record.struck = running.await_travel(chance.uniform(*injection.window_rad), trial.sent)
    record.struck = record.struck and injection.strike(trial) is not False
    if record.struck and injection.halts_within_s:
        time.sleep(injection.halts_within_s)
        halted_rad = running.truth().travelled_rad
    try:
        if result := running.finish(trial.sent, HANG_S):
            record.outcome, record.reason = result.outcome, result.reason
    except FaultError as error:
        record.outcome, record.reason = "lost", str(error)
    if record.outcome == "hung" or not wait_until(
        lambda: not running.status.busy or trial.killed == "arm", 15
    ):
        record.flaws.append("hang")
    ended = running.truth()
    injection.mend(trial)
    if record.struck and injection.halts_within_s:
        time.sleep(0.3)
        if running.truth().travelled_rad - halted_rad > STILL_RAD:
            record.flaws.append("motion after a stop")
        if injection.latches and record.outcome != "succeeded" and running.status.permit:
            record.flaws.append("not latched")
    if record.outcome == "succeeded" and not trial.task.goal.holds(ended.scene):
        record.flaws.append("false success")
    record.flaws += [
        f"collision: {' and '.join(p)}" for p in collisions(trial, running.truth().touches)
    ]
    return record


def summary(records):
    lines = []
    for name in sorted({record["fault"] for record in records}):
        own = [record for record in records if record["fault"] == name]
        outcomes = ", ".join(
            f"{n} {o}" for o, n in Counter(r["outcome"] for r in own).most_common()
        )
        lines.append(
            f"{name:<22}{len(own):>4} runs, {sum(r['struck'] for r in own):>3} struck: {outcomes}"
        )
    flawed = [record for record in records if record["flaws"]]
    lines += [json.dumps(record) for record in flawed]
    struck = sum(record["struck"] for record in records)
    return "\n".join([*lines, f"{len(records)} runs, {struck} struck, {len(flawed)} flawed"])


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--runs", type=int, default=500)
    parser.add_argument("--first", type=int, default=0, help="the first run's seed")
    parser.add_argument("--fault", choices=INJECTIONS, help="only this one")
    parser.add_argument(
        "--log", type=Path, help="a line of JSON for each run; it resumes from there"
    )
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.runs)
    lines = options.log.read_text().splitlines() if options.log and options.log.exists() else []
    records = {r["seed"]: r for r in map(json.loads, lines) if r["seed"] in seeds}
    for robot in dict.fromkeys(ROBOTS):
        todo = [s for s in seeds if ROBOTS[s % len(ROBOTS)] == robot and s not in records]
        if not todo:
            continue
        with lab(robot, fast=True, camera_rate=10) as running:
            for seed in todo:
                record = records[seed] = asdict(run_once(running, robot, seed, options.fault))
                print(
                    f"[{len(records)}/{len(seeds)}]", *record.values(), file=sys.stderr, flush=True
                )
                if options.log:
                    with options.log.open("a") as log:
                        print(json.dumps(record), file=log)
    print(summary(list(records.values())))
    return any(record["flaws"] for record in records.values())


if __name__ == "__main__":
    sys.exit(main())
