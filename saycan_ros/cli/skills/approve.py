"""Allow one real robot to use a learned skill: its exact code, and that of all that it calls."""

import argparse

from saycan_ros.cli import status
from saycan_ros.cli.flags import add_flags
from saycan_ros.cli.skills import shared
from saycan_ros.cli.terminal import agrees


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name")
    parser.add_argument("--robot", required=True, metavar="NAME|FILE", help="as its nodes have it")
    parser.add_argument("--yes", action="store_true", help="do not ask")
    parser.add_argument("--revoke", action="store_true", help="take an approval back")
    add_flags(parser, "library")


def main(options: argparse.Namespace) -> int:
    from saycan_ros.learning import approvals, sandbox
    from saycan_ros.learning.api import Api
    from saycan_ros.skills import load_skills

    name, robot = options.name, approvals.robot_key(options.robot)
    digests = dict(approvals.approved(robot))
    if options.revoke:
        was = digests.pop(name, None)
        approvals.set_approved(robot, digests)
        print(f"{name} {'is no longer' if was else 'was not'} approved for {robot}")
        return status.DONE if was else status.NOT_DONE
    shelf = shared.folder_of(options).shelf()
    program = shelf.program(shelf[name].name)
    sandbox.check_types(program, Api(load_skills()))
    print(shared.shown(program.code), flush=True)
    if not (options.yes or agrees(f"allow this on the real {robot}?")):
        print("not approved")
        return status.NOT_DONE
    approvals.set_approved(robot, approvals.approved(robot) | {name: shelf.digest(name)})
    print(f"{name} is approved for {robot}, until this code changes")
    return status.DONE
