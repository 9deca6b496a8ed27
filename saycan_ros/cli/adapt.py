"""Train the language model's adapter on a lab's own phrases and skills, and calibrate it."""

import argparse
from pathlib import Path

from saycan_ros.cli import status
from saycan_ros.cli.flags import add_flags, language_settings, settings_given
from saycan_ros.core.errors import BadInputError

MAX_STEPS = 1_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="a new folder")
    parser.add_argument("--phrases", type=Path, metavar="FILE", help="see docs/language.md")
    parser.add_argument(
        "--start", default="auto", metavar="DIR",
        help="the adapter to go on from: auto (the shipped one, if it fits), a folder, or none",
    )  # fmt: skip
    parser.add_argument("--steps", type=int, default=150, metavar="N", help="0 only calibrates")
    parser.add_argument("--rate", type=float, default=2e-4, help="the learning rate")
    parser.add_argument(
        "--hold-out", action="store_true", help="leave out the unseen kinds of task"
    )
    parser.add_argument(
        "--coverage", type=float, default=0.9, metavar="SHARE",
        help="how often the true reading must be among those considered",
    )  # fmt: skip
    add_flags(parser, "model", "seed")


def main(options: argparse.Namespace) -> int:
    from saycan_ros.language import adapter
    from saycan_ros.language.training.own_phrases import OwnPhrases, load_phrases
    from saycan_ros.settings.files import user_path

    settings = language_settings(settings_given(options))
    out, model = user_path(options.out), settings.model
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise BadInputError(
            f"{out} is not empty; to go on from it, give it as --start with a new --out"
        )
    start = adapter.choose(model, options.start)
    if not (start is None) <= options.steps <= MAX_STEPS:
        raise BadInputError(f"--steps must be from {int(start is None)} to {MAX_STEPS}")
    if not (0 < options.rate < 1 and 0.5 <= options.coverage < 1):
        raise BadInputError("--rate must be between 0 and 1, and --coverage from 0.5 to below 1")
    own = load_phrases(options.phrases) if options.phrases else OwnPhrases()

    from tqdm import tqdm

    from saycan_ros.evaluation import calibration
    from saycan_ros.evaluation.systems import Parts
    from saycan_ros.language.training.recipe import Recipe, train
    from saycan_ros.motion.robot import simulated_robot
    from saycan_ros.settings.parameters import LanguageParameters
    from saycan_ros.settings.profile import load_profile
    from saycan_ros.skills import load_skills
    from saycan_ros.value.rules import RuleValue

    recipe = Recipe(model, start, options.steps, options.rate, settings.seed, options.hold_out, own)
    skills = load_skills()
    with tqdm(desc="training", total=options.steps, unit="step") as bar:
        for loss in train(recipe, skills, out):
            bar.set_postfix(loss=f"{loss:.3f}", refresh=False)
            bar.update()

    robot = simulated_robot(load_profile("ur5e").simulated())
    parts = Parts(
        LanguageParameters(model=model, adapter=str(out)), skills, RuleValue(robot, skills)
    )
    requests = tqdm(calibration.calibration_trials(robot, parts), "calibrating", unit="request")
    chances = [calibration.true_probability(trial, parts) for trial in requests]
    threshold = round(calibration.threshold(chances, options.coverage), 4)
    adapter.read_card(out).model_copy(update={"threshold": threshold}).save(out)
    covered = sum(chance >= threshold - 1e-4 for chance in chances)
    print(f"threshold {threshold}: {covered} of {len(chances)} true readings reach it")
    print(f"use it with --model {model} --adapter {out}")
    return status.DONE
