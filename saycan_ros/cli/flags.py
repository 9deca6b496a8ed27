"""Flags that several commands share."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, Any

from saycan_ros.core.errors import BadInputError

if TYPE_CHECKING:
    from saycan_ros.settings.parameters import LanguageParameters, LearnerParameters

FLAGS: dict[str, dict[str, Any]] = {
    "robot": {
        "metavar": "NAME|FILE",
        "help": "ur5e (the default), fr3, so101, ur5e-wrist, or a profile's path",
    },
    "scene": {"metavar": "FILE", "help": "a scene file, in place of the demo's"},
    "model": {"metavar": "ID", "help": "a Hugging Face model's id, a folder, or a server's URL"},
    "adapter": {"metavar": "DIR", "help": "a folder from `saycan adapt`, shipped or none"},
    "value": {
        "metavar": "FILE",
        "help": "a value model, shipped, or rules for the hard checks alone",
    },
    "library": {"metavar": "DIR", "help": "the folder of learned skills, or none"},
    "seed": {"metavar": "N", "type": int, "help": "for sampling and the simulated camera's noise"},
    "fast": {"action": "store_true", "default": None, "help": "speed up simulated motion"},
    "record": {"metavar": "DIR", "help": "write a bag to this new folder"},
    "video": {"metavar": "FILE", "type": Path, "help": "save the simulator as a new .mp4 or .gif"},
    "workers": {"metavar": "N", "type": int, "help": "default: one for each core"},
    "ray": {"metavar": "ADDRESS", "help": "a Ray cluster, or auto"},
    "peer": {"metavar": "HOST", "help": "the other machine, where there are two"},
    "set": {"metavar": "NAME=VALUE", "action": "append", "help": "any setting in docs/nodes.md"},
    "json": {"action": "store_true", "help": "one JSON document on stdout, the rest on stderr"},
}
SETTINGS = (
    "robot", "scene", "model", "adapter", "value", "library", "seed", "fast", "record", "peer",
)  # fmt: skip


def add_flags(parser: argparse.ArgumentParser, *names: str) -> None:
    for name in names:
        parser.add_argument(f"--{name}", **FLAGS[name])


def add_bag_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("bag", type=Path, help="a bag's folder, or one of its files")
    for name, default in (("start", 0.0), ("end", float("inf"))):
        parser.add_argument(
            f"--{name}", type=float, default=default, metavar="S",
            help="in seconds after the bag's first decision",
        )  # fmt: skip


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


def language_settings(settings: dict[str, object]) -> LanguageParameters:
    from saycan_ros.settings.files import validated
    from saycan_ros.settings.parameters import LanguageParameters

    given = {name: v for name, v in settings.items() if name in LanguageParameters.model_fields}
    return validated(LanguageParameters, given, "setting")


def learner_settings(options: argparse.Namespace) -> LearnerParameters:
    from saycan_ros.settings.files import validated
    from saycan_ros.settings.parameters import LearnerParameters

    own = {name: vars(options).get(name) for name in ("teacher", "writer", "workers", "ray")}
    given = {name: value for name, value in own.items() if value is not None}
    return validated(LearnerParameters, given | settings_given(options), "setting")


def in_process_language(options: argparse.Namespace) -> LanguageParameters:
    """For commands that start no nodes, where `--set` can only be meant for the model."""
    language = language_settings(settings := settings_given(options))
    for name in sorted(settings.keys() - {*SETTINGS, *type(language).model_fields}):
        raise BadInputError(
            f"--set takes one of {', '.join(type(language).model_fields)} here, not {name}"
        )
    return language
