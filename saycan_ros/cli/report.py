"""Write one HTML page of a bag's tasks: steps, pictures, scores, reasons and times."""

import argparse
from pathlib import Path

from saycan_ros.cli import status
from saycan_ros.cli.flags import add_bag_flags
from saycan_ros.cli.terminal import progress
from saycan_ros.core.errors import BadInputError

MOST_RECORDS = 200


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_bag_flags(parser)
    parser.add_argument(
        "--out", type=Path, metavar="FILE", help="default: the bag's name, as .html"
    )


def main(options: argparse.Namespace) -> int:
    from saycan_ros.review.page import is_ours, render
    from saycan_ros.ros.bag_reader import Bag

    notes: list[str] = []

    def note(text: str) -> None:
        notes.append(text)
        progress(text)

    bag = Bag(options.bag, note)
    name = bag.path.resolve().name
    out = options.out or Path(f"{name}.html")
    if out.exists() and not is_ours(out):
        raise BadInputError(f"{out} exists, and is not a report; give another --out")
    stored, count = bag.records(options.start, options.end, MOST_RECORDS)
    if count > len(stored):
        note(f"This shows the last {len(stored)} of {count} records. Choose others with --end.")
    page = render(name, [each.value() for each in stored], notes)
    try:
        out.write_text(page, "utf-8")
    except OSError as error:
        raise BadInputError(f"{out}: {error.strerror}") from error
    print(out)
    return status.DONE
