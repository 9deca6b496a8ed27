"""Stop the arm, and keep it stopped until `saycan enable`. This is no emergency stop."""

import argparse

from saycan_ros.cli import status
from saycan_ros.cli.flags import add_flags


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_flags(parser, "peer")


def main(options: argparse.Namespace) -> int:
    from saycan_ros.ros import console

    with console.connected(options.peer) as host:
        print(console.stop(host))
    return status.DONE
