"""Flags that several commands share."""

import argparse
from typing import Any

from saycan_ros.core.errors import BadInputError

FLAGS: dict[str, dict[str, Any]] = {
    "robot": {
        "metavar": "NAME|FILE",
        "help": "ur5e (the default), fr3, so101, or a profile's path",
    },
    "scene": {"metavar": "FILE", "help": "a scene file, in place of the demo's"},
    "model": {"metavar": "ID", "help": "a Hugging Face model's id, or a folder"},
    "seed": {"metavar": "N", "type": int, "help": "for the simulated camera's noise"},
    "fast": {"action": "store_true", "default": None, "help": "speed up simulated motion"},
    "peer": {"metavar": "HOST", "help": "the other machine, where there are two"},
    "set": {"metavar": "NAME=VALUE", "action": "append", "help": "any setting in docs/nodes.md"},
    "json": {"action": "store_true", "help": "one JSON document on stdout, the rest on stderr"},
}
SETTINGS = ("robot", "scene", "model", "seed", "fast", "peer")


def add_flags(parser: argparse.ArgumentParser, *names: str) -> None:
    for name in names:
        parser.add_argument(f"--{name}", **FLAGS[name])


def settings_given(options: argparse.Namespace) -> dict[str, object]:
    settings = {
        name: value for name in SETTINGS if (value := getattr(options, name, None)) is not None
    }
    for pair in getattr(options, "set", None) or ():
        name, equals, value = pair.partition("=")
        if not equals:
            raise BadInputError(f"--set takes NAME=VALUE, not {pair!r}")
        settings[name] = value
    return settings
