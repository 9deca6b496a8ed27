"""Try random steps and store how they went. Run it again to resume."""

import argparse
from pathlib import Path

from saycan_ros.cli import status
from saycan_ros.cli.flags import add_flags
from saycan_ros.cli.value import shared
from saycan_ros.core.errors import BadInputError

SIMULATED, REAL = 3000, 50


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--real", action="store_true", help="on the running arm, asking before and after each"
    )
    parser.add_argument(
        "--out", type=Path, metavar="FILE",
        help=f"default: {shared.SIMULATED_TRIALS}; for a real arm, the file of your real runs",
    )  # fmt: skip
    shared.add_simulation_flags(parser, f"{SIMULATED}, or {REAL} with --real")
    add_flags(parser, "peer")


def main(options: argparse.Namespace) -> int:
    count = shared.count_of(options, REAL if options.real else SIMULATED)
    if options.real:
        from saycan_ros.cli.value.operated import collect_real

        # Whoever gives one of these expects a simulator, and must not get a real motion.
        for name in filter(vars(options).get, ("robot", "shifted", "workers", "ray")):
            raise BadInputError(f"--{name} is for the simulator, and cannot go with --real")
        collect_real(options, count)
        return status.DONE
    from saycan_ros.value.trials import TrialStore

    store = TrialStore(options.out or shared.SIMULATED_TRIALS, create=True)
    shared.simulate(options, "training", count, store)
    print(f"{store.path} holds {sum(store.episodes().values())} trials")
    return status.DONE
