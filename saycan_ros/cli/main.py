"""The entry point. Each command imports what it needs only once it runs, so that help is quick."""

import argparse
import os
import signal
import sys
from collections.abc import Sequence
from types import ModuleType
from typing import NoReturn

from saycan_ros.cli import (
    adapt,
    bench,
    calibrate,
    do,
    doctor,
    enable,
    evaluate,
    learn,
    perceive,
    plan,
    replay,
    report,
    run,
    skills,
    stop,
    teach,
    up,
    value,
    watch,
)
from saycan_ros.cli.status import BAD_INPUT, INTERRUPTED, NOT_DONE
from saycan_ros.core.errors import BadInputError, SayCanError
from saycan_ros.core.libraries import not_installed

COMMANDS = (
    run, plan, up, doctor, calibrate, enable, stop, do, perceive, teach, evaluate, bench, adapt,
    value, learn, skills, watch, replay, report,
)  # fmt: skip


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInputError(f"{message} (see {self.prog} --help)")


def build_parser() -> Parser:
    parser = Parser(prog="saycan", description="Instruct a robot arm in plain language.")
    _add_commands(parser, COMMANDS)
    return parser


def _add_commands(parser: argparse.ArgumentParser, modules: Sequence[ModuleType]) -> None:
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in modules:
        name = getattr(module, "NAME", module.__name__.rpartition(".")[2])
        command = commands.add_parser(
            name, help=module.__doc__, description=module.__doc__, allow_abbrev=False
        )
        if hasattr(module, "COMMANDS"):
            _add_commands(command, module.COMMANDS)
        else:
            command.set_defaults(main=module.main)
            module.add_arguments(command)


def main(arguments: Sequence[str] | None = None) -> int:
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        options = build_parser().parse_args(arguments)
        return int(options.main(options))
    except SayCanError as error:
        print("saycan:", *str(error).split(), file=sys.stderr)
        return BAD_INPUT if isinstance(error, BadInputError) else NOT_DONE
    except ModuleNotFoundError as error:
        print("saycan:", not_installed(str(error.name)), file=sys.stderr)
        return NOT_DONE
    except KeyboardInterrupt:
        print("saycan: interrupted", file=sys.stderr)
        return INTERRUPTED
