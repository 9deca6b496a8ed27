"""One SayCan decision, as a function of one recordable situation."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from saycan_ros.core.decision import CanScore, Decision, Option, Routine, SayScore, Situation
from saycan_ros.core.errors import FaultError, RefusedError
from saycan_ros.core.goal import Goal, assume, relation, unmet
from saycan_ros.core.ports import Language, Value
from saycan_ros.core.skill import DONE, Skills, Step
from saycan_ros.planning.expecting import as_expected
from saycan_ros.planning.relevance import Relevance, with_doubts
from saycan_ros.planning.routines import goal_towards
from saycan_ros.planning.settle import settle

UNSCORED = SayScore(1.0, exact=False)
NOT_SUGGESTED = "none of the steps that the model suggested is both possible and useful"


@dataclass(frozen=True)
class Decider:
    language: Language
    value: Value
    skills: Skills
    can_threshold: float
    max_tries: int
    progress_weight: float = 0.0

    def decide(self, situation: Situation, paths: bool = True) -> Decision:
        """argmax of Say x Can, among the possible steps that lead to the goal."""
        situation = self._doubting(situation)
        can = self._can(situation, self.skills.options(situation.scene, situation.wanted))
        if followed := self._follow(situation, can, paths):
            return followed
        situation = replace(situation, following=None)
        learned = {
            routine.step: self._can_run(routine, situation) for routine in situation.routines
        }
        while True:
            try:
                goal = settle(
                    situation.wishes, situation.goal, self._relevance(situation, can).effort
                )
                situation = replace(situation, goal=goal)
                can[DONE] = _can_finish(situation)
                useful = self._relevance(situation, can).useful()
            except RefusedError as error:
                options = tuple(self._option(step, UNSCORED, can[step], False) for step in can)
                return Decision(situation, options, None, str(error))
            ways = {r.step: self._way_of(r, situation, can) for r in situation.routines}
            useful |= {s for s in ways if ways[s] and learned[s].passes(self.can_threshold)}
            options = self._scored(situation, can | learned, useful)
            eligible = (option for option in options if not option.excluded)
            winner = max(
                eligible, key=lambda o: (o.say.probability * self._worth(o.can), o.say.exact)
            )
            if winner.step != DONE and not winner.product:
                return Decision(situation, options, None, NOT_SUGGESTED)
            if winner.step in ways:
                return Decision(replace(situation, goal=ways[winner.step]), options, winner)
            if winner.step != DONE and paths:
                can |= self._can(situation, [winner.step], paths=True)
            if can[winner.step].passes(self.can_threshold):
                return Decision(situation, options, winner)

    def confirm(self, ahead: Decision, situation: Situation) -> Decision | None:
        """A decision made ahead, if things are as it expected and its step still serves."""
        situation, chosen = self._doubting(situation), ahead.chosen
        if chosen is None or not as_expected(situation, ahead.situation):
            return None
        can = {option.step: option.can for option in ahead.options} | {DONE: _can_finish(situation)}
        can |= {} if chosen.step == DONE else self._can(situation, [chosen.step])
        try:
            if chosen.step not in self._relevance(situation, can).useful():
                return None
        except RefusedError:
            return None
        winner = replace(chosen, can=can[chosen.step])
        return Decision(
            situation, tuple(winner if o is chosen else o for o in ahead.options), winner
        )

    def _scored(
        self, situation: Situation, can: dict[Step, CanScore], useful: set[Step]
    ) -> tuple[Option, ...]:
        weights = [self._worth(can[step]) * (step in useful) for step in can]
        say = self.language.say(situation, list(can), weights)
        if len(say) != len(can) or not all(0.0 <= score.probability <= 1.0 for score in say):
            raise FaultError("the language model did not give each option a probability")
        return tuple(
            self._option(step, score, can[step], step in useful)
            for step, score in zip(can, say, strict=True)
        )

    def _follow(
        self, situation: Situation, can: dict[Step, CanScore], paths: bool
    ) -> Decision | None:
        """The move that a learned skill proposes, if Can allows it and it leads to the goal."""
        if not (
            (routine := situation.following) and (goal := self._way_of(routine, situation, can))
        ):
            return None
        move = routine.moves[0]
        can |= self._can(situation, [move], paths=True) if paths else {}
        if not can[move].passes(self.can_threshold):
            return None
        options = {
            step: Option(step, SayScore(float(step == move), counted=True), can[step], "")
            for step in can
        }
        return Decision(replace(situation, goal=goal), tuple(options.values()), options[move])

    def _way_of(self, routine: Routine, situation: Situation, can: dict[Step, CanScore]) -> Goal:
        """The goal that it pursues; empty if its next move does not lead there."""
        effort = self._relevance(situation, can).effort
        try:
            goal = goal_towards(routine.moves, situation, self.skills, effort)
            useful = self._relevance(replace(situation, goal=goal), can).useful()
        except RefusedError:
            return ()
        return goal if routine.moves[0] in useful else ()

    def _can_run(self, routine: Routine, situation: Situation) -> CanScore:
        """The chance that every move works, and no more than the skill has shown in practice."""
        chance, cautious = 1.0, False
        for move in routine.moves:
            score = self._can(situation, [move])[move]
            if not score.passes(self.can_threshold):
                return CanScore(0.0, score.reason)
            chance, cautious = chance * score.probability, cautious or score.cautious
            for effect in self.skills.effects(move):
                situation = replace(situation, scene=assume(situation.scene, effect))
        return CanScore(min(chance, routine.reliability), cautious=cautious)

    def _worth(self, can: CanScore) -> float:
        return can.probability * (1 + self.progress_weight * can.progress)

    def _doubting(self, situation: Situation) -> Situation:
        scene = with_doubts(replace(situation, goal=situation.wanted), self.skills)
        return replace(situation, scene=scene)

    def _relevance(self, situation: Situation, can: dict[Step, CanScore]) -> Relevance:
        return Relevance(situation, self.skills, can, self.can_threshold)

    def _can(
        self, situation: Situation, steps: Sequence[Step], paths: bool = False
    ) -> dict[Step, CanScore]:
        scores = self.value.can(situation.scene, steps, paths, situation.instruction)
        can = dict(zip(steps, scores, strict=True))
        failures = [attempt for attempt in situation.history if not attempt.ok]
        tries = Counter(attempt.step for attempt in failures)
        for attempt in failures:
            if tries[attempt.step] >= self.max_tries and attempt.step in can:
                reason = (
                    f'"{attempt.step.text}" failed {tries[attempt.step]} times: {attempt.reason}'
                )
                can[attempt.step] = CanScore(0.0, reason, lasting=True)
        return can

    def _option(self, step: Step, say: SayScore, can: CanScore, useful: bool) -> Option:
        if not can.passes(self.can_threshold):
            return Option(step, say, can, can.reason or "it is unlikely to work")
        return Option(step, say, can, "" if useful else "it does not lead to the goal")


def _can_finish(situation: Situation) -> CanScore:
    missing = unmet((relation("parked"), *situation.goal), situation.scene)
    return CanScore(0.0, missing[0].why_not()) if missing else CanScore(1.0)
