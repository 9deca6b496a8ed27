"""Train a value model on stored trials, and calibrate it on scenes held out."""

import argparse
from pathlib import Path

from saycan_ros.cli import status
from saycan_ros.cli.flags import add_flags
from saycan_ros.cli.value import shared
from saycan_ros.core.errors import BadInputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", type=Path, default=[shared.SIMULATED_TRIALS], metavar="TRIALS",
        help=f"default: {shared.SIMULATED_TRIALS}",
    )  # fmt: skip
    parser.add_argument(
        "--out", type=Path, default=Path("value.safetensors"), metavar="FILE",
        help="a new file; default: value.safetensors",
    )  # fmt: skip
    parser.add_argument("--encoder", metavar="ID", help="a ResNet's Hugging Face id, or folder")
    add_flags(parser, "seed")


def main(options: argparse.Namespace) -> int:
    if options.out.exists():
        raise BadInputError(f"{options.out} exists; give another --out")
    trials = shared.usable_trials(options.files)
    from saycan_ros.value import training
    from saycan_ros.value.card import DEFAULT_ENCODER
    from saycan_ros.value.model import encoder_named

    card = training.card_for(trials, options.encoder or DEFAULT_ENCODER)
    examples = shared.encoded(trials, encoder_named(card.encoder), physics=True)
    model = training.train(examples, card, options.seed or 0)
    model.save(options.out)
    print(f"trained on {card.trials} trials, of which {1 - card.base_rate:.0%} failed")
    print(f"temperature {model.network.temperature:.2f}; use it with --value {options.out}")
    return status.DONE
