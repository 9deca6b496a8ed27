"""Distinct achievements over the iterations of practice."""

import itertools
from collections.abc import Sequence
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from saycan_ros.core.lesson import FAILED, Lesson

FILE = "achievements.png"


def achievements(lessons: Sequence[Lesson]) -> list[int]:
    """How many kinds of goal had been mastered after each iteration."""
    kinds = ({lesson.kind} if lesson.skill else set[str]() for lesson in lessons)
    return [len(so_far) for so_far in itertools.accumulate(kinds, lambda old, new: old | new)]


def draw(lessons: Sequence[Lesson], folder: Path) -> None:
    counts, figure = [0, *achievements(lessons)], Figure((7, 4), layout="constrained")
    axes = figure.subplots()
    axes.step(range(len(counts)), counts, where="post", label="distinct achievements")
    failed = [n for n, lesson in enumerate(lessons, 1) if lesson.outcome == FAILED]
    axes.plot(failed, [counts[n] for n in failed], "x", label="a task that failed")
    minutes = sum(lesson.seconds for lesson in lessons) / 60
    axes.set(xlabel=f"iteration ({minutes:.0f} minutes in all)", ylim=(0, counts[-1] + 1))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(integer=True))
    axes.legend(loc="upper left")
    figure.savefig(draft := folder / f".{FILE}.part", format="png")
    draft.replace(folder / FILE)
