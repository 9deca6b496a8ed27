"""Correct the labels of stored trials. One that is `unknown` is not learned from."""

import argparse

from saycan_ros.cli import status
from saycan_ros.cli.value import shared

LABELS = {"worked": True, "failed": False, "unknown": None}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("label", type=str.lower, choices=LABELS)
    parser.add_argument("numbers", nargs="+", type=int, metavar="NUMBER", help="from `review`")
    shared.add_lab_file(parser)


def main(options: argparse.Namespace) -> int:
    from saycan_ros.value.trials import TrialStore

    store = TrialStore(options.file or shared.real_trials())
    store.relabel(options.numbers, LABELS[options.label])
    print(f"{options.label}: {', '.join(map(str, options.numbers))}")
    return status.DONE
