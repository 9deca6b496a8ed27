"""The built-in skills. Each ends at home, so that the camera can judge it."""

from collections.abc import Iterator

from saycan_ros.core.goal import BY, Relation, relation
from saycan_ros.core.moves import Hover, Park, Pull, Put, Release, Retreat, Take
from saycan_ros.core.scene import TABLE
from saycan_ros.core.skill import LANDMARK, ZONE, Param, Skill

ITEM = Param("item", accepts=lambda thing: not thing.kind.furniture)
CONTAINER = Param("container", accepts=lambda thing: thing.kind.container)
SUPPORT = Param("support", accepts=lambda thing: thing.kind.flat_top)
DRAWER = Param("drawer", accepts=lambda thing: bool(thing.state))
PLACE = Param("zone", ZONE)
ANCHOR = Param("landmark", LANDMARK)

GRASPABLE = (
    relation("accessible", "item"),
    relation("seen", "item"),
    relation("clear", "item"),
    relation("hand_empty"),
)


def _placements(name: str, predicate: str, target: Param | None, *needs: str) -> Iterator[Skill]:
    """`put_NAME` moves a thing in one step; `place_NAME` sets down the thing in the hand."""
    params = (ITEM, target) if target else (ITEM,)
    how = "{where}" if predicate == BY else predicate
    where = f"{how} the {{{target.name}}}" if target else f"{how} the {TABLE}"
    effect = relation(predicate, "item", target.name if target else TABLE)
    ready: tuple[Relation, ...] = tuple(relation(need, effect.args[1]) for need in needs)

    def put(args: tuple[str, ...], offset: tuple[float, float]) -> Put:
        return Put(predicate, args[1] if target else TABLE, offset)

    yield Skill(
        f"put_{name}", f"put the {{item}} {where}", params, (*GRASPABLE, *ready), (effect,),
        lambda step: (Take(step.args[0]), put(step.args, step.offset), Park()),
    )  # fmt: skip
    yield Skill(
        f"place_{name}", f"place the {{item}} {where}", params,
        (relation("holding", "item"), *ready), (effect,),
        lambda step: (put(step.args, step.offset), Park()),
    )  # fmt: skip


def _sliding(name: str, state: str) -> Skill:
    return Skill(
        name, f"{name} the {{drawer}}", (DRAWER,),
        (relation("seen", "drawer"), relation("hand_empty")), (relation(state, "drawer"),),
        lambda step: (Pull(step.args[0], open=state == "open"), Park()),
    )  # fmt: skip


BUILTIN = (
    *_placements("in", "in", CONTAINER, "seen", "unshut"),
    *_placements("on", "on", SUPPORT, "accessible", "seen", "clear"),
    *_placements("at", "at", PLACE),
    *_placements("by", BY, ANCHOR),
    *_placements("down", "on", None),
    Skill(
        "pick", "pick up the {item}", (ITEM,), GRASPABLE, (relation("holding", "item"),),
        lambda step: (Take(step.args[0]), Park()),
    ),
    _sliding("open", "open"),
    _sliding("close", "closed"),
    Skill("home", "go home", (), (), (relation("parked"),), lambda _: (Park(),)),
    Skill(
        "point", "point at the {thing}", (Param("thing"),), (relation("seen", "thing"),), (),
        lambda step: (Hover(step.args[0]),), offered=False,
    ),
    Skill("release", "open the gripper", (), (), (), lambda _: (Release(),), offered=False),
    Skill("retreat", "back away", (), (), (), lambda _: (Retreat(),), offered=False),
)  # fmt: skip
