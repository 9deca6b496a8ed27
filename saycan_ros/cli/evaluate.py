"""Measure success on a suite of tasks, beside baselines. Run it again to resume."""

import argparse
import hashlib
import json
import platform
import re
from pathlib import Path

from saycan_ros.cli import status
from saycan_ros.cli.flags import add_flags, in_process_language
from saycan_ros.cli.numbers import between
from saycan_ros.cli.terminal import show
from saycan_ros.core.errors import BadInputError

NAME = "eval"
SUITES = ("tabletop", "spatial", "wording", "feasibility", "ambiguous", "kitchen")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("suite", choices=SUITES)
    parser.add_argument(
        "--episodes", type=between(1, 1000), default=10, metavar="N", help="for each task"
    )
    parser.add_argument(
        "--quick", action="store_true", help="declared effects: no camera or physics"
    )
    parser.add_argument(
        "--noise", type=between(0.0, 0.1), default=0.0, metavar="METRES", help="on each placement"
    )
    parser.add_argument("--split", choices=("reporting", "tuning"), default="reporting")
    parser.add_argument("--only", metavar="NAME", help="one task, or one tag such as unseen")
    parser.add_argument(
        "--systems", default="ours", metavar="A,B",
        help="ours (the default), baselines, or names from docs/evaluation.md",
    )  # fmt: skip
    parser.add_argument(
        "--data", type=Path, metavar="TSV", help="SayCan's instructions, for kitchen"
    )
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="default: saycan-eval/SUITE-SETTINGS"
    )
    add_flags(parser, "robot", "model", "adapter", "value", "seed", "set", "json")


def _check(options: argparse.Namespace) -> None:
    if options.noise and (options.quick or options.suite == "kitchen"):
        raise BadInputError("--noise needs physics, which --quick and the kitchen do not have")
    if options.suite == "kitchen" and options.data is None:
        raise BadInputError(
            "the kitchen needs --data with saycan_initial_condition_for_dataset_v0.tsv, "
            "from data/ of github.com/say-can/say-can.github.io"
        )


def main(options: argparse.Namespace) -> int:
    _check(options)
    from tqdm import tqdm

    from saycan_ros.evaluation import kitchen_world, results, systems, trials
    from saycan_ros.language import adapter, check_language
    from saycan_ros.motion.robot import simulated_robot
    from saycan_ros.settings.profile import load_profile
    from saycan_ros.skills import load_skills
    from saycan_ros.value import card, load_value
    from saycan_ros.value.rules import RuleValue

    names = re.sub(r"\bbaselines\b", ",".join(systems.BASELINES), options.systems).split(",")
    for name in (name for name in names if name not in systems.SYSTEMS):
        raise BadInputError(f"there is no system {name!r}; there are: {', '.join(systems.SYSTEMS)}")
    language, robot_name = in_process_language(options), options.robot or "ur5e"
    unseen = options.quick or options.suite == "kitchen"  # No camera, so nothing to learn from.
    value = card.RULES if unseen else options.value or card.AUTO
    if options.suite == "kitchen":
        mode, parts = (
            "text world",
            systems.Parts(language, kitchen_world.SKILLS, kitchen_world.Preconditions()),
        )
        tasks = trials.kitchen_trials(options.data)
    else:
        profile, skills = load_profile(robot_name).simulated(), load_skills()
        robot = simulated_robot(profile)
        mode = "quick mode, on declared effects" if options.quick else "camera and physics"
        parts = systems.Parts(language, skills, load_value(value, RuleValue(robot, skills)))
        tasks = trials.table_trials(
            options.suite,
            options.split,
            options.episodes,
            robot,
            skills,
            options.quick,
            options.noise,
        )
    tasks = [trial for trial in tasks if options.only in (None, trial.task, *trial.tags)]
    if not tasks:
        raise BadInputError(f"the {options.suite} suite has no task or tag {options.only!r}")
    check_language(language)
    folder = adapter.choose(language.model, language.adapter)
    settings = {
        "suite": options.suite, "split": options.split, "mode": mode, "noise_m": options.noise,
        "robot": robot_name, **language.model_dump(),
        "adapter": folder and adapter.fingerprint(folder),
        "value": card.version(value, real=False),
    }  # fmt: skip
    digest = hashlib.sha256(json.dumps(settings).encode()).hexdigest()[:8]
    out = options.out or Path("saycan-eval", f"{options.suite}-{digest}")
    journal = results.Journal(out, settings)
    wanted = [(name, trial.id) for name in dict.fromkeys(names) for trial in tasks]
    for name in dict.fromkeys(names):
        done = {record.id for record in journal.records if record.system == name}
        if left := [trial for trial in tasks if trial.id not in done]:
            system = systems.SYSTEMS[name](parts)
            for trial in tqdm(
                left, name, total=len(tasks), initial=len(tasks) - len(left), unit="episode"
            ):
                journal.add(trials.run(name, system, trial))

    by_key = {(record.system, record.id): record for record in journal.records}
    summary = results.summary([by_key[key] for key in wanted])
    document = json.dumps(
        {"format": results.FORMAT, **settings, "machine": platform.platform(), "systems": summary},
        indent=2,
    )
    title = (
        f"{options.suite}, {options.split} split: {mode}"
        + f", {options.noise} m of noise" * bool(options.noise)
    )
    (out / "results.json").write_text(document + "\n")
    results.draw(summary, f"{title}\n{language.model}", out / "chart.png")
    show(f"{title}\n{results.table(summary)}\nsaved in {out}", options.json)
    if options.json:
        print(document)
    return status.DONE
