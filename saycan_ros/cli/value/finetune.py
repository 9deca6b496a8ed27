"""Adapt the value model to your own trials. The old one stays unless the new one is better."""

import argparse
import json
from pathlib import Path

from saycan_ros.cli import status
from saycan_ros.cli.flags import add_flags
from saycan_ros.cli.terminal import show
from saycan_ros.cli.value import shared
from saycan_ros.core.errors import BadInputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", type=Path, metavar="TRIALS",
        help="files or bags; default: those of your real runs",
    )  # fmt: skip
    parser.add_argument(
        "--out", type=Path, metavar="FILE",
        help="default: the model that your real arm uses. If it exists, it is the old model",
    )  # fmt: skip
    add_flags(parser, "value", "json")


def main(options: argparse.Namespace) -> int:
    from saycan_ros.settings.files import user_path
    from saycan_ros.value.card import OURS, lab_model

    trials = shared.usable_trials(options.files or [shared.real_trials()])
    if not (options.out or any(trial.real for trial in trials)):
        raise BadInputError("these trials are all simulated, so not for your real arm; give --out")
    out = user_path(options.out or lab_model())
    old_path = shared.model_path(options.value or (str(out) if out.exists() else OURS), real=True)
    if out.exists() and not out.samefile(old_path):
        raise BadInputError(f"{out} exists, and is not the model to adapt; give another --out")
    from saycan_ros.value.adapting import finetune
    from saycan_ros.value.model import ValueModel

    old = ValueModel.load(old_path)
    result = finetune(old, shared.encoded(trials, old.encoder))
    show(
        f"Brier score on {result.judged} trials held out: "
        f"{result.old_brier:.3f} for the old model, {result.new_brier:.3f} for the new",
        options.json,
    )
    if result.better:
        if out.exists():
            old.save(out.with_suffix(".previous.safetensors"))
        result.model.save(out)
    how = f"use it with --value {out}" if options.out else "restart the value node"
    show(f"saved {out}; {how}" if result.better else f"kept {old_path}", options.json)
    if options.json:
        names = ("judged", "old_brier", "new_brier", "better")
        print(json.dumps({name: getattr(result, name) for name in names}))
    return status.DONE if result.better else status.NOT_DONE
