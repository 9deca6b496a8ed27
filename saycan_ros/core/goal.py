"""Relations: the one language of goals, preconditions and effects."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from saycan_ros.core.errors import RefusedError
from saycan_ros.core.scene import CLOSED, OPEN, TABLE, Scene, Thing


@dataclass(frozen=True)
class Relation:
    predicate: str
    args: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.predicate}({', '.join(self.args)})"

    def bind(self, values: Mapping[str, str]) -> Relation:
        """Replace a skill's parameter names with a step's arguments."""
        return replace(self, args=tuple(values.get(arg, arg) for arg in self.args))

    def holds(self, scene: Scene) -> bool:
        return PREDICATES[self.predicate].test(scene, *self.args)

    def why_not(self) -> str:
        return PREDICATES[self.predicate].denial.format(*self.args)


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
    denial: str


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


PREDICATES = {
    "in": Predicate(2, lambda s, a, b: _evident(s, a).inside == b, "the {} is not in the {}"),
    "on": Predicate(2, _on, "the {} is not on the {}"),
    "at": Predicate(2, lambda s, a, z: z in _evident(s, a).zones, "the {} is not at the {}"),
    "open": Predicate(1, lambda s, a: _evident(s, a).state == OPEN, "the {} is not open"),
    "closed": Predicate(1, lambda s, a: _evident(s, a).state == CLOSED, "the {} is not closed"),
    "holding": Predicate(1, lambda s, a: s.held == a, "I am not holding the {}"),
    "parked": Predicate(0, lambda s: s.parked, "the arm is not at home"),
    "hand_empty": Predicate(0, lambda s: not s.held, "the gripper is not empty"),
    "seen": Predicate(1, lambda s, a: _evident(s, a).visible, "I do not see the {}"),
    "clear": Predicate(
        1,
        lambda s, a: not any(t.inside != a or not s.thing(a).state for t in s.resting_on(a)),
        "the {} is covered",
    ),
    "accessible": Predicate(1, _accessible, "the {} is shut in"),
    "unshut": Predicate(1, lambda s, a: _evident(s, a).state in ("", OPEN), "the {} is shut"),
}
PLACEMENTS = ("in", "on", "at")


def describe(goal: Goal) -> str:
    return ", ".join(map(str, goal))


def unmet(goal: Goal, scene: Scene) -> Goal:
    return tuple(wanted for wanted in goal if not wanted.holds(scene))


def normalised(goal: Goal, scene: Scene) -> Goal:
    """Give each placement the predicate that fits its target: "on the tray" is `in` it."""

    def fit(wanted: Relation) -> Relation:
        if wanted.predicate not in PLACEMENTS:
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
    if effect.predicate == "at":
        placed = replace(lifted, on=TABLE, zones=(target,))
    else:
        support = scene.find(target) or Thing(TABLE)
        inside = target if effect.predicate == "in" else support.inside
        placed = replace(lifted, on=target, inside=inside, zones=support.zones)
    return replace(scene.with_thing(placed), held="")
