"""Show a learned skill, or without a name, the API that skills are written in."""

import argparse
import json

from saycan_ros.cli import status
from saycan_ros.cli.flags import add_flags
from saycan_ros.cli.skills import shared


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?")
    add_flags(parser, "library", "json")


def main(options: argparse.Namespace) -> int:
    from saycan_ros.learning.api import Api
    from saycan_ros.skills import load_skills

    if options.name is None:
        content = {"api": (text := Api(load_skills()).stubs())}
    else:
        skill = shared.folder_of(options).shelf()[options.name]
        content, text = shared.entry(skill), skill.text()
    print(json.dumps(content, indent=2) if options.json else shared.shown(text.rstrip()))
    return status.DONE
