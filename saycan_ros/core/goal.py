"""Relations: the one language of goals, preconditions and effects."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from saycan_ros.core.errors import RefusedError
from saycan_ros.core.geometry import Vec2, offset_in_words
from saycan_ros.core.scene import CLOSED, OPEN, TABLE, Scene, Thing

BY, BY_TOLERANCE_M = "by", 0.02


@dataclass(frozen=True)
class Relation:
    predicate: str
    args: tuple[str, ...] = ()
    offset: Vec2 = (0.0, 0.0)
    """For `by` alone: metres from the centre of the second argument, a thing or a zone."""

    def __str__(self) -> str:
        args = (self.args[0], self.spot) if self.predicate == BY else self.args
        return f"{self.predicate}({', '.join(args)})"

    @property
    def spot(self) -> str:
        return f"{offset_in_words(self.offset)} the {self.args[-1]}"

    def bind(self, values: Mapping[str, str], offset: Vec2 = (0.0, 0.0)) -> Relation:
        """Replace a skill's parameter names with a step's arguments."""
        args = tuple(values.get(arg, arg) for arg in self.args)
        return Relation(self.predicate, args, offset if self.predicate == BY else self.offset)

    def holds(self, scene: Scene) -> bool:
        return PREDICATES[self.predicate].test(
            scene, *((self,) if self.predicate == BY else self.args)
        )

    def in_words(self, negated: bool = False) -> str:
        where = offset_in_words(self.offset)
        words = PREDICATES[self.predicate].words[negated]
        return words.format(*self.args, where=where, be="is not" if negated else "is")

    def why_not(self) -> str:
        return self.in_words(negated=True)


Goal = tuple[Relation, ...]
"""Relations that must all hold at the end of a task."""


def relation(predicate: str, *args: str) -> Relation:
    if predicate not in PREDICATES or len(args) != PREDICATES[predicate].arity:
        known = ", ".join(f"{name}/{entry.arity}" for name, entry in PREDICATES.items())
        raise RefusedError(f"{predicate}/{len(args)} is not a relation; these are: {known}")
    return Relation(predicate, args)


@dataclass(frozen=True)
class Predicate:
    arity: int
    test: Callable[..., bool]
    claim: str
    denial: str = ""
    """Where it is not the claim with "is not" for `{be}`."""

    @property
    def words(self) -> tuple[str, str]:
        return self.claim, self.denial or self.claim


def _evident(scene: Scene, name: str) -> Thing:
    """The thing, if the camera vouches for it: in view, or last seen in a drawer that is shut."""
    thing = scene.find(name)
    if thing is not None:
        around = scene.find(thing.inside)
        shut_in = thing.on and around is not None and around.visible and around.state == CLOSED
        if thing.visible or shut_in:
            return thing
    return Thing(name, visible=False, on="")


def _on(scene: Scene, name: str, support: str) -> bool:
    thing = _evident(scene, name)
    return thing.on == support and thing.inside != support


def _accessible(scene: Scene, name: str) -> bool:
    thing = scene.find(name)
    around = scene.find(thing.inside) if thing else None
    return around is None or around.state in ("", OPEN)


def _by(scene: Scene, wanted: Relation) -> bool:
    thing, anchor = _evident(scene, wanted.args[0]), scene.center_of(wanted.args[1])
    if thing.box is None or anchor is None:
        return wanted.spot in thing.zones  # As `assume` leaves it.
    spot = (anchor[0] + wanted.offset[0], anchor[1] + wanted.offset[1])
    return thing.on == TABLE and math.dist(thing.box.center[:2], spot) <= BY_TOLERANCE_M


def _near(scene: Scene, name: str) -> bool:
    return any(here in (name, *_evident(scene, name).zones) for here in scene.route[-1:])


PREDICATES = {
    "in": Predicate(2, lambda s, a, b: _evident(s, a).inside == b, "the {} {be} in the {}"),
    "on": Predicate(2, _on, "the {} {be} on the {}"),
    "at": Predicate(2, lambda s, a, z: z in _evident(s, a).zones, "the {} {be} at the {}"),
    BY: Predicate(2, _by, "the {} {be} {where} the {}"),
    "open": Predicate(1, lambda s, a: _evident(s, a).state == OPEN, "the {} {be} open"),
    "closed": Predicate(1, lambda s, a: _evident(s, a).state == CLOSED, "the {} {be} closed"),
    "holding": Predicate(1, lambda s, a: s.held == a, "I hold the {}", "I am not holding the {}"),
    "parked": Predicate(0, lambda s: s.parked, "the arm {be} at home"),
    "hand_empty": Predicate(0, lambda s: not s.held, "the gripper {be} empty"),
    "seen": Predicate(
        1, lambda s, a: _evident(s, a).visible, "I see the {}", "I do not see the {}"
    ),
    "clear": Predicate(
        1,
        lambda s, a: not any(t.inside != a or not s.thing(a).state for t in s.resting_on(a)),
        "the {} is clear",
        "the {} is covered",
    ),
    "accessible": Predicate(1, _accessible, "the {} can be got at", "the {} is shut in"),
    "unshut": Predicate(
        1, lambda s, a: _evident(s, a).state in ("", OPEN), "the {} is not shut", "the {} is shut"
    ),
    "near": Predicate(1, _near, "I am at the {}", "I am not at the {}"),
    "visited": Predicate(
        1, lambda s, z: z in s.route, "I have been to the {}", "I have not been to the {}"
    ),
}
PLACEMENTS = ("in", "on", "at", BY)


def describe(goal: Goal) -> str:
    return ", ".join(map(str, goal))


def unmet(goal: Goal, scene: Scene) -> Goal:
    return tuple(wanted for wanted in goal if not wanted.holds(scene))


def normalised(goal: Goal, scene: Scene) -> Goal:
    """Give each placement the predicate that fits its target: "on the tray" is `in` it."""

    def fit(wanted: Relation) -> Relation:
        if wanted.predicate not in ("in", "on", "at"):
            return wanted
        target = scene.find(wanted.args[1])
        if any(zone.name == wanted.args[1] for zone in scene.zones):
            return replace(wanted, predicate="at")
        if wanted.args[1] == TABLE:
            return replace(wanted, predicate="on")
        if wanted.predicate == "on" and target and target.shape in ("tray", "bowl"):
            return replace(wanted, predicate="in")
        return wanted

    return tuple(dict.fromkeys(map(fit, goal)))


def assume(scene: Scene, effect: Relation) -> Scene:
    """The scene after a declared effect. What moved loses its geometry until it is seen."""
    if effect.predicate == "parked":
        return replace(scene, parked=True, joints=())
    if effect.predicate == "near":
        there = scene.find(effect.args[0])
        return replace(scene, route=(*scene.route, *(there.zones[:1] if there else effect.args)))
    if effect.predicate in (OPEN, CLOSED):
        for content in scene.things:
            if content.inside == effect.args[0]:
                shown = effect.predicate == OPEN
                scene = scene.with_thing(
                    replace(content, visible=shown, box=None, on=content.on or content.inside)
                )
        drawer = scene.thing(effect.args[0])
        return scene.with_thing(replace(drawer, state=effect.predicate, slide=None, interior=None))
    if effect.predicate not in (*PLACEMENTS, "holding"):
        return scene
    name, target = effect.args[0], effect.args[-1]
    lifted = replace(scene.thing(name), box=None, interior=None, on="", inside="", zones=())
    if effect.predicate == "holding":
        return replace(scene.with_thing(lifted), held=name)
    if effect.predicate in ("at", BY):
        zone = effect.spot if effect.predicate == BY else target
        placed = replace(lifted, on=TABLE, zones=(zone,))
    else:
        support = scene.find(target) or Thing(TABLE)
        inside = target if effect.predicate == "in" else support.inside
        placed = replace(lifted, on=target, inside=inside, zones=support.zones)
    return replace(scene.with_thing(placed), held="")
