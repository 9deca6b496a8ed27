"""Run one skill on the running arm, with every check and no language model."""

import argparse

from saycan_ros.cli import status
from saycan_ros.cli.flags import add_flags
from saycan_ros.cli.numbers import between
from saycan_ros.core.errors import BadInputError, RefusedError, StepFailedError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "skill", nargs="?", help="such as home, pick, put_in or retreat; none lists all"
    )
    parser.add_argument("names", nargs="*", help='its objects and zones, such as "red cup"')
    parser.add_argument(
        "--offset", nargs=2, type=between(-1.0, 1.0), default=(0.0, 0.0), metavar=("X", "Y"),
        help="where to set a thing down, in metres from its target's centre",
    )  # fmt: skip
    add_flags(parser, "peer")


def main(options: argparse.Namespace) -> int:
    from saycan_ros.core.goal import unmet
    from saycan_ros.skills import load_skills

    skills = load_skills()
    if options.skill is None:
        for skill in skills:
            usage = " ".join([skill.name, *(param.name.upper() for param in skill.params)])
            print(f"{usage:<26} {skill.words}")
        return status.DONE
    names = [" ".join(name.lower().split()) for name in options.names]
    try:
        step = skills[options.skill.lower()].step(*names, offset=tuple(options.offset))
    except RefusedError as error:
        raise BadInputError(str(error)) from error

    from saycan_ros.ros.client import RunningArm
    from saycan_ros.ros.console import connected

    with connected(options.peer) as host:
        arm = RunningArm(host, lambda phase: print(f"  {phase}", flush=True))
        arm.perform(step)
        effects = skills.effects(step)
        for effect in unmet(effects, arm.look()) if effects else ():
            raise StepFailedError(effect.why_not())
    print(f"done: {step.text}")
    return status.DONE
