"""Dry runs: the same loop, in a world where each step simply has its declared effects."""

from collections.abc import Callable
from dataclasses import replace

from saycan_ros.core.decision import DRY_RUN, SUCCEEDED, TaskResult
from saycan_ros.core.goal import describe
from saycan_ros.core.ports import Library, Observer
from saycan_ros.core.record import Record
from saycan_ros.core.scene import Scene
from saycan_ros.core.skill import Skills, Step
from saycan_ros.planning.decide import Decider
from saycan_ros.planning.expecting import scene_after
from saycan_ros.planning.loop import Task


class ImaginedWorld:
    """Both Eyes and Arm."""

    def __init__(self, scene: Scene, skills: Skills) -> None:
        self._scene, self._skills = scene, skills

    def look(self) -> Scene:
        return self._scene

    def perform(self, step: Step) -> None:
        self._scene = scene_after(step, self._scene, self._skills)


def dry_run(
    instruction: str,
    scene: Scene,
    decider: Decider,
    observer: Observer,
    max_steps: int,
    note: Callable[[Record], None] = lambda _: None,
    library: Library | None = None,
) -> TaskResult:
    def noted(record: Record) -> None:
        note(replace(record, dry_run=True, result=record.result and _unclaimed(record.result)))

    world = ImaginedWorld(scene, decider.skills)
    task = Task(world, world, decider, observer, max_steps, note=noted, library=library)
    return _unclaimed(task.run(instruction))


def _unclaimed(result: TaskResult) -> TaskResult:
    if result.outcome == SUCCEEDED:
        how = "these steps would reach" if result.steps else "no step is needed for"
        result = replace(result, outcome=DRY_RUN, reason=f"{how} {describe(result.goal)}")
    return replace(result, reason=f"{result.reason}; nothing moved")
