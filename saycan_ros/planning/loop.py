"""The SayCan loop."""

import time
from collections import Counter
from dataclasses import dataclass, field

from saycan_ros.core import decision as outcomes
from saycan_ros.core.decision import Attempt, Option, Situation, TaskResult, clean_instruction
from saycan_ros.core.errors import (
    RefusedError,
    SayCanError,
    StepFailedError,
)
from saycan_ros.core.goal import Goal, describe, normalised, unmet
from saycan_ros.core.ports import Arm, Eyes, Observer
from saycan_ros.core.scene import Scene
from saycan_ros.core.skill import DONE
from saycan_ros.planning.decide import Decider
from saycan_ros.planning.relevance import require_consistent


@dataclass
class Task:
    """One instruction, from its words to its outcome."""

    eyes: Eyes
    arm: Arm
    decider: Decider
    observer: Observer
    max_steps: int
    goal: Goal = ()
    history: list[Attempt] = field(default_factory=list)
    error: SayCanError | None = None

    def run(self, instruction: str) -> TaskResult:
        try:
            outcome, reason = self._loop(clean_instruction(instruction))
        except SayCanError as error:
            self.error = error
            outcome, reason = outcomes.ended_by(error).outcome, str(error)
        outcome = self._stuck() if outcome == outcomes.REFUSED else outcome
        return TaskResult(outcome, reason, self.goal, tuple(self.history))

    def _loop(self, instruction: str) -> tuple[str, str]:
        rested_s, scene = time.monotonic(), self.eyes.look()
        self.goal = normalised(self.decider.language.goal(instruction, scene), scene)
        if not self.goal:
            raise RefusedError("I found nothing to do in that instruction")
        require_consistent(self.goal)
        self.observer.goal_stated(self.goal)
        scene = self.eyes.look()  # The model may have taken long.
        while True:
            situation = Situation(instruction, self.goal, scene, tuple(self.history))
            decision = self.decider.decide(situation)
            waited_s = time.monotonic() - rested_s
            if (
                decision.chosen
                and decision.chosen.step != DONE
                and len(self.history) >= self.max_steps
            ):
                return outcomes.FAILED, f"the goal does not hold after {self.max_steps} steps"
            self.observer.decided(decision)
            if decision.chosen is None:
                raise RefusedError(decision.reason)
            if decision.chosen.step == DONE:
                return outcomes.SUCCEEDED, f"the camera shows {describe(self.goal)}"
            rested_s, scene = self._attempt(decision.chosen, waited_s)

    def _attempt(self, option: Option, waited_s: float) -> tuple[float, Scene]:
        """Act, then look. The step has worked only if the camera shows its effects."""
        reason = "it was interrupted"
        try:
            try:
                self.arm.perform(option.step)
                failure = ""
            except (RefusedError, StepFailedError) as error:
                failure = str(error)
            rested_s, scene = time.monotonic(), self.eyes.look()
            missing = unmet(self.decider.skills.effects(option.step), scene)
            reason = failure or "; ".join(effect.why_not() for effect in missing)
            return rested_s, scene
        finally:
            say, can = option.say.probability, option.can.probability
            self.history.append(Attempt(option.step, say, can, not reason, reason, waited_s))

    def _stuck(self) -> str:
        """A refusal promises that nothing moved."""
        if not self.history:
            return outcomes.REFUSED
        failures = Counter(attempt.step for attempt in self.history if not attempt.ok)
        exhausted = max(failures.values(), default=0) >= self.decider.max_tries
        return outcomes.FAILED if exhausted else outcomes.NEEDS_HELP
