"""Which possible steps lead towards the goal, by the skills' declared needs and effects.

When the useful step is impossible, Say x Can alone would pick the best of the useless ones, and
the arm would make a wrong motion. So only steps found here may win; with none, the robot says why.
"""

import contextlib
import itertools
import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from saycan_ros.core.decision import CanScore, Situation
from saycan_ros.core.errors import RefusedError
from saycan_ros.core.goal import BY, PLACEMENTS, Goal, Relation, assume, relation, unmet
from saycan_ros.core.scene import CLOSED, OPEN, TABLE, Scene, Thing
from saycan_ros.core.shapes import SHAPES
from saycan_ros.core.skill import DONE, Skills, Step

DETOUR, HOPELESS = 3.0, 1000.0


def _achieved(situation: Situation, skills: Skills) -> set[Relation]:
    steps = (attempt.step for attempt in situation.history if attempt.ok)
    return {effect for step in steps for effect in skills.effects(step)}


def with_doubts(situation: Situation, skills: Skills) -> Scene:
    """The scene, with each thing in the goal that the camera cannot vouch for resting on nothing.

    One that was never seen is added. One that is remembered in a shut drawer counts as being
    there only if this task shut it: someone may have taken it out since an earlier one did.
    """
    scene, achieved = situation.scene, _achieved(situation, skills)
    for wanted in situation.goal:
        for name in wanted.args[:1] if wanted.predicate == "at" else wanted.args:
            thing = scene.find(name)
            if name not in (TABLE, *scene.names):
                shape = next((word for word in name.split()[::-1] if word in SHAPES), "")
                scene = scene.with_thing(Thing(name, shape, visible=False, on=""))
            elif thing and not thing.visible and thing.inside:
                vouched = relation(CLOSED, thing.inside) in achieved
                scene = scene.with_thing(thing if vouched else replace(thing, on=""))
    return scene


def _never_seen(thing: Thing) -> bool:
    return not (thing.visible or thing.on or thing.inside or thing.box)


def _require_consistent(goal: Goal) -> None:
    supports = {r.args[0]: r.args[1] for r in goal if r.predicate in ("on", "in")}
    for name, support in supports.items():
        for _ in supports:
            if support == name:
                raise RefusedError(f"the {name} cannot end up beneath itself")
            support = supports.get(support, "")  # noqa: PLW2901
    for first, second in itertools.combinations(goal, 2):
        kinds = {first.predicate, second.predicate}
        same_thing = first.args[:1] == second.args[:1]
        two_places = len(kinds) == 1 or kinds == {"in", "at"} or kinds & {"holding", BY}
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
        _require_consistent(self._situation.goal)
        if not self._scene.parked:
            return self._pursue(relation("parked"), ())
        pending = unmet(self._situation.goal, self._scene)
        if not pending:
            return {DONE}
        # A thing that belongs on another gets to its zone or container by being stacked.
        stacked = {r.args[0] for r in self._situation.goal if r.predicate == "on"}
        pending = (
            tuple(r for r in pending if r.predicate not in ("in", "at") or r.args[0] not in stacked)
            or pending
        )
        self._require_present(pending)
        for wanted in pending:
            self._require_skill(wanted)
        ready = [wanted for wanted in pending if not self._premature(wanted, pending)]
        steps = {
            wanted: self._pursue(wanted, ())
            for wanted in pending
            if wanted in ready or not self._crowded(wanted, pending)
        }
        if ready:
            return set().union(*(steps[wanted] for wanted in ready))
        return self._untangle(pending)

    def effort(self, wanted: Relation) -> float:
        """Roughly the steps that it takes from here, and more if they are unlikely to work."""
        if wanted.holds(self._scene):
            return 0.0
        try:
            steps = self._pursue(wanted, ())
        except RefusedError:
            return HOPELESS
        direct = (self._can[step].probability for step in steps & set(self._achievers[wanted]))
        return min((1.0 - math.log(chance) for chance in direct), default=DETOUR)

    def _untangle(self, pending: Goal) -> set[Step]:
        """Each part waits for another, as in a swap or an upturned tower: set one thing aside."""
        for wanted in pending:
            thing = self._scene.find(wanted.args[0]) if wanted.predicate in PLACEMENTS else None
            for above in self._scene.resting_on(thing.name) if thing else ():
                return self._pursue(relation("on", above.name, TABLE), ())
        for wanted in pending:
            for name in self._crowded(wanted, pending):
                return self._pursue(relation("on", name, TABLE), ())
        raise RefusedError("the parts of the goal undo each other, in whatever order")

    def _require_present(self, pending: Goal) -> None:
        for wanted in pending:
            if wanted.predicate == "at":
                self._scene.zone(wanted.args[1])
            for thing in filter(None, map(self._scene.find, wanted.args)):
                if _never_seen(thing) and not self._hiding_places(thing):
                    raise self._scene.missing(thing.name)

    def _hiding_places(self, thing: Thing) -> list[Thing]:
        """The shut drawers, not searched yet, that could hold it."""
        searched = _achieved(self._situation, self._skills)
        return [
            drawer
            for drawer in self._scene.things
            if thing.shape and not thing.kind.container
            and drawer.state not in ("", OPEN) and relation(OPEN, drawer.name) not in searched
        ]  # fmt: skip

    def _crowded(self, wanted: Relation, pending: Goal) -> list[str]:
        """The things that must still leave the place that `wanted` would fill, or cover."""
        if wanted.predicate not in PLACEMENTS or wanted.args[1] == TABLE:
            return []
        target, placing = wanted.args[1], [r for r in pending if r.predicate in PLACEMENTS]
        leaving = {r.args[0] for r in placing} - {wanted.args[0]}
        if wanted.predicate == BY:
            return [target] if target in leaving else []
        if wanted.predicate != "on":
            there = (t for t in self._scene.things if target in (t.inside, *t.zones))
            return [thing.name for thing in there if thing.name in leaving]
        covered = {r.args[1] for r in placing if r.predicate == "on"} - {TABLE}
        tower, thing = [], self._scene.find(target)
        while thing and thing.name not in tower and not thing.kind.container:
            tower.append(thing.name)
            thing = self._scene.find(thing.on)
        below = [self._scene.thing(name) for name in tower]
        return [t.name for t in below if t.name in leaving or t.on in covered - {t.inside}]

    def _premature(self, wanted: Relation, pending: Goal) -> bool:
        """Reaching it now would take away something that another part of the goal needs."""
        if self._crowded(wanted, pending):
            return True
        after = assume(self._scene, wanted)
        return any(
            need.holds(self._scene) and not need.holds(after)
            for other in pending
            if other != wanted
            for step in self._achievers[other]
            for need in self._skills.needs(step)
            if need.predicate != "holding"
        )

    def _require_skill(self, wanted: Relation) -> list[Step]:
        """The steps for `wanted` that are possible now, or could be after others."""
        if not (steps := self._achievers[wanted]):
            raise RefusedError(f"none of my skills can bring about {wanted}")
        if not (mendable := [step for step in steps if not self._can[step].lasting]):
            raise RefusedError(self._can[steps[-1]].reason)
        return mendable

    def _pursue(self, wanted: Relation, trail: Goal) -> set[Step]:
        if wanted in trail:
            raise RefusedError(f"{wanted} would have to come before itself")
        mendable = self._require_skill(wanted)
        if possible := {s for s in mendable if self._can[s].passes(self._threshold)}:
            return possible
        step = min(mendable, key=lambda step: len(unmet(self._skills.needs(step), self._scene)))
        failure = RefusedError(self._can[step].reason)
        for need in unmet(self._skills.needs(step), self._scene)[:1]:
            for remedy in self._remedies(need):
                try:
                    return self._pursue(remedy, (*trail, wanted))
                except RefusedError as error:
                    failure = RefusedError(f"{need.why_not()}, and {error}")
        for remedy in self._unblock(step):
            with contextlib.suppress(RefusedError):
                return self._pursue(remedy, (*trail, wanted))
        raise failure

    def _unblock(self, step: Step) -> Iterator[Relation]:
        """A neighbour that leaves no room for the fingers is moved aside. What fills the step's
        target is moved only if the goal wants it elsewhere: someone may have put it there."""
        blocker = self._scene.find(self._can[step].blocker)
        if (
            blocker is None
            or blocker.name in step.args
            or unmet(self._skills.needs(step), self._scene)
        ):
            return
        own = [
            r
            for r in self._situation.goal
            if r.predicate in PLACEMENTS and r.args[0] == blocker.name
        ]
        grips = self._achievers[relation("holding", step.args[0])]
        boxed_in = any(self._can[grip].blocker == blocker.name for grip in grips)
        if unmet(tuple(own), self._scene) or (boxed_in and not own and not blocker.inside):
            yield from self._set_aside(blocker.name)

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
            if _never_seen(thing):
                yield from (relation(OPEN, drawer.name) for drawer in self._hiding_places(thing))
        else:
            yield need

    def _set_aside(self, name: str) -> Iterator[Relation]:
        """To where the goal wants it, if it is time for that, or else to the table."""
        pending = unmet(self._situation.goal, self._scene)
        for wanted in pending:
            own = wanted.predicate in PLACEMENTS and wanted.args[0] == name
            if own and not self._premature(wanted, pending):
                yield wanted
        yield relation("on", name, TABLE)
