"""A suite whose scenes are drawn at random and whose instructions come from templates."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from saycan_ros.core.errors import BadInputError
from saycan_ros.evaluation.suites.episode import GOAL, Check, Episode, read_split
from saycan_ros.evaluation.suites.scatter import Dealer, Table
from saycan_ros.settings.profile import Profile

MARGIN_M = 0.03
"""By which the thing that a spatial phrase means beats the next."""
MAX_DRAWS = 2000


@dataclass(frozen=True)
class Draw:
    table: Table
    check: Check
    slots: Mapping[str, str] = field(default_factory=dict)
    """What the templates' fields stand for."""


@dataclass(frozen=True)
class Task:
    name: str
    draw: Callable[[Dealer], Draw | None]
    """None if chance gave a scene that does not suit; it is then drawn again."""
    tags: tuple[str, ...] = ()
    expects: str = GOAL
    worded_as: str = ""
    """Another task, whose templates this one shares."""


@dataclass(frozen=True)
class Suite:
    name: str
    tasks: Sequence[Task]
    shuffle: bool = True
    """So that an object's place in the scene file says nothing of its part in the task."""

    def episodes(self, profile: Profile, split: str, per_task: int) -> list[Episode]:
        templates = read_split("templates", split)[self.name]
        episodes = []
        for task in self.tasks:
            wordings = templates[task.worded_as or task.name]
            for index in range(per_task):
                dealer = Dealer(profile, self.name, task.name, split, index)
                draw = _suitable(task, dealer)
                pieces = draw.table.pieces
                episode = Episode(
                    f"{task.name}/{index}",
                    task.name,
                    wordings[index % len(wordings)].format_map(draw.slots),
                    Table(tuple(dealer.shuffled(pieces)) if self.shuffle else pieces).content(),
                    task.expects,
                    draw.check,
                    frozenset(task.tags),
                )
                episodes.append(episode)
        return episodes


def _suitable(task: Task, dealer: Dealer) -> Draw:
    for _ in range(MAX_DRAWS):
        if draw := task.draw(dealer):
            return draw
    raise BadInputError(f"this robot's table has no room for the task {task.name!r}")


def place_slots(zone: str) -> dict[str, str]:
    preposition = "on" if zone.endswith("side") else "in"
    return {"place": zone, "at_place": f"{preposition} the {zone}"}
