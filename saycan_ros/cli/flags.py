"""Flags that several commands share."""

from __future__ import annotations

import argparse
from collections.abc import Collection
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


def _assigned(options: argparse.Namespace) -> dict[str, object]:
    """By `--set`. Of two values for one name the later holds, as with any flag."""
    settings: dict[str, object] = {}
    for pair in getattr(options, "set", None) or ():
        name, equals, value = pair.partition("=")
        if not equals:
            raise BadInputError(f"--set takes NAME=VALUE, not {pair!r}")
        settings[name.removesuffix(":").strip()] = value.strip()
    return settings


def settings_given(options: argparse.Namespace) -> dict[str, object]:
    flags = {name: v for name in SETTINGS if (v := getattr(options, name, None)) is not None}
    return flags | _assigned(options)


def allow_only(options: argparse.Namespace, names: Collection[str]) -> None:
    """For commands that start no nodes, and so have no use for most settings."""
    for name in sorted(_assigned(options).keys() - names):
        raise BadInputError(f"--set takes one of {', '.join(names)} here, not {name}")


def language_settings(settings: dict[str, object]) -> LanguageParameters:
    from saycan_ros.settings.parameters import LanguageParameters
    from saycan_ros.settings.schema import settings_for

    return settings_for(LanguageParameters, settings)


def learner_settings(options: argparse.Namespace) -> LearnerParameters:
    from saycan_ros.settings.parameters import LearnerParameters
    from saycan_ros.settings.schema import validated

    own = {name: vars(options).get(name) for name in ("teacher", "writer", "workers", "ray")}
    given = {name: value for name, value in own.items() if value is not None}
    return validated(LearnerParameters, given | settings_given(options), "setting")


def in_process_language(options: argparse.Namespace) -> LanguageParameters:
    language = language_settings(settings_given(options))
    allow_only(options, type(language).model_fields)
    return language
