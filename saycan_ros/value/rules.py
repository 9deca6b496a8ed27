"""Can from the hard checks alone: 1 for a step that passes them all, and 0 with the reason."""

from collections.abc import Callable, Sequence

from saycan_ros.core.decision import CanScore
from saycan_ros.core.errors import RefusedError
from saycan_ros.core.scene import Scene
from saycan_ros.core.skill import Skills, Step
from saycan_ros.motion.checks import HardChecks
from saycan_ros.motion.robot import Robot
from saycan_ros.motion.targets import LastingError


class RuleValue:
    """`robot` may be a function that gives the present one, where a driver can change it."""

    def __init__(self, robot: Robot | Callable[[], Robot], skills: Skills) -> None:
        self._robot, self._skills = robot if callable(robot) else lambda: robot, skills

    def can(
        self, scene: Scene, options: Sequence[Step], paths: bool = False, instruction: str = ""
    ) -> list[CanScore]:
        checks = HardChecks(self._robot(), self._skills, scene)

        def score(step: Step) -> CanScore:
            try:
                checks.quick(step)
                if paths:
                    checks.path(step)
            except RefusedError as error:
                return CanScore(0.0, str(error), isinstance(error, LastingError), error.blocker)
            return CanScore(1.0)

        return [score(step) for step in options]
