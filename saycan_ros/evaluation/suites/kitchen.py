"""SayCan's 101 kitchen instructions, with repaired start states and model-labelled goal checks.

The instructions are read from the published file (CC BY 4.0): Ahn et al., "Do As I Can, Not As I
Say: Grounding Language in Robotic Affordances", 2022, arXiv:2204.01691.
"""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from saycan_ros.core.errors import BadInputError
from saycan_ros.evaluation.suites.judging import Fact, Outcome
from saycan_ros.evaluation.suites.notation import parse_outcomes
from saycan_ros.settings.files import read_bytes, read_yaml

USER = "user"
PLACES = ("close counter", "far counter", "table", "trash", USER)
ROBOT = "robot"
ROWS_FILE = Path(__file__).with_name("kitchen_rows.yaml")


@dataclass(frozen=True)
class KitchenEpisode:
    id: str
    task: str
    """The paper's family of instructions."""
    instruction: str
    places: dict[str, str]
    """Where each object starts. One that is held is absent."""
    held: str
    robot_at: str
    check: Callable[[Mapping[str, str], str, Sequence[str]], bool]
    """Judges the final places, what is held, and the route, which ends where the robot is."""


@dataclass(frozen=True)
class KitchenJudge:
    start: Mapping[str, str]
    outcomes: tuple[Outcome, ...]

    def __call__(self, places: Mapping[str, str], held: str, route: Sequence[str]) -> bool:
        robot_at = route[-1] if route else ""
        where = {**places, ROBOT: robot_at}
        if held and robot_at == USER:
            where[held] = USER

        def holds(fact: Fact) -> bool:
            if fact.relation == "via":
                return fact.target in route
            if fact.relation == "is":
                return held == fact.subject
            return where.get(fact.subject) == fact.target

        moved = {name for name, place in self.start.items() if places.get(name) != place}
        return any(
            all(map(holds, facts)) and moved <= {fact.subject for fact in facts}
            for facts in self.outcomes
        )


def kitchen_episodes(tsv: Path) -> list[KitchenEpisode]:
    labels = read_yaml(ROWS_FILE)
    instructions = _instructions(tsv, labels["instructions_sha256"])
    return [
        _episode(family, number, instructions[number - 1], row)
        for family, rows in labels["families"].items()
        for number, row in rows.items()
    ]


def _episode(family: str, number: int, instruction: str, row: dict[str, Any]) -> KitchenEpisode:
    places = {name: place for place, names in row["start"].items() for name in names}
    return KitchenEpisode(
        f"{family}/{number}",
        family,
        instruction,
        places,
        row.get("held", ""),
        row.get("robot_at", USER),
        KitchenJudge(dict(places), parse_outcomes(row["want"])),
    )


def _instructions(tsv: Path, sha256: str) -> list[str]:
    text = read_bytes(tsv).decode(errors="replace")
    rows = [line.split("\t") for line in text.splitlines()[1:] if line.strip()]
    instructions = [" ".join(cells[1].split()) for cells in rows if len(cells) > 1]
    if hashlib.sha256("\n".join(instructions).lower().encode()).hexdigest() != sha256:
        raise BadInputError(
            f"{tsv}: not SayCan's 101 instructions; use saycan_initial_condition_for_dataset_v0.tsv"
            " from data/ of github.com/say-can/say-can.github.io"
        )
    return instructions
