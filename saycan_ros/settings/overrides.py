"""Finds parameters on a node's command line, or in its ROS files, that ROS would silently drop."""

import difflib
import itertools
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from saycan_ros.core.errors import BadInputError
from saycan_ros.settings.files import read_yaml
from saycan_ros.settings.parameters import NODE_PARAMETERS

ALIKE = 0.8


def _sections(content: dict[str, Any], above: str = "") -> Iterator[str]:
    for key, value in content.items():
        if key == "ros__parameters":
            yield above
        elif isinstance(value, dict):
            yield from _sections(value, f"{above}/{str(key).strip('/')}")


def _addressees(arguments: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each node, or pattern of nodes, that is given parameters by name; and where."""
    for flag, word in itertools.pairwise(arguments):
        if flag == "--params-file":
            yield from ((section, word) for section in _sections(read_yaml(Path(word))))
        elif flag in ("-p", "--param") and ":" in word.partition(":=")[0]:
            yield "/" + word.partition(":")[0], f"{flag} {word}"


def refuse_ignored(arguments: Sequence[str], node: str) -> None:
    """`node` is a full name. A file may also hold sections for other nodes, ours or not."""
    for word in itertools.takewhile(lambda word: word != "--ros-args", arguments):
        if ":=" in word:
            raise BadInputError(f"a parameter is given as `--ros-args -p {word}`")
    (namespace, name), addressees = node.rsplit("/", 1), dict(_addressees(arguments))
    reached = any(each.endswith(f"/{name}") and fnmatchcase(node, each) for each in addressees)
    for addressee, source in addressees.items():
        its_namespace, _, its_name = addressee.rpartition("/")
        alike = its_namespace == namespace or difflib.get_close_matches(its_name, [name], 1, ALIKE)
        mistyped = alike and its_name not in (*NODE_PARAMETERS, "*", "**")
        if mistyped or (its_name == name and not reached):
            raise BadInputError(f"{source}: {addressee} would be ignored, as this node is {node}")
