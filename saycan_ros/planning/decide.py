"""One SayCan decision, as a function of one recordable situation."""

from collections import Counter
from dataclasses import dataclass, replace

from saycan_ros.core.decision import CanScore, Decision, Option, SayScore, Situation
from saycan_ros.core.errors import FaultError, RefusedError
from saycan_ros.core.goal import relation, unmet
from saycan_ros.core.ports import Language, Value
from saycan_ros.core.skill import DONE, Skills, Step
from saycan_ros.planning.relevance import Relevance, with_doubts

UNSCORED = SayScore(1.0, exact=False)


@dataclass(frozen=True)
class Decider:
    language: Language
    value: Value
    skills: Skills
    can_threshold: float
    max_tries: int

    def decide(self, situation: Situation) -> Decision:
        """argmax of Say x Can, among the possible steps that lead to the goal."""
        situation = replace(situation, scene=with_doubts(situation, self.skills))
        can = self._can(situation)
        while True:
            try:
                useful = Relevance(situation, self.skills, can, self.can_threshold).useful()
            except RefusedError as error:
                options = tuple(self._option(step, UNSCORED, can[step], False) for step in can)
                return Decision(situation, options, None, str(error))
            weights = [can[step].probability * (step in useful) for step in can]
            say = self.language.say(situation, list(can), weights)
            if len(say) != len(can) or not all(0.0 <= score.probability <= 1.0 for score in say):
                raise FaultError("the language model did not give each option a probability")
            options = tuple(
                self._option(step, score, can[step], step in useful)
                for step, score in zip(can, say, strict=True)
            )
            eligible = (option for option in options if not option.excluded)
            winner = max(eligible, key=lambda option: (option.product, option.say.exact))
            if winner.step != DONE:
                (can[winner.step],) = self.value.can(situation.scene, [winner.step], paths=True)
            if can[winner.step].probability >= self.can_threshold:
                return Decision(situation, options, winner)

    def _can(self, situation: Situation) -> dict[Step, CanScore]:
        steps = self.skills.options(situation.scene)
        can = dict(zip(steps, self.value.can(situation.scene, steps), strict=True))
        failures = [attempt for attempt in situation.history if not attempt.ok]
        tries = Counter(attempt.step for attempt in failures)
        for attempt in failures:
            if tries[attempt.step] >= self.max_tries and attempt.step in can:
                reason = (
                    f'"{attempt.step.text}" failed {tries[attempt.step]} times: {attempt.reason}'
                )
                can[attempt.step] = CanScore(0.0, reason, lasting=True)
        missing = unmet((relation("parked"), *situation.goal), situation.scene)
        can[DONE] = CanScore(0.0, missing[0].why_not()) if missing else CanScore(1.0)
        return can

    def _option(self, step: Step, say: SayScore, can: CanScore, useful: bool) -> Option:
        if can.probability < self.can_threshold:
            return Option(step, say, can, can.reason or "it is unlikely to work")
        return Option(step, say, can, "" if useful else "it does not lead to the goal")
