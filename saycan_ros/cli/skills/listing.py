"""List the learned skills."""

import argparse
import json

from saycan_ros.cli import status
from saycan_ros.cli.flags import add_flags
from saycan_ros.cli.skills import shared

NAME = "list"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--robot", metavar="NAME|FILE", help="tell which are approved for it")
    add_flags(parser, "library", "json")


def main(options: argparse.Namespace) -> int:
    from saycan_ros.learning.approvals import approved

    shelf = (folder := shared.folder_of(options)).shelf()
    digests, entries, lines = approved(options.robot) if options.robot else {}, [], []
    for skill in shelf:
        entries.append(entry := shared.entry(skill))
        facts = [f"passed {entry['passed']} of {entry['tried']}"]
        if entry["calls"]:
            facts.append(f"calls {', '.join(entry['calls'])}")
        if options.robot:
            entry["approved"] = digests.get(skill.name) == shelf.digest(skill.name)
            facts.append("approved" if entry["approved"] else "not approved")
        params = ", ".join(name for name, _ in skill.params)
        lines += [f"{skill.name}({params})", f"    {skill.aim.words()} ({'; '.join(facts)})"]
    text = "\n".join(lines) or f"{folder.path} holds no skill; `saycan learn` makes some"
    print(json.dumps({"skills": entries}, indent=2) if options.json else shared.shown(text))
    shared.require_sound(shelf)
    return status.DONE
