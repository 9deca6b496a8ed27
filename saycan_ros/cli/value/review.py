"""List stored trials with their labels, and save their pictures."""

import argparse
import json
from pathlib import Path

from saycan_ros.cli import status
from saycan_ros.cli.flags import add_flags
from saycan_ros.cli.numbers import between
from saycan_ros.cli.terminal import printable
from saycan_ros.cli.value import shared
from saycan_ros.cli.value.relabel import LABELS
from saycan_ros.core.errors import BadInputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    shared.add_lab_file(parser)
    parser.add_argument(
        "--last", type=between(1, shared.MAX_TRIALS), default=50, metavar="N", help="default: 50"
    )
    parser.add_argument("--pictures", type=Path, metavar="DIR", help="save before and after there")
    add_flags(parser, "json")


def main(options: argparse.Namespace) -> int:
    from saycan_ros.value.trials import TrialStore

    trials = TrialStore(options.file or shared.real_trials()).read(options.last)
    words = {ok: word for word, ok in LABELS.items()}
    try:
        for number, trial in trials.items() if options.pictures else ():
            before = trial.scene.snapshot.color_jpeg if trial.scene.snapshot else b""
            options.pictures.mkdir(parents=True, exist_ok=True)
            for moment, jpeg in (("1-before", before), ("2-after", trial.after_jpeg)):
                if jpeg:
                    (options.pictures / f"{number}-{moment}.jpg").write_bytes(jpeg)
    except OSError as error:
        raise BadInputError(f"{options.pictures}: {error.strerror}") from error
    rows = [
        {"number": number, "label": words[trial.ok], "episode": trial.episode,
         "text": trial.step.text, "reason": trial.reason}
        for number, trial in trials.items()
    ]  # fmt: skip
    lines = ("{number:5}  {label:7}  {episode}  {text}  {reason}".format_map(r) for r in rows)
    print(
        json.dumps({"trials": rows}, indent=2) if options.json else "\n".join(map(printable, lines))
    )
    return status.DONE
