"""Run learned skills in fresh scenes, through camera and physics. Their files are not changed."""

import argparse
import json
from collections import Counter

from saycan_ros.cli import status
from saycan_ros.cli.flags import add_flags, learner_settings
from saycan_ros.cli.numbers import between
from saycan_ros.cli.skills import shared
from saycan_ros.cli.terminal import printable, show
from saycan_ros.core.errors import RefusedError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", metavar="NAME", help="default: all")
    parser.add_argument(
        "--scenes", type=between(1, 10_000), default=20, metavar="N", help="each; default: 20"
    )
    add_flags(parser, "library", "robot", "value", "seed", "workers", "ray", "json")


def main(options: argparse.Namespace) -> int:
    settings, shelf = learner_settings(options), shared.folder_of(options).shelf()
    names, rows = [shelf[name].name for name in options.names or shelf.skills], []

    from saycan_ros.learning.critic import Review, critic_for

    good = True
    with critic_for(settings) as critic:
        for name in names:
            try:
                critic.check_types(shelf, name)
                review = Review(
                    "", critic.trials(shelf, name, options.scenes, "verify", settings.seed)
                )
                reasons = [str(verdict) for verdict in review.failures]
            except RefusedError as error:
                review, reasons = Review("", ()), [str(error)]
            tried, good = len(review.verdicts), good and review.good
            rows.append({"name": name, "tried": tried, "passed": review.passed, "reasons": reasons})
            lines = [f"{name}: passed {review.passed} of {tried}"]
            lines += [f"    {count} x {why}" for why, count in Counter(reasons).most_common(3)]
            show("\n".join(map(printable, lines)), options.json)
    if options.json:
        print(json.dumps({"skills": rows}, indent=2))
    if not options.names:
        shared.require_sound(shelf)
    return status.DONE if good else status.NOT_DONE
