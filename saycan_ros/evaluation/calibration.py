"""KnowNo's split conformal calibration, on the tuning wordings."""

import math
from collections.abc import Sequence

from saycan_ros.core.reading import Reading, Understanding
from saycan_ros.core.scene import Scene
from saycan_ros.evaluation import trials
from saycan_ros.evaluation.rule_system import Rules
from saycan_ros.evaluation.suites import REFUSAL, SUITES
from saycan_ros.evaluation.systems import Parts, closed_loop
from saycan_ros.language.reader import FLOOR
from saycan_ros.motion.robot import Robot

EPISODES = {"wording": 10}
OTHER_EPISODES = 3


class _Told(Rules):
    """Takes one reading as given, and the model's after that."""

    def __init__(self, parts: Parts, reading: Reading) -> None:
        self._parts, self._first = parts, [Understanding((reading,))]

    def read(self, instruction: str, scene: Scene) -> Understanding:
        return self._first.pop() if self._first else self._parts.language.read(instruction, scene)


def calibration_trials(robot: Robot, parts: Parts) -> list[trials.Trial]:
    return [
        trial
        for suite in SUITES
        for trial in trials.table_trials(
            suite, "tuning", EPISODES.get(suite, OTHER_EPISODES), robot, parts.skills, True, 0.0
        )
    ]


def true_probability(trial: trials.Trial, parts: Parts) -> float:
    """Of the likeliest outcome that the judge accepts once carried out; 0 if there is none."""
    for outcome, chance in parts.language.reader.outcomes(trial.instruction, trial.world().look()):
        if not isinstance(outcome, Reading):
            if trial.expects == REFUSAL:
                return chance
        elif trials.run("", closed_loop(parts.decider(_Told(parts, outcome))), trial).right:
            return chance
    return 0.0


def threshold(true_probabilities: Sequence[float], coverage: float) -> float:
    """The highest at which a new request's true reading is still among those that reach it, with
    probability `coverage`. If none is, the lowest that the search allows."""
    rank = math.floor((1 - coverage) * (len(true_probabilities) + 1) + 1e-9)
    return min(max([0.0, *sorted(true_probabilities)][rank], FLOOR), 1 - FLOOR)
