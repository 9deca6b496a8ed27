"""What the SayCan loop talks to. Each has an implementation in-process and one across ROS."""

from collections.abc import Callable, Generator, Iterable, Sequence
from typing import Protocol

from saycan_ros.core.decision import CanScore, Decision, Routine, SayScore, Situation
from saycan_ros.core.goal import Goal
from saycan_ros.core.reading import Question, Understanding
from saycan_ros.core.scene import Scene
from saycan_ros.core.skill import Step


class Eyes(Protocol):
    def look(self) -> Scene:
        """The scene in a new frame, taken since the arm last moved."""


class Language(Protocol):
    def read(self, instruction: str, scene: Scene) -> Understanding:
        """What the instruction may mean. It may name things that are not in the scene.

        Raises RefusedError when the instruction cannot be put as a goal for this arm.
        """

    def say(
        self, situation: Situation, options: Sequence[Step], weights: Sequence[float]
    ) -> Sequence[SayScore]:
        """Each option's probability of being the next step.

        Exact for the option that maximises probability x weight, and for its nearest rivals by
        probability alone; the rest may be upper bounds. A weight of 0 rules an option out.
        """


class Value(Protocol):
    def can(
        self, scene: Scene, options: Sequence[Step], paths: bool = False, instruction: str = ""
    ) -> Sequence[CanScore]:
        """Each option's chance of working. With `paths`, its whole motion is planned too.

        `instruction` bears only on each score's `progress`.
        """


class Arm(Protocol):
    def perform(self, step: Step) -> None:
        """Return once the arm is at rest again, or raise a SayCanError that says why not."""


class Library(Protocol):
    def recall(self, situation: Situation) -> Iterable[Routine]:
        """The learned skills that are nearest to the instruction, with each choice of arguments."""

    def run(self, step: Step, scene: Callable[[], Scene]) -> Generator[Step, None, None]:
        """A recalled skill's moves, each from the scene as it is then. It may refuse."""


class Observer(Protocol):
    def ask(self, question: Question) -> int | None:
        """The index of the choice that the user meant; None for none of them, or no answer."""

    def goal_stated(self, goal: Goal) -> None:
        """Called before anything moves, and again if another way to the same end is taken."""

    def decided(self, decision: Decision) -> None:
        """Called before the chosen step is performed. Raising CancelledError ends the task."""
