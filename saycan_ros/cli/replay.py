"""Make each decision of a bag again, with the same or other settings. Nothing can move."""

from __future__ import annotations

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from saycan_ros.cli import status
from saycan_ros.cli.flags import add_bag_flags, add_flags, settings_given
from saycan_ros.cli.terminal import printable, progress, show

if TYPE_CHECKING:
    from saycan_ros.core.record import Record
    from saycan_ros.planning.replay import Replayed
    from saycan_ros.review.rebuilding import Rebuilder
    from saycan_ros.ros.bag_reader import Bag

NO_STEP = "(no step)"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_bag_flags(parser)
    add_flags(parser, "model", "adapter", "value", "seed", "set", "json")


def _to_replay(bag: Bag, options: argparse.Namespace, rebuilder: Rebuilder) -> Iterator[Record]:
    """Each decision, and each task that was refused or went unanswered before it had one."""
    from saycan_ros.core.decision import NEEDS_HELP, REFUSED
    from saycan_ros.core.record import Exposure
    from saycan_ros.perception.configured import perceiver_for
    from saycan_ros.perception.recognisers import recognisers_for, taught_in
    from saycan_ros.review.looking_again import SecondLook
    from saycan_ros.settings.parameters import PerceptionParameters

    second_look = None
    for record in (stored.value() for stored in bag.records(options.start, options.end)[0]):
        unread = record.result and record.result.outcome in (NEEDS_HELP, REFUSED)
        if record.decision or (unread and record.hearing and not record.situation.wishes):
            if rebuilder.changes("perception") and second_look is None:
                robot = rebuilder.robot(record)
                settings = rebuilder.settings(record, "perception", PerceptionParameters)
                exposures = (stored.value() for stored in bag.messages(Exposure))
                taught = taught_in(settings.names, not record.real)
                namers = recognisers_for(taught, settings.detector, settings.vocabulary)
                perceiver = perceiver_for(robot.profile, settings, namers)
                second_look = SecondLook(exposures, perceiver, robot)
            yield second_look.record(record) if second_look else record


def _row(record: Record, result: Replayed) -> dict[str, Any]:
    then, now = result.recorded, result.replayed
    return {
        "task": record.task, "instruction": record.situation.instruction,
        "step": len(record.steps) + 1, "recorded": then.step.text if then else NO_STEP,
        "replayed": now.step.text if now else NO_STEP, "say": now.say.probability if now else 0.0,
        "can": now.can.probability if now else 0.0, "verdict": result.verdict, "why": result.why,
    }  # fmt: skip


def main(options: argparse.Namespace) -> int:
    from saycan_ros.planning.replay import DIFFERS, SAME, replay
    from saycan_ros.review.rebuilding import Rebuilder
    from saycan_ros.ros.bag_reader import Bag

    def tell(line: str) -> None:
        show(printable(line), options.json)

    bag, rebuilder = Bag(options.bag, progress), Rebuilder(settings_given(options), progress)
    rows: dict[str, list[dict[str, Any]]] = {"decisions": [], "readings": []}
    verdicts, task = Counter[str](), None
    for record in _to_replay(bag, options, rebuilder):
        row = _row(record, replay(record, rebuilder.decider(record)))
        rows["decisions" if record.decision else "readings"].append(row)
        verdicts[row["verdict"]] += 1
        if task != (task := record.task):
            tell(f'{task}  "{record.situation.instruction}"')
        change = "" if row["verdict"] == SAME else f"  ->  {row['replayed']}"
        tell(f"  {row['step']:2}  {row['verdict']:7}  {row['recorded']}{change}")
        for cause in row["why"]:
            tell(f"{'':15}{cause}")
    tell(", ".join(f"{count} {verdict}" for verdict, count in verdicts.items()) or "no decision")
    if options.json:
        print(json.dumps(rows, indent=2))
    return status.NOT_DONE if verdicts[DIFFERS] and not settings_given(options) else status.DONE
