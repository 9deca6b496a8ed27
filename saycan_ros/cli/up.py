"""Start the nodes of a simulator, a robot PC, a workstation or a replay, until Ctrl-C."""

from __future__ import annotations

import argparse
import json
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from saycan_ros.cli import status
from saycan_ros.cli.flags import add_flags, language_settings, settings_given
from saycan_ros.cli.terminal import progress
from saycan_ros.core.errors import SayCanError

if TYPE_CHECKING:
    from saycan_ros.ros.stack import NodeCommand


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("stack", choices=("sim", "robot", "workstation", "replay"))
    parser.add_argument(
        "--rehearse", action="store_true",
        help="for sim: the arm starts disabled and keeps its real limits, as a real one does",
    )  # fmt: skip
    add_flags(parser, "robot", "scene", "model", "adapter", "value", "library", "seed", "fast")
    add_flags(parser, "record", "peer", "set")
    for name in ("settings", "nodes"):
        parser.add_argument(f"--list-{name}", action="store_true", help=f"print the {name} as JSON")


def _await(nodes: Sequence[NodeCommand], check: Callable[[], None]) -> None:
    from saycan_ros.ros.client import await_nodes
    from saycan_ros.ros.console import connected
    from saycan_ros.ros.peer import PEER_VARIABLE

    with connected(nodes[0].environment[PEER_VARIABLE], nodes[0].namespace) as host:
        await_nodes(host, [n.name for n in nodes if n.name != "rviz"], check, lambda _: None)


def main(options: argparse.Namespace) -> int:
    from saycan_ros.language import check_language
    from saycan_ros.ros.processes import Processes, only_one
    from saycan_ros.ros.stack import commands, settings_of

    if options.list_settings:
        print(json.dumps(settings_of(options.stack)))
        return status.DONE
    settings = settings_given(options) | ({"rehearse": True} if options.rehearse else {})
    nodes = commands(options.stack, settings)
    if options.list_nodes:
        print(json.dumps([
            {"name": node.name, "arguments": node.arguments(), "environment": node.environment}
            for node in nodes
        ]))  # fmt: skip
        return status.DONE
    if any(node.name == "language" for node in nodes):
        check_language(language_settings(settings))
    with only_one(options.stack), Processes(nodes) as processes:
        progress(f"starting {', '.join(processes.running)}; Ctrl-C stops them")
        try:
            _await(nodes, processes.check)
            progress("all are up; give commands from another terminal")
            while True:
                time.sleep(0.2)
                processes.check()
        except SayCanError as error:
            raise SayCanError(f"{error}; the others are stopped too") from error
