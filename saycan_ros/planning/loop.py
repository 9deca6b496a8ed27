"""The SayCan loop."""

import contextlib
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field, replace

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
from saycan_ros.core.goal import Goal, describe, relation, unmet
from saycan_ros.core.ports import Arm, Eyes, Library, Observer
from saycan_ros.core.reading import Question, Reading, Wish
from saycan_ros.core.record import Hearing, Record
from saycan_ros.core.scene import Scene
from saycan_ros.core.skill import DONE, Step
from saycan_ros.planning.asking import agreed_reading
from saycan_ros.planning.decide import Decider
from saycan_ros.planning.expecting import situation_after
from saycan_ros.planning.routines import Repertoire

Thought = tuple[Situation, Future[Decision]]
"""What is expected after a step, and the decision for that."""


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
    note: Callable[[Record], None] = lambda _: None
    """Told of each decision, with all that it depended on, and of the end."""
    looks_round: bool = False
    """The camera is on the wrist, so the instruction is read only once the arm has gone home."""
    library: Library | None = None
    goal: Goal = ()
    history: list[Attempt] = field(default_factory=list)
    error: SayCanError | None = None
    _rested_s: float = field(default_factory=time.monotonic)
    _hearing: Hearing | None = None
    _now: Situation = field(default_factory=lambda: Situation("", (), Scene()))

    def run(self, instruction: str) -> TaskResult:
        try:
            self._now = replace(self._now, instruction=clean_instruction(instruction))
            provisional = True
            if self.looks_round and not self.eyes.look().parked:
                self.goal = (relation("parked"),)
                self.observer.goal_stated(self.goal)
                self._pursue(())
            while provisional:
                reading = self._read()
                self._pursue(reading.wishes)
                provisional = reading.provisional
            outcome, reason = outcomes.SUCCEEDED, f"the camera shows {describe(self.goal)}"
        except SayCanError as error:
            self.error = error
            outcome, reason = outcomes.ended_by(error).outcome, str(error)
        outcome = self._stuck() if outcome == outcomes.REFUSED else outcome
        result = TaskResult(outcome, reason, self.goal, tuple(self.history))
        self.note(Record(self._now, self._hearing, result=result))
        return result

    def _pursue(self, wishes: tuple[Wish, ...]) -> None:
        scene, thought, instruction = self.eyes.look(), None, self._now.instruction
        with contextlib.closing(Repertoire(self.library, self.decider.skills)) as learned:
            while True:
                now = Situation(instruction, self.goal, scene, tuple(self.history), wishes)
                decision, waited_s = self._decide(learned.offer(now), thought)
                if (chosen := decision.chosen) is None:
                    raise RefusedError(decision.reason)
                if chosen.step == DONE:
                    return
                if not learned.starts(decision):
                    thought = self._think_ahead(decision.situation, chosen.step)
                    scene = self._attempt(chosen, decision.situation, waited_s)

    def _decide(self, now: Situation, thought: Thought | None) -> tuple[Decision, float]:
        """The decision, made known to all, and how long the arm has waited for it."""
        self._now, self.history = now, list(now.history)
        expected, ahead = self._recalled(thought)
        decision = (ahead and self.decider.confirm(ahead, now)) or self.decider.decide(now)
        waited_s, chosen = time.monotonic() - self._rested_s, decision.chosen
        self.note(Record(now, self._hearing, expected, decision, waited_s=waited_s))
        if decision.situation.goal != self.goal:
            self.goal = decision.situation.goal
            self.observer.goal_stated(self.goal)
        if chosen and chosen.step != DONE and len(self.history) >= self.max_steps:
            raise SayCanError(f"the goal does not hold after {self.max_steps} steps")
        self.observer.decided(decision)
        return decision, waited_s

    def _read(self) -> Reading:
        scene = self.eyes.look()
        self._hearing, self._now = Hearing(scene), replace(self._now, scene=scene, wishes=())

        def ask(question: Question) -> int | None:
            choice = self.observer.ask(question)
            answer = "".join(text for n, text in enumerate(question.choices) if n == choice)
            self._hearing = Hearing(scene, question, answer)
            return choice

        return agreed_reading(self._now.instruction, scene, self.decider.language, ask)

    def _think_ahead(self, now: Situation, step: Step) -> Thought | None:
        if self.thinker is None:
            return None
        then = situation_after(step, now, self.decider.skills)
        return then, self.thinker.submit(self.decider.decide, then, paths=False)

    def _recalled(self, thought: Thought | None) -> tuple[Situation, Decision] | tuple[None, None]:
        """An error in thinking ahead only costs the guess. One that lasts comes up again."""
        if thought is None or not self.history[-1].ok or thought[1].exception():
            return None, None
        return thought[0], thought[1].result()

    def _attempt(self, option: Option, now: Situation, waited_s: float) -> Scene:
        """Act, then look. The step has worked only if the camera shows its effects."""
        reason, moved = "it was interrupted", True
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
            part_of = now.following.step.text if now.following else ""
            self.history.append(
                Attempt(option.step, say, can, not reason, reason, waited_s, moved, part_of)
            )

    def _stuck(self) -> str:
        """A refusal promises that nothing moved."""
        if not self.history:
            return outcomes.REFUSED
        failures = Counter(attempt.step for attempt in self.history if not attempt.ok)
        exhausted = max(failures.values(), default=0) >= self.decider.max_tries
        return outcomes.FAILED if exhausted else outcomes.NEEDS_HELP
