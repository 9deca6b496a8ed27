"""A folder of results: a journal to resume from, a summary, and a chart."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from scipy.stats import binomtest

from saycan_ros.core.decision import SUCCEEDED
from saycan_ros.core.errors import BadInputError
from saycan_ros.evaluation.suites import QUESTION
from saycan_ros.evaluation.trials import Record

FORMAT = 1


class Journal:
    """The settings on its first line, then one line for each finished episode."""

    def __init__(self, folder: Path, settings: dict[str, Any]) -> None:
        self._path, head = folder / "episodes.jsonl", {"format": FORMAT, **settings}
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with self._path.open("a+b") as file:
                file.seek(0)
                whole = file.read().rpartition(b"\n")  # A kill may have cut the last line short.
                lines = [json.loads(line) for line in whole[0].splitlines()]
                for key in (key for key in head if lines and lines[0].get(key) != head[key]):
                    raise BadInputError(
                        f"{folder} holds a run with another {key}; give another --out"
                    )
                self.records = [Record(**line) for line in lines[1:]]
                file.truncate(len(whole[0] + whole[1]))
            if not lines:
                self._write(head)
        except (AttributeError, OSError, TypeError, ValueError) as error:
            raise BadInputError(f"cannot use {self._path}: {error}") from error

    def add(self, record: Record) -> None:
        self._write(asdict(record))
        self.records.append(record)

    def _write(self, line: dict[str, Any]) -> None:
        with self._path.open("a", encoding="utf-8") as file:
            print(json.dumps(line), file=file)


def rate(hits: Iterable[bool]) -> dict[str, Any]:
    """With Wilson's 95% interval."""
    hits = list(hits)
    low, high = (
        binomtest(sum(hits), len(hits)).proportion_ci(method="wilson") if hits else (0.0, 1.0)
    )
    return {"count": sum(hits), "of": len(hits), "interval": [round(low, 3), round(high, 3)]}


def summary(records: Sequence[Record]) -> dict[str, dict[str, dict[str, Any]]]:
    """For each system, each measure's rate."""
    systems = {}
    for system in dict.fromkeys(record.system for record in records):
        own = [record for record in records if record.system == system]
        tags = sorted({tag for record in own for tag in record.tags})
        measures = {
            **{task: [r.right for r in own if r.task == task] for task in (r.task for r in own)},
            **{f"all {tag}": [r.right for r in own if tag in r.tags] for tag in tags},
            "all": [record.right for record in own],
            "false claims": [r.false_claim for r in own if r.outcome == SUCCEEDED],
            "asks when ambiguous": [r.asked for r in own if r.expects == QUESTION],
            "asks otherwise": [r.asked for r in own if r.expects != QUESTION],
        }
        systems[system] = {
            name: rate(hits) for name, hits in measures.items() if hits or name == "false claims"
        }
    return systems


def _in_words(rate: dict[str, Any]) -> str:
    low, high = (round(100 * end) for end in rate["interval"])
    return f"{rate['count']}/{rate['of']} ({low}-{high}%)"


def table(systems: dict[str, dict[str, dict[str, Any]]]) -> str:
    rows = [["", *systems]]
    for name in next(iter(systems.values())):
        rows.append([name, *(_in_words(measures[name]) for measures in systems.values())])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def draw(systems: dict[str, dict[str, dict[str, Any]]], title: str, path: Path) -> None:
    from matplotlib.figure import Figure

    names = list(next(iter(systems.values())))
    figure = Figure(
        figsize=(8, 1.6 + len(names) * (0.2 + 0.11 * len(systems))), layout="constrained"
    )
    axes, height = figure.subplots(), 0.8 / len(systems)
    for index, (system, measures) in enumerate(systems.items()):
        rates = [measures[name] for name in names]
        shares = [100 * r["count"] / max(r["of"], 1) for r in rates]
        errors = [
            [abs(s - 100 * r["interval"][end]) for s, r in zip(shares, rates, strict=True)]
            for end in (0, 1)
        ]
        rows = [row - 0.4 + height * (index + 0.5) for row in range(len(names))]
        axes.barh(rows, shares, height, xerr=errors, label=system, error_kw={"linewidth": 0.5})
    axes.set_yticks(range(len(names)), names)
    axes.set(xlim=(0, 100), xlabel="% of episodes, or of claims, with 95% intervals")
    axes.set_title(title, parse_math=False, fontsize=10)
    axes.invert_yaxis()
    figure.legend(loc="outside lower center", ncols=min(len(systems), 5))
    figure.savefig(path, dpi=110)
