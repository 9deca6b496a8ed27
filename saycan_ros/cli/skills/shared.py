"""What the skills commands have in common."""

from __future__ import annotations

import argparse
from typing import TYPE_CHECKING, Any

from saycan_ros.cli.terminal import printable
from saycan_ros.core.errors import BadInputError

if TYPE_CHECKING:
    from saycan_ros.learning.library import Folder, Shelf
    from saycan_ros.learning.skill_file import LearnedSkill


def folder_of(options: argparse.Namespace) -> Folder:
    from saycan_ros.learning.api import Api
    from saycan_ros.learning.recall import open_folder
    from saycan_ros.settings.files import library_folder
    from saycan_ros.skills import load_skills

    if (path := library_folder("auto" if options.library is None else options.library)) is None:
        raise BadInputError("this needs a library, not `none`")
    return open_folder(path, Api(load_skills()))


def shown(text: str) -> str:
    return "\n".join(map(printable, text.expandtabs(4).split("\n")))


def entry(skill: LearnedSkill) -> dict[str, Any]:
    own = {"name": skill.name, "description": skill.description, "code": skill.code}
    return own | skill.header.model_dump()


def require_sound(shelf: Shelf) -> None:
    if shelf.problems:
        raise BadInputError(printable("; ".join(shelf.problems.values())))
