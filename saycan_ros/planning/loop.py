"""The SayCan loop."""

import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field, replace
from functools import reduce

from saycan_ros.core import decision as outcomes
from saycan_ros.core.decision import (
    Attempt,
    Decision,
    Option,
    Situation,
    TaskResult,
    clean_instruction,
)
from saycan_ros.core.errors import RefusedError, SayCanError, StepFailedError
from saycan_ros.core.goal import Goal, assume, describe, relation, unmet
from saycan_ros.core.ports import Arm, Eyes, Observer
from saycan_ros.core.reading import Wish
from saycan_ros.core.scene import Scene
from saycan_ros.core.skill import DONE, Skills, Step
from saycan_ros.planning.asking import agreed_reading
from saycan_ros.planning.decide import Decider


def expected_after(step: Step, scene: Scene, skills: Skills) -> Scene:
    return reduce(assume, (*skills.effects(step), relation("parked")), scene)


@dataclass
class Task:
    """One instruction, from its words to its outcome."""

    eyes: Eyes
    arm: Arm
    decider: Decider
    observer: Observer
    max_steps: int
    thinker: Executor | None = None
    """Where the next step is decided while the arm moves."""
    keep: Callable[[Situation, Attempt, Scene | None], None] = lambda *_: None
    """Told of each step that moved the arm, with the scene after it unless it was cut short."""
    looks_round: bool = False
    """The camera is on the wrist, so the instruction is read only once the arm has gone home."""
    goal: Goal = ()
    history: list[Attempt] = field(default_factory=list)
    error: SayCanError | None = None
    _rested_s: float = field(default_factory=time.monotonic)

    def run(self, instruction: str) -> TaskResult:
        try:
            instruction, provisional = clean_instruction(instruction), True
            if self.looks_round and not self.eyes.look().parked:
                self.goal = (relation("parked"),)
                self.observer.goal_stated(self.goal)
                self._pursue(instruction, ())
            while provisional:
                reading = agreed_reading(
                    instruction, self.eyes.look(), self.decider.language, self.observer
                )
                self._pursue(instruction, reading.wishes)
                provisional = reading.provisional
            outcome, reason = outcomes.SUCCEEDED, f"the camera shows {describe(self.goal)}"
        except SayCanError as error:
            self.error = error
            outcome, reason = outcomes.ended_by(error).outcome, str(error)
        outcome = self._stuck() if outcome == outcomes.REFUSED else outcome
        return TaskResult(outcome, reason, self.goal, tuple(self.history))

    def _pursue(self, instruction: str, wishes: tuple[Wish, ...]) -> None:
        scene, ahead = self.eyes.look(), None
        while True:
            situation = Situation(instruction, self.goal, scene, tuple(self.history), wishes)
            decision = self._confirmed(ahead, situation) or self.decider.decide(situation)
            waited_s, chosen = time.monotonic() - self._rested_s, decision.chosen
            if decision.situation.goal != self.goal:
                self.goal = decision.situation.goal
                self.observer.goal_stated(self.goal)
            if chosen and chosen.step != DONE and len(self.history) >= self.max_steps:
                raise SayCanError(f"the goal does not hold after {self.max_steps} steps")
            self.observer.decided(decision)
            if chosen is None:
                raise RefusedError(decision.reason)
            if chosen.step == DONE:
                return
            ahead = self._think_ahead(decision.situation, chosen.step)
            scene = self._attempt(decision.situation, chosen, waited_s)

    def _think_ahead(self, now: Situation, step: Step) -> Future[Decision] | None:
        scene = expected_after(step, now.scene, self.decider.skills)
        then = replace(now, scene=scene, history=(*now.history, Attempt(step, 1.0, 1.0, ok=True)))
        return self.thinker.submit(self.decider.decide, then, paths=False) if self.thinker else None

    def _confirmed(self, ahead: Future[Decision] | None, now: Situation) -> Decision | None:
        """An error in thinking ahead only costs the guess. One that lasts comes up again."""
        if ahead is None or not now.history[-1].ok or ahead.exception():
            return None
        return self.decider.confirm(ahead.result(), now)

    def _attempt(self, before: Situation, option: Option, waited_s: float) -> Scene:
        """Act, then look. The step has worked only if the camera shows its effects."""
        reason, moved, scene = "it was interrupted", True, None
        try:
            try:
                self.arm.perform(option.step)
                failure = ""
            except (RefusedError, StepFailedError) as error:
                failure, moved = str(error), isinstance(error, StepFailedError)
            self._rested_s, scene = time.monotonic(), self.eyes.look()
            missing = unmet(self.decider.skills.effects(option.step), scene)
            reason = failure or "; ".join(effect.why_not() for effect in missing)
            return scene
        finally:
            say, can = option.say.probability, option.can.probability
            self.history.append(Attempt(option.step, say, can, not reason, reason, waited_s))
            if moved:
                self.keep(before, self.history[-1], scene)

    def _stuck(self) -> str:
        """A refusal promises that nothing moved."""
        if not self.history:
            return outcomes.REFUSED
        failures = Counter(attempt.step for attempt in self.history if not attempt.ok)
        exhausted = max(failures.values(), default=0) >= self.decider.max_tries
        return outcomes.FAILED if exhausted else outcomes.NEEDS_HELP
