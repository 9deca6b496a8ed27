"""Time the scorer beside its baselines."""

import argparse
import json
from functools import partial

from saycan_ros.cli import status
from saycan_ros.cli.flags import add_flags
from saycan_ros.cli.numbers import between
from saycan_ros.cli.terminal import show
from saycan_ros.core.errors import BadInputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--options", type=between(20, 20_000), nargs="+", default=[50, 500, 5000], metavar="N",
        help="how many to score; default: 50 500 5000",
    )  # fmt: skip
    parser.add_argument("--dtype", default="auto", help="auto, float32, bfloat16 or float16")
    add_flags(parser, "model", "seed", "json")


def main(options: argparse.Namespace) -> int:
    from saycan_ros.language import DEFAULT_MODEL, load_model
    from saycan_ros.skills import load_skills

    if (seed := options.seed or 0) < 0:
        raise BadInputError("--seed must be 0 or more")
    model = load_model(name := options.model or DEFAULT_MODEL, options.dtype)
    from saycan_ros.evaluation import speed
    from saycan_ros.language.model import Model

    if type(model) is not Model:
        raise BadInputError("the baselines need a causal model that runs on this machine")
    tell, rows = partial(show, as_json=options.json), []
    tell(f"{name} on {model.network.device}; batches are scaled up from {speed.SAMPLE} options")
    tell(
        "options   batches      log_probs           best      generate  vs best  nats apart  winner"
    )
    for row in speed.measure(model, load_skills(), options.options, seed):
        rows.append(row)
        batches_s, all_s, best_s, generate_s = (
            row[f"{key}_s"] for key in ("batches", "log_probs", "best", "generate")
        )
        tell(
            f"{row['options']:7} {batches_s:7.1f} s {all_s:6.2f} s {batches_s / all_s:4.1f}x "
            f"{best_s:6.2f} s {batches_s / best_s:4.0f}x "
            f"{generate_s:11.2f} s {generate_s / best_s:7.1f}x "
            f"{row['largest_difference']:11.5f}  {'same' if row['same_winner'] else 'DIFFERS'}"
        )
    if options.json:
        print(json.dumps({"model": name, "dtype": options.dtype, "sizes": rows}, indent=2))
    return status.DONE if all(row["same_winner"] for row in rows) else status.NOT_DONE
