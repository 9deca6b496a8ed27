"""What the value commands have in common."""

from __future__ import annotations

import argparse
import contextlib
import itertools
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from saycan_ros.cli.flags import add_flags
from saycan_ros.cli.numbers import between
from saycan_ros.cli.terminal import progress
from saycan_ros.core.errors import BadInputError

if TYPE_CHECKING:
    from saycan_ros.value.encoder import Encoder
    from saycan_ros.value.examples import Examples
    from saycan_ros.value.trials import Trial, TrialStore

SIMULATED_TRIALS = Path("saycan-trials.db")
ROBOTS = ("ur5e", "fr3", "so101")
MAX_TRIALS, MAX_WORKERS = 100_000, 4096


def add_simulation_flags(parser: argparse.ArgumentParser, trials: str) -> None:
    parser.add_argument(
        "--trials", type=between(1, MAX_TRIALS), metavar="N", help=f"default: {trials}"
    )
    parser.add_argument("--robot", metavar="NAME|FILE", help="default: the three shipped, in turn")
    parser.add_argument("--shifted", action="store_true", help="more slippery, camera off, dim")
    add_flags(parser, "workers", "ray", "seed")


def add_lab_file(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--file", type=Path, help="of trials; default: those of your real runs")


def real_trials() -> Path:
    from saycan_ros.value.trials import lab_trials

    if not (path := lab_trials()).exists():
        raise BadInputError(
            f"a real arm has stored no trial in {path} yet; "
            "make some with `saycan value collect --real`, or name another file"
        )
    return path


def count_of(options: argparse.Namespace, default: int) -> int:
    if (options.seed or 0) < 0:
        raise BadInputError("--seed must be 0 or more")
    if options.workers is not None and not 1 <= options.workers <= MAX_WORKERS:
        raise BadInputError(f"--workers must be from 1 to {MAX_WORKERS}")
    return int(options.trials or default)


def simulate(options: argparse.Namespace, purpose: str, count: int, store: TrialStore) -> set[str]:
    """Add episodes to `store` until it has `count` trials of this series. Gives their names."""
    from tqdm import tqdm

    from saycan_ros.evaluation import collecting, workers
    from saycan_ros.settings.profile import load_profile, profile_path

    robots = [str(profile_path(options.robot))] if options.robot else ROBOTS
    for robot in robots:
        load_profile(robot).require_simulation()
    series = [
        collecting.Episode(robot, purpose, options.seed or 0, index, options.shifted)
        for index, robot in zip(range(count), itertools.cycle(robots))
    ]
    stored, names = store.episodes(), set()
    left = [episode for episode in series if str(episode) not in stored]
    results = workers.each(collecting.run, left, options.workers, options.ray or "")
    with contextlib.closing(results), tqdm(desc="simulating", total=count, unit="trial") as bar:
        for name in map(str, series):
            names.add(name)
            bar.update(min(stored.get(name) or len(store.add(next(results))), count - bar.n))
            if bar.n == count:
                break
    return names


def _stored(path: Path) -> Iterable[Trial]:
    if path.is_dir() or path.suffix in (".mcap", ".db3", ".zstd"):
        from saycan_ros.ros.bag_reader import Bag
        from saycan_ros.value.keeping import trials_in

        return trials_in(stored.value() for stored in Bag(path, progress).records()[0])
    from saycan_ros.value.trials import TrialStore

    return TrialStore(path).read().values()


def usable_trials(paths: Sequence[Path]) -> list[Trial]:
    """A trial that is in several files counts once, with the label that the first gives it."""
    found: dict[object, Trial] = {}
    for trial in itertools.chain.from_iterable(map(_stored, paths)):
        found.setdefault((trial.episode, trial.step, trial.scene.snapshot), trial)
    if not (trials := [trial for trial in found.values() if trial.usable]):
        raise BadInputError(f"there is no labelled trial in {' or '.join(map(str, paths))}")
    return trials


def encoded(trials: Sequence[Trial], encoder: Encoder, physics: bool = False) -> Examples:
    from tqdm import tqdm

    from saycan_ros.value.examples import Examples

    return Examples.of(tqdm(trials, "encoding", unit="trial"), encoder, physics)


def model_path(setting: str | None, real: bool) -> Path:
    from saycan_ros.value.card import AUTO, choose, read_card

    if (path := choose(setting or AUTO, real)) is None:
        raise BadInputError("this needs a value model, and the hard checks alone are none")
    read_card(path)
    return path
