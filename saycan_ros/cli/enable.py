"""Allow motion, and clear a stop. It resumes nothing."""

import argparse

from saycan_ros.cli import status
from saycan_ros.cli.flags import add_flags


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_flags(parser, "peer")


def main(options: argparse.Namespace) -> int:
    from saycan_ros.ros import console

    with console.connected(options.peer) as host:
        print(console.enable(host))
    return status.DONE
