"""List the learned skills."""

import argparse
import json

from saycan_ros.cli import status
from saycan_ros.cli.flags import add_flags
from saycan_ros.cli.skills import shared

NAME = "list"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_flags(parser, "library", "json")


def main(options: argparse.Namespace) -> int:
    shelf = (folder := shared.folder_of(options)).shelf()
    if options.json:
        print(json.dumps({"skills": [shared.entry(skill) for skill in shelf]}, indent=2))
    elif not shelf.skills:
        print(f"{folder.path} holds no skill; `saycan learn` makes some")
    for skill in () if options.json else shelf:
        header, params = skill.header, ", ".join(name for name, _ in skill.params)
        calls = f"; calls {', '.join(header.calls)}" * bool(header.calls)
        record = f"passed {header.passed} of {header.tried}{calls}"
        print(shared.shown(f"{skill.name}({params})\n    {skill.aim.words()} ({record})"))
    shared.require_sound(shelf)
    return status.DONE
