"""Which possible steps lead towards the goal, by the skills' declared needs and effects.

When the useful step is impossible, Say x Can alone would pick the best of the useless ones, and
the arm would make a wrong motion. So only steps found here may win; with none, the robot says why.
"""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from saycan_ros.core.decision import CanScore, Situation
from saycan_ros.core.errors import RefusedError
from saycan_ros.core.goal import PLACEMENTS, Goal, Relation, assume, relation, unmet
from saycan_ros.core.scene import OPEN, TABLE, Scene, Thing
from saycan_ros.core.shapes import SHAPES
from saycan_ros.core.skill import DONE, Skills, Step


class BlockedError(RefusedError):
    """The way is shut for now, though not for good."""


def with_missing(scene: Scene, goal: Goal) -> Scene:
    """The scene, plus an unseen thing for each one that the goal names and the scene lacks."""
    for wanted in goal:
        for name in wanted.args[:1] if wanted.predicate == "at" else wanted.args:
            if name != TABLE and scene.find(name) is None:
                shape = next((word for word in name.split()[::-1] if word in SHAPES), "")
                scene = scene.with_thing(Thing(name, shape, visible=False, on=""))
    return scene


def require_consistent(goal: Goal) -> None:
    for first, second in itertools.combinations(goal, 2):
        kinds = {first.predicate, second.predicate}
        same_thing = first.args[:1] == second.args[:1]
        two_places = len(kinds) == 1 or kinds == {"in", "at"} or "holding" in kinds
        if (
            (same_thing and two_places and kinds <= {*PLACEMENTS, "holding"})
            or (same_thing and kinds == {"open", "closed"})
            or kinds == {"holding"}
        ):
            raise RefusedError(f"{first} and {second} cannot both hold")


class Relevance:
    def __init__(
        self, situation: Situation, skills: Skills, can: Mapping[Step, CanScore], threshold: float
    ) -> None:
        self._situation, self._scene, self._skills = situation, situation.scene, skills
        self._can, self._threshold = can, threshold
        self._achievers: dict[Relation, list[Step]] = defaultdict(list)
        for step in can:
            for effect in () if step == DONE else skills.effects(step):
                self._achievers[effect].append(step)

    def useful(self) -> set[Step]:
        """Never empty. Raises RefusedError if any part of the goal cannot be reached."""
        if not self._scene.parked:
            return self._pursue(relation("parked"), ())
        pending = unmet(self._situation.goal, self._scene)
        if not pending:
            return {DONE}
        # A thing that belongs on another gets to its zone or container by being stacked.
        stacked = {r.args[0] for r in self._situation.goal if r.predicate == "on"}
        pending = tuple(
            r for r in pending if r.predicate not in ("in", "at") or r.args[0] not in stacked
        ) or pending
        self._require_present(pending)
        ready = [wanted for wanted in pending if not self._premature(wanted, pending)]
        steps = {wanted: self._pursue(wanted, ()) for wanted in pending}
        if not ready:
            raise RefusedError("the parts of the goal undo each other, in whatever order")
        return set().union(*(steps[wanted] for wanted in ready))

    def _require_present(self, pending: Goal) -> None:
        for wanted in pending:
            if wanted.predicate == "at":
                self._scene.zone(wanted.args[1])
            for thing in filter(None, map(self._scene.find, wanted.args)):
                if not thing.visible and not thing.on and not self._hiding_places(thing):
                    others = tuple(t for t in self._scene.things if t is not thing)
                    replace(self._scene, things=others).thing(thing.name)

    def _hiding_places(self, thing: Thing) -> list[Thing]:
        """The shut drawers, not searched yet, that could hold it."""
        done = [attempt.step for attempt in self._situation.history if attempt.ok]
        searched = {effect for step in done for effect in self._skills.effects(step)}
        return [
            drawer
            for drawer in self._scene.things
            if thing.shape and not thing.kind.container
            and drawer.state not in ("", OPEN) and relation(OPEN, drawer.name) not in searched
        ]  # fmt: skip

    def _premature(self, wanted: Relation, pending: Goal) -> bool:
        """Reaching it now would take away something that another part of the goal needs."""
        after = assume(self._scene, wanted)
        return any(
            need.holds(self._scene) and not need.holds(after)
            for other in pending
            if other != wanted
            for step in self._achievers[other]
            for need in self._skills.needs(step)
            if need.predicate != "holding"
        )

    def _pursue(self, wanted: Relation, trail: Goal) -> set[Step]:
        steps = self._achievers[wanted]
        if not steps or wanted in trail:
            raise RefusedError(f"none of my skills can bring about {wanted}")
        if possible := {s for s in steps if self._can[s].probability >= self._threshold}:
            return possible
        mendable = [step for step in steps if not self._can[step].lasting]
        if not mendable:
            raise RefusedError(self._can[steps[0]].reason)
        step = min(mendable, key=lambda step: len(unmet(self._skills.needs(step), self._scene)))
        failure: RefusedError = BlockedError(self._can[step].reason)
        for need in unmet(self._skills.needs(step), self._scene)[:1]:
            for remedy in self._remedies(need):
                try:
                    return self._pursue(remedy, (*trail, wanted))
                except RefusedError as error:
                    failure = BlockedError(f"{need.why_not()}, and {error}")
        raise failure

    def _remedies(self, need: Relation) -> Iterator[Relation]:
        """Relations that would meet an unmet need, best first."""
        scene = self._scene
        if need.predicate == "hand_empty":
            yield from self._set_aside(scene.held)
        elif need.predicate == "unshut":
            yield relation(OPEN, *need.args)
        elif need.predicate == "accessible":
            yield relation(OPEN, scene.thing(*need.args).inside)
        elif need.predicate in ("seen", "clear"):
            thing = scene.thing(*need.args)
            for above in scene.resting_on(thing.name):
                yield from self._set_aside(above.name)
            if not thing.on:
                yield from (relation(OPEN, drawer.name) for drawer in self._hiding_places(thing))
        else:
            yield need

    def _set_aside(self, name: str) -> Iterator[Relation]:
        """To where the goal wants it, if it is time for that, or else to the table."""
        pending = unmet(self._situation.goal, self._scene)
        for wanted in pending:
            if wanted.predicate in PLACEMENTS and wanted.args[0] == name:
                if not self._premature(wanted, pending):
                    yield wanted
        yield relation("on", name, TABLE)
