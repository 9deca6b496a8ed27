"""Carry out an instruction on the running nodes, or in a simulator of its own."""

from __future__ import annotations

import argparse
import contextlib
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from saycan_ros.cli import status
from saycan_ros.cli.flags import add_flags, language_settings, settings_given
from saycan_ros.cli.terminal import agrees, progress
from saycan_ros.cli.watch import video_for, watching
from saycan_ros.core.errors import BadInputError, FaultError

if TYPE_CHECKING:
    from saycan_ros.core.decision import Decision
    from saycan_ros.ros.host import Host


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("instruction", help='such as "put the red cup in the blue tray"')
    parser.add_argument("--sim", action="store_true", help="start and stop an isolated simulator")
    parser.add_argument("--step", action="store_true", help="show each step and wait for a yes")
    parser.add_argument("--watch", action="store_true", help="show the simulator in a browser")
    add_flags(parser, "scene", "robot", "model", "adapter", "value", "library", "seed", "fast")
    add_flags(parser, "record", "video", "set", "peer", "json")


def _ask(decision: Decision) -> bool:
    assert decision.chosen is not None
    step, scene = decision.chosen.step, decision.situation.scene
    places = {thing.name: thing.box.center for thing in scene.things if thing.box}
    for name, (x, y, *_) in ({zone.name: zone.center for zone in scene.zones} | places).items():
        if name in step.args:
            progress(f"  the {name} is at x = {x:.3f}, y = {y:.3f}")
    return agrees(f"{step.text}?")


@contextlib.contextmanager
def _simulator(
    settings: dict[str, object], watched: bool
) -> Iterator[tuple[Host, Callable[[], None]]]:
    from saycan_ros.language import check_language
    from saycan_ros.ros.processes import Processes, private_graph
    from saycan_ros.ros.stack import commands

    language = language_settings(settings)
    with private_graph() as (domain, namespace), tempfile.TemporaryDirectory() as logs:
        nodes = commands("sim", settings, namespace)
        shown = watched or any(node.name == "rviz" for node in nodes)
        nodes = [n for n in nodes if n.name != "learner" and (shown or n.name != "monitor")]
        check_language(language)
        with Processes(nodes, {"ROS_DOMAIN_ID": str(domain)}, Path(logs)) as processes:
            from saycan_ros.ros.client import await_nodes
            from saycan_ros.ros.console import connected

            with connected(namespace=namespace, domain=domain) as host:
                progress("starting nodes:", end="")
                names = [node.name for node in nodes if node.name != "rviz"]
                try:
                    await_nodes(host, names, processes.check, lambda n: progress(f" {n}", end=""))
                finally:
                    progress("")
                progress(f"loading {language.model}, and reading the instruction")
                yield host, processes.check


@contextlib.contextmanager
def _running_nodes(settings: dict[str, object]) -> Iterator[tuple[Host, Callable[[], None]]]:
    from saycan_ros.ros.console import connected

    # Whoever gives a scene or a robot expects a simulator, and must not get a real motion.
    for name in sorted(settings.keys() - {"peer"}):
        raise BadInputError(f"{name} can be set only with --sim; running nodes keep their settings")
    with connected(str(settings.get("peer", ""))) as host:
        yield host, lambda: None


def main(options: argparse.Namespace) -> int:
    from saycan_ros.cli.printing import Report
    from saycan_ros.core import decision
    from saycan_ros.settings.files import require_new_bag, user_path

    instruction, report = decision.clean_instruction(options.instruction), Report(options.json)
    settings, video = settings_given(options), video_for(options)
    if (video or options.watch) and not options.sim:
        raise BadInputError("--watch and --video need --sim; for a running one, see `saycan watch`")
    if bag := str(settings.pop("record", "")):
        require_new_bag(Path(bag))
    nodes = _simulator(settings, bool(bag)) if options.sim else _running_nodes(settings)
    with nodes as (host, check), contextlib.ExitStack() as onlookers:
        from saycan_ros.ros.client import TaskClient, true_scene

        if bag:
            from saycan_ros.ros.recorder import Recorder

            onlookers.callback(Recorder(host, user_path(bag), progress).close)
        if video or options.watch:
            onlookers.enter_context(watching(host, host.namespace, options.watch, video))
        client, extra = TaskClient(host, check), {}
        try:
            result = client.follow(
                client.send(instruction, options.step, can_answer=True), report, _ask
            )
        except FaultError as error:
            result = decision.ended_by(error)
        if options.sim and options.json:
            with contextlib.suppress(FaultError):
                extra["truth"] = {t.name: t.box.center for t in true_scene(host).things if t.box}
    report.finish(result, **extra)
    if client.interrupted:
        return status.INTERRUPTED
    return status.DONE if result.outcome == decision.SUCCEEDED else status.NOT_DONE
