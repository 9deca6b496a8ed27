"""Start the nodes of a simulator, a robot PC, a workstation or a replay, until Ctrl-C."""

import argparse
import json
import sys
import time

from saycan_ros.cli import status
from saycan_ros.cli.flags import add_flags, language_settings, settings_given
from saycan_ros.core.errors import SayCanError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("stack", choices=("sim", "robot", "workstation", "replay"))
    add_flags(
        parser,
        "robot",
        "scene",
        "model",
        "adapter",
        "value",
        "seed",
        "fast",
        "record",
        "peer",
        "set",
    )
    for name in ("settings", "nodes"):
        parser.add_argument(f"--list-{name}", action="store_true", help=f"print the {name} as JSON")


def main(options: argparse.Namespace) -> int:
    from saycan_ros.language import check_language
    from saycan_ros.ros.processes import Processes
    from saycan_ros.ros.stack import commands, settings_of

    if options.list_settings:
        print(json.dumps(settings_of(options.stack)))
        return status.DONE
    settings = settings_given(options)
    nodes = commands(options.stack, settings)
    if options.list_nodes:
        print(json.dumps([
            {"name": node.name, "arguments": node.arguments(), "environment": node.environment}
            for node in nodes
        ]))  # fmt: skip
        return status.DONE
    if any(node.name == "language" for node in nodes):
        check_language(language_settings(settings))
    with Processes(nodes) as processes:
        print(f"starting {', '.join(processes.running)}; Ctrl-C stops them", file=sys.stderr)
        while True:
            time.sleep(0.2)
            try:
                processes.check()
            except SayCanError as error:
                raise SayCanError(f"{error}; the others are stopped too") from error
