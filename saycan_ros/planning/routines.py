"""Learned skills within one task: which would help, and the moves of the one that is under way.

A skill only proposes. Each move is a decision of its own, and the skill's code is suspended
meanwhile. After a stop, a failure or a veto it is never resumed, so it has nothing to catch.
"""

import math
from collections.abc import Callable, Generator, Iterable
from dataclasses import replace

from saycan_ros.core.decision import Attempt, Decision, Routine, Situation
from saycan_ros.core.errors import RefusedError
from saycan_ros.core.goal import BY, PLACEMENTS, Goal, Relation, assume, unmet
from saycan_ros.core.ports import Library
from saycan_ros.core.scene import OPEN, Scene
from saycan_ros.core.skill import Skills, Step
from saycan_ros.planning.settle import settle

OFFERED = 3
SAME_SPOT_M = 0.015


def goal_towards(
    moves: Iterable[Step], now: Situation, skills: Skills, effort: Callable[[Relation], float]
) -> Goal:
    """Of the ways to do what was asked, the one that these moves take."""
    brought = {effect for move in moves for effect in skills.effects(move)}
    return settle(now.wishes, now.goal, lambda wanted: 0.0 if wanted in brought else effort(wanted))


def aligned(move: Step, now: Situation, skills: Skills) -> Step:
    """A skill measures a spot in its own frame, and the goal did so in an earlier one."""
    for wanted in now.wanted:
        same_spot = wanted.args == move.args and math.dist(wanted.offset, move.offset) < SAME_SPOT_M
        if wanted.predicate == BY and any(move.offset) and same_spot:
            return skills[move.skill].step(*move.args, offset=wanted.offset)
    return move


def gain(moves: tuple[Step, ...], now: Situation, skills: Skills) -> int:
    """How many parts of the goal they bring about.

    0 if they leave anything else changed, or skip the placement that the user asked for first.
    """
    goal = goal_towards(moves, now, skills, lambda wanted: float(not wanted.holds(now.scene)))
    effects, end = [effect for move in moves for effect in skills.effects(move)], now.scene
    for effect in effects:
        end = assume(end, effect)
    if any(e.holds(end) and e not in goal and e.args and e.predicate != OPEN for e in effects):
        return 0
    left = unmet(goal, now.scene)
    if unmet(tuple(wanted for wanted in left if wanted.predicate in PLACEMENTS)[:1], end):
        return 0
    return len(left) - len(unmet(goal, end))


class Repertoire:
    def __init__(self, library: Library | None, skills: Skills) -> None:
        self._library, self._skills, self._scene = library, skills, Scene()
        self._began = 0
        self._started: set[Step] = set()
        self._running: tuple[Routine, Generator[Step, None, None]] | None = None

    def offer(self, now: Situation) -> Situation:
        """With the next move of the skill that is under way, or else with those that would help."""
        self._scene = now.scene
        if any(not attempt.ok for attempt in now.history[self._began :]):
            self.close()
        if self._running:
            routine, program = self._running
            try:
                if move := next(program, None):
                    moves = (aligned(move, now, self._skills), *routine.moves[1:])
                    self._running = replace(routine, moves=moves[1:]), program
                    return replace(now, following=replace(routine, moves=moves))
            except RefusedError as error:
                broke = Attempt(routine.step, 1.0, 1.0, ok=False, reason=str(error), moved=False)
                now = replace(now, history=(*now.history, broke))
            self.close()
        return replace(now, routines=self._helpful(now))

    def starts(self, decision: Decision) -> bool:
        """Whether it chose a learned skill, which is then under way."""
        if not decision.situation.following:
            self.close()
        for routine in decision.situation.routines:
            if self._library and decision.chosen and decision.chosen.step == routine.step:
                self._started.add(routine.step)
                self._began = len(decision.situation.history)
                self._running = routine, self._library.run(routine.step, lambda: self._scene)
        return bool(self._running) and not decision.situation.following

    def close(self) -> None:
        if self._running:
            self._running[1].close()
        self._running = None

    def _helpful(self, now: Situation) -> tuple[Routine, ...]:
        left = unmet(now.wanted, now.scene)
        if not (self._library and now.scene.parked and left[1:]):
            return ()
        gains: dict[tuple[Step, ...], tuple[int, Routine]] = {}
        for routine in self._library.recall(now):
            moves = tuple(aligned(move, now, self._skills) for move in routine.moves)
            if moves[1:] and routine.step not in self._started and moves not in gains:
                try:
                    gains[moves] = gain(moves, now, self._skills), replace(routine, moves=moves)
                except RefusedError:
                    return ()  # The decision will say what is wrong with the goal.
        ranked = sorted(gains.values(), key=lambda pair: (-pair[0], len(pair[1].moves)))
        return tuple(routine for gained, routine in ranked[:OFFERED] if gained > 0)
