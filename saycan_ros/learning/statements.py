"""The statements that may come next in a skill: well typed, and useful in every practice scene."""

import contextlib
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any

from saycan_ros.core.decision import Situation
from saycan_ros.core.errors import RefusedError
from saycan_ros.core.goal import PLACEMENTS, unmet
from saycan_ros.core.reading import all_relations
from saycan_ros.core.scene import Scene
from saycan_ros.core.skill import DONE, Step
from saycan_ros.learning import sandbox
from saycan_ros.learning.aim import Aim
from saycan_ros.learning.api import Api, Function
from saycan_ros.learning.cases import Case, rough_can, useful_steps
from saycan_ros.learning.expressions import Expression, Scope, Vocabulary, variable
from saycan_ros.learning.kinds import is_a
from saycan_ros.learning.sandbox import Program
from saycan_ros.planning.routines import goal_towards

MAX_CALLS = 4000
"""For one function in one loop. The shortest arguments are tried first."""
BROKE = (LookupError, RefusedError)


@dataclass(frozen=True, eq=False)
class Statement:
    function: Function
    args: tuple[Expression, ...]
    loop: tuple[tuple[Expression, Expression], ...] = ()
    """Each variable, and the list that it goes through."""
    learned: bool = False

    @cached_property
    def lines(self) -> tuple[str, ...]:
        call = f"{self.function.name}({', '.join(arg.text for arg in self.args)})"
        if not self.loop:
            return (call,)
        names, lists = (", ".join(e.text for e in side) for side in zip(*self.loop, strict=True))
        return f"for {names} in {f'zip({lists})' if self.loop[1:] else lists}:", f"    {call}"

    @property
    def definitions(self) -> list[str]:
        used = (
            each for e in (*self.args, *(things for _, things in self.loop)) for each in e.variables
        )
        return sorted(f"{each.text} = {each.definition.text}" for each in used if each.definition)


@dataclass(eq=False)
class State:
    """One practice scene, part of the way through. Only useful moves lead on from it."""

    case: Case
    scene: Scene
    api: Api
    moves: int = 0
    habits: frozenset[str] = frozenset()
    """Skills that another scene needs as a detour at this point, and so do no harm here."""
    _after: dict[Step, "State | None"] = field(default_factory=dict)
    _values: dict[object, Any] = field(default_factory=dict)

    @cached_property
    def done(self) -> bool:
        return not unmet(self.case.goal(self.scene), self.scene)

    def value(self, expression: Expression, scope: Scope) -> Any:
        key = expression.text, *(scope[each.text] for each in expression.variables)
        if key not in self._values:
            self._values[key] = None
            with contextlib.suppress(*BROKE):
                self._values[key] = expression.value(self.scene, scope)
        if self._values[key] is None:
            raise RefusedError(expression.text)
        return self._values[key]

    def after(self, move: Step) -> "State":
        if move not in self._after:
            self._after[move] = None
            if self._leads(move):
                scene = sandbox.imagined(move, self.scene, self.api)
                self._after[move] = State(self.case, scene, self.api, self.moves + 1)
        if (state := self._after[move]) is None:
            raise RefusedError(move.text)
        return state

    @cached_property
    def detours(self) -> set[Step]:
        """The steps that SayCan might take here which are no part of the goal."""
        goal, skills = self.case.goal(self.scene), self.api.skills
        useful = useful_steps(goal, self.scene, skills) - {DONE}
        return {step for step in useful if not set(skills.effects(step)) <= set(goal)}

    def _leads(self, move: Step) -> bool:
        skills, now = self.api.skills, Situation("", (), self.scene, (), self.case.wishes)
        wanted, effects = all_relations(now.wishes), set(skills.effects(move))
        if not effects <= set(wanted):
            own = any(r.args[:1] == move.args[:1] and not r.holds(self.scene) for r in wanted)
            return (own and move.skill in self.habits) or move in self.detours
        goal = goal_towards([move], now, skills, lambda r: float(not r.holds(now.scene)))
        if any(effect.predicate not in PLACEMENTS for effect in effects):
            return move in useful_steps(goal, self.scene, skills)
        undone = unmet(goal, sandbox.imagined(move, self.scene, self.api))
        possible = rough_can(move, self.scene, skills).probability > 0
        return possible and effects <= set(goal) and set(undone) < set(unmet(goal, self.scene))


States = tuple[State, ...]


class Grammar:
    """`skills` are the learned ones that may be called, with their code."""

    def __init__(
        self, aim: Aim, api: Api, cases: Sequence[Case], skills: dict[Function, Program]
    ) -> None:
        self._api, self._skills, self._words = api, skills, Vocabulary(aim)
        self.start = tuple(State(case, case.scene, api) for case in cases)
        habits = frozenset(step.skill for state in self.start for step in state.detours)
        for state in self.start:
            state.habits = habits
        self._scopes = [self._scope(state) for state in self.start]
        self._lists = list(self._words.lists(self._words.variables))
        self._call = cache(self._call)  # type: ignore[method-assign]
        self._singles = cache(self._singles)  # type: ignore[method-assign]

    def next(self, states: States) -> Iterator[tuple[Statement, States]]:
        """Each statement that makes a useful move somewhere, and none that is not useful."""
        first = max(range(len(states)), key=lambda i: states[i].case.steps - states[i].moves)
        for statement in self._candidates(states, states[first], self._scopes[first]):
            with contextlib.suppress(*BROKE):
                after = tuple(map(self._run, [statement] * len(states), states, self._scopes))
                if after != states:
                    yield statement, after

    def _scope(self, state: State) -> Scope:
        scope = {p.text: arg for p, arg in zip(self._words.params, state.case.args, strict=True)}
        for each in self._words.remembered:
            assert each.definition is not None
            scope[each.text] = state.value(each.definition, scope)
        return scope

    def _singles(self, loop: tuple[tuple[str, str], ...]) -> list[Expression]:
        variables = [*self._words.variables, *itertools.starmap(variable, loop)]
        return sorted(self._words.singles(variables), key=lambda each: len(each.text))

    def _candidates(self, states: States, state: State, scope: Scope) -> Iterator[Statement]:
        """Arguments with the same values are tried once, on the first turn in `state`."""
        movable = {r.args[0] for r in all_relations(state.case.wishes) if r.args}
        for loop in self._loops(states):
            try:
                turn = {each.text: state.value(things, scope)[0] for each, things in loop}
            except BROKE:
                continue
            if loop and is_a(loop[0][0].kind, "Item") and turn[loop[0][0].text] not in movable:
                continue
            names = tuple((each.text, each.kind) for each, _ in loop)
            singles = self._singles(names)
            if loop[1:]:
                singles = [each for each in singles if not each.parts]
            for function in (*self._api.moves, *self._skills):
                for args in self._arguments(
                    function, singles, state, {**scope, **turn}, bool(loop)
                ):
                    used = {each.text for arg in args for each in arg.variables}
                    if used >= turn.keys():
                        yield Statement(function, args, loop, function in self._skills)

    def _arguments(
        self,
        function: Function,
        singles: list[Expression],
        state: State,
        scope: Scope,
        looped: bool,
    ) -> Iterator[tuple[Expression, ...]]:
        groups: list[dict[Any, list[Expression]]] = [{} for _ in function.params]
        for position, (group, (_, kind)) in enumerate(zip(groups, function.params, strict=True)):
            for each in singles:
                if is_a(each.kind, kind) and not (looped and not position and each.parts):
                    with contextlib.suppress(*BROKE):
                        group.setdefault(state.value(each, scope), []).append(each)
        for values in itertools.product(*groups):
            with contextlib.suppress(*BROKE):
                self._call(function, values, state)
                alike = (group[value] for group, value in zip(groups, values, strict=True))
                yield from itertools.islice(itertools.product(*alike), MAX_CALLS)

    def _loops(self, states: States) -> Iterator[tuple[tuple[Expression, Expression], ...]]:
        yield ()
        lists: dict[object, Expression] = {}
        for things in sorted(self._lists, key=lambda each: len(each.text)):
            with contextlib.suppress(*BROKE):
                pairs = zip(states, self._scopes, strict=True)
                values = [tuple(state.value(things, scope)) for state, scope in pairs]
                lists.setdefault((things.kind, *values), things)
        taken = self._scopes[0].keys()

        def over(things: Expression, *used: str) -> tuple[Expression, Expression]:
            kind = things.kind.lower()
            name = next(
                n for n in (kind, f"each_{kind}", f"next_{kind}") if n not in (*taken, *used)
            )
            return variable(name, things.kind), things

        for things in lists.values():
            yield (first := over(things),)
            if is_a(things.kind, "Item"):
                spots = Expression("Spot", "line_of", (things,))
                for others in (*lists.values(), spots):
                    yield first, over(others, first[0].text)

    def _run(self, statement: Statement, state: State, scope: Scope) -> State:
        names = [each.text for each, _ in statement.loop]
        turns = zip(*(state.value(things, scope) for _, things in statement.loop), strict=False)
        for turn in turns if names else [()]:
            inner = {**scope, **dict(zip(names, turn, strict=True))}
            values = tuple(state.value(arg, inner) for arg in statement.args)
            state = self._call(statement.function, values, state)
        return state

    def _call(self, function: Function, values: tuple[Any, ...], state: State) -> State:
        if function not in self._skills:
            move = self._api.step(function.name, state.scene, values)
            return state.after(move) if move else state
        program = sandbox.run(self._skills[function], values, self._api, lambda: state.scene)
        with contextlib.closing(program):
            for move in program:
                state = state.after(move)
        return state
