"""Practise in the simulator, and keep the skills that work. Run it again to go on."""

import argparse
import json
from dataclasses import asdict

from saycan_ros.cli import status
from saycan_ros.cli.flags import add_flags, learner_settings
from saycan_ros.cli.terminal import printable, progress
from saycan_ros.core.errors import BadInputError

ITERATIONS = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "task", nargs="?", help='such as "sort the blocks by colour"; default: its own'
    )
    parser.add_argument("--iterations", type=int, metavar="N", help=f"default: {ITERATIONS}")
    parser.add_argument("--minutes", type=float, metavar="M", help="begin no iteration after this")
    parser.add_argument("--teacher", metavar="ID", help="the model that proposes tasks")
    parser.add_argument("--writer", metavar="ID", help="the model that writes skills")
    add_flags(parser, "library", "robot", "model", "adapter", "value", "seed", "workers", "ray")
    add_flags(parser, "set", "json")


def main(options: argparse.Namespace) -> int:
    limits = [limit for limit in (options.iterations, options.minutes) if limit is not None]
    if not all(limit > 0 for limit in limits):
        raise BadInputError("--iterations and --minutes must be more than 0")
    if limits and options.task is not None:
        raise BadInputError("give a task, or a limit for the robot's own tasks, but not both")
    settings, say = learner_settings(options), progress if options.json else print
    if options.model:  # One model for every role, unless another is named.
        roles = {"teacher", "writer"} - settings.model_fields_set
        settings = settings.model_copy(update=dict.fromkeys(roles, options.model))

    from saycan_ros.learning import chart, practice

    school, done = practice.Practice(settings), []
    if asked := None if options.task is None else school.understand(options.task):
        say(f"goal: {asked.goal}")
    iterations = options.iterations or (0 if options.minutes else ITERATIONS)
    progress(f"loading {settings.writer}")
    with school.opened(tell=lambda doing: progress(f"    {printable(doing)}")) as voyager:
        for lesson in practice.lessons(voyager, asked, iterations, options.minutes or 0.0):
            done.append(lesson)
            title = " ".join(filter(None, (lesson.outcome, lesson.skill)))
            count = len(voyager.journal.lessons)
            say(printable(f"{count:3} {title}: {lesson.reason} ({lesson.seconds:.0f} s)"))
        folder, skills = voyager.library.path, len(voyager.library.shelf().skills)
    say(f"{folder} holds {skills} skills; see `saycan skills list`, and {chart.FILE} there")
    if options.json:
        print(json.dumps({"library": str(folder), "lessons": [*map(asdict, done)]}, indent=2))
    return status.NOT_DONE if asked and not done[-1].skill else status.DONE
