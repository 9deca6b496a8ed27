"""Delete a learned skill that no other calls."""

import argparse

from saycan_ros.cli import status
from saycan_ros.cli.flags import add_flags
from saycan_ros.cli.skills import shared


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name")
    add_flags(parser, "library")


def main(options: argparse.Namespace) -> int:
    from saycan_ros.learning.journal import claimed

    with claimed((folder := shared.folder_of(options)).path):
        folder.remove(options.name)
    print(f"removed {options.name}")
    return status.DONE
