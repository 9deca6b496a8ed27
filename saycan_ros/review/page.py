"""A bag's tasks as one HTML page, with no script and nothing to fetch."""

import base64
import contextlib
import itertools
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import jinja2
import numpy as np

from saycan_ros.core.decision import CAUTIOUS, Attempt, Option
from saycan_ros.core.goal import describe
from saycan_ros.core.record import Record, sequel
from saycan_ros.core.scene import Scene
from saycan_ros.review import summary

RIVALS, GENERATOR = 4, "saycan report"


@dataclass(frozen=True)
class Picture:
    source: str
    size: tuple[int, int]
    boxes: list[list[float]]
    """Round the things that the step names: left, top, width and height."""


@dataclass(frozen=True)
class Row:
    """One decision, and what came of it."""

    record: Record
    options: list[Option]
    attempt: Attempt | None
    pictures: dict[str, Picture]
    moving_s: float


def _picture(scene: Scene, names: Sequence[str]) -> Picture:
    snapshot = scene.snapshot
    assert snapshot is not None
    boxes = (thing.box for thing in scene.things if thing.box and thing.name in names)
    corners = [snapshot.project(box.corners()) for box in boxes]
    return Picture(
        f"data:image/jpeg;base64,{base64.b64encode(snapshot.color_jpeg).decode()}",
        snapshot.color().shape[1::-1],
        [[*spots.min(axis=0).round(), *np.ptp(spots, axis=0).round()] for spots in corners],
    )


def _row(record: Record, following: Record | None) -> Row:
    assert record.decision is not None
    attempt, after = sequel(record, following)
    names = record.decision.chosen.step.args if record.decision.chosen else ()
    before: Scene | None = record.situation.scene
    if record.dry_run:  # Nothing was tried, and only the first scene was seen.
        attempt, before, after = None, None if record.steps else before, None
    scenes = {"before": before, "after": after}
    rested_s = following.stamp_s - following.waited_s if attempt and following else 0.0
    return Row(
        record, summary.leading(record.decision, RIVALS), attempt,
        {when: _picture(s, names) for when, s in scenes.items() if s and s.snapshot},
        max(0.0, rested_s - record.stamp_s),
    )  # fmt: skip


def is_ours(path: Path) -> bool:
    """An earlier report may be replaced, and no other file."""
    with contextlib.suppress(OSError), path.open("rb") as file:
        return GENERATOR.encode() in file.read(500)
    return False


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "."), autoescape=True,
        undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True,
    )  # fmt: skip
    environment.globals |= {"scores": summary.scores, "describe": describe, "cautious": CAUTIOUS}
    environment.filters["clock"] = lambda s: time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(s))
    return environment.get_template("page.html")


def render(title: str, records: Sequence[Record], notes: Sequence[str]) -> str:
    tasks = []
    for _, group in itertools.groupby(records, lambda record: record.task):
        own = list(group)
        rows = [_row(r, after) for r, after in itertools.zip_longest(own, own[1:]) if r.decision]
        scene = own[-1].situation.scene
        seen = _picture(scene, ()) if scene.snapshot and not rows else None
        tasks.append({"first": own[0], "last": own[-1], "rows": rows, "seen": seen})
    return _template().render(title=title, tasks=tasks, notes=notes, generator=GENERATOR)
