"""Judge a value model on freshly simulated trials, or on stored ones."""

from __future__ import annotations

import argparse
import json
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Any

from saycan_ros.cli import status
from saycan_ros.cli.flags import add_flags
from saycan_ros.cli.terminal import progress, show
from saycan_ros.cli.value import shared
from saycan_ros.core.errors import BadInputError

if TYPE_CHECKING:
    from saycan_ros.value.trials import Trial

NAME = "eval"
TRIALS = 300
COLUMNS = {
    "trials": "d", "failed": ".2f", "auroc": ".3f", "calibration_error": ".3f", "brier": ".3f",
    "of_constant": ".2f",
}  # fmt: skip


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", type=Path, metavar="TRIALS", help="default: fresh ones")
    shared.add_simulation_flags(parser, str(TRIALS))
    parser.add_argument("--keep", type=Path, metavar="FILE", help="store the trials, to resume")
    parser.add_argument(
        "--out", type=Path, default=Path("saycan-eval/value"), metavar="DIR",
        help="for the results; default: saycan-eval/value",
    )  # fmt: skip
    add_flags(parser, "value", "json")


def _fresh(options: argparse.Namespace) -> list[Trial]:
    from saycan_ros.value.trials import TrialStore

    count = shared.count_of(options, TRIALS)
    with tempfile.TemporaryDirectory() as folder:
        store = TrialStore(options.keep or Path(folder, "trials.db"), create=True)
        series = shared.simulate(options, "judging", count, store)
        return [trial for trial in store.read().values() if trial.episode in series][:count]


def _unseen(trials: list[Trial], model: Path) -> list[Trial]:
    """Those that `finetune` fitted it to would flatter it."""
    from saycan_ros.value.card import read_card

    fitted = set(read_card(model).adapted_on)
    if not (unseen := [trial for trial in trials if trial.digest not in fitted]):
        raise BadInputError(f"{model} was adapted on all these trials; judge it on others")
    if len(unseen) < len(trials):
        progress(f"left out: {len(trials) - len(unseen)} trials that the model was adapted on")
    return unseen


def _table(rows: dict[str, dict[str, Any]]) -> str:
    width = max(map(len, rows))
    lines = [" " * width + "".join(f"  {name.replace('_', ' '):>6}" for name in COLUMNS)]
    for title, row in rows.items():
        cells = (
            f"{'' if row[name] is None else format(row[name], style):>{max(len(name), 6)}}"
            for name, style in COLUMNS.items()
        )
        lines.append("  ".join([title.ljust(width), *cells]))
    return "\n".join(lines)


def main(options: argparse.Namespace) -> int:
    trials = shared.usable_trials(options.files) if options.files else []
    path = shared.model_path(options.value, real=any(trial.real for trial in trials))
    try:
        options.out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInputError(f"{options.out}: {error.strerror}") from error
    trials = _unseen(trials, path) if trials else _fresh(options)
    from saycan_ros.value import judging
    from saycan_ros.value.model import ValueModel

    model, allowed = ValueModel.load(path), [trial for trial in trials if trial.usable]
    if not allowed:
        raise BadInputError("the hard checks allowed none of these trials; give more --trials")
    results = judging.judge(model, shared.encoded(allowed, model.encoder), trials)
    judging.draw(model, allowed, results, options.out)
    document = json.dumps({"format": 1, "model": str(path), **results}, indent=2)
    (options.out / "results.json").write_text(document + "\n")
    rows = {"Can": results["can"], "each skill's base rate": results["base_rates"]}
    rows |= {f"  {skill}": row for skill, row in results["skills"].items()}
    show(f"{_table(rows)}\nsaved in {options.out}", options.json)
    if options.json:
        print(document)
    return status.DONE
