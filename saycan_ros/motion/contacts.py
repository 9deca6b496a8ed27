"""Postures in which the gripper meets a thing: the cheap hard checks, with no path planned."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from saycan_ros.core.errors import RefusedError
from saycan_ros.core.geometry import Array, Box, pose_at, vec3
from saycan_ros.core.moves import Pull, Put
from saycan_ros.core.scene import Scene, Slide, Thing
from saycan_ros.motion import targets
from saycan_ros.motion.clearance import Clearance
from saycan_ros.motion.paths import reach
from saycan_ros.motion.robot import Robot, heading
from saycan_ros.motion.solids import Load, Solid, scene_solids, solids_of
from saycan_ros.motion.targets import DROP_M, SPARE_WIDTHS_M, Grasp, LastingError

HANDLE_GRIP_M = 0.04
"""The length of a handle, from its tip, in whose middle it is pinched."""
ROUGH_SPARE_WIDTHS_M = (0.04, 0.026)
CABINET_TOP_M = 0.01
UNREACHABLE_TRIES = 8


@dataclass(frozen=True, eq=False)
class Contact:
    joints: Array
    open_width_m: float
    """How far apart the fingers are before they close, or after they let go."""
    width_m: float
    box: Box
    """Where the thing is once the fingers have closed on it, or have let it go."""
    rough: bool = False
    """Its width is from one side of a thing of no known shape."""


def box_of(thing: Thing) -> Box:
    if thing.box is None:
        raise RefusedError(f"I do not know where the {thing.name} is")
    return thing.box


def _opening(
    robot: Robot, solids: tuple[Solid, ...], joints: Array, width_m: float, rough: bool
) -> float:
    """The widest opening that touches nothing. A `rough` outline may need more to spare."""
    spares_m = (*ROUGH_SPARE_WIDTHS_M * rough, *SPARE_WIDTHS_M)
    full_m = robot.profile.gripper.width
    for open_m in (full_m, *(min(full_m, width_m + spare_m) for spare_m in spares_m)):
        violation = Clearance(robot, solids, open_m, near=True).violation(joints)
        if violation is None:
            return open_m
    assert violation is not None
    raise RefusedError(str(violation), violation.other)


def take_contacts(robot: Robot, scene: Scene, thing: Thing, near: Array) -> Iterator[Contact]:
    """Each workable grasp. Raises the reason if there is none."""
    name, box = thing.name, box_of(thing)
    if thing.moving:
        raise RefusedError(f"the {name} is moving, or something from outside is touching it")
    solids = scene_solids(scene, robot.profile)
    others = tuple(
        s for s in solids if (s.name != name if thing.parts else not s.box.contains(box.center))
    )
    blocked: RefusedError | None = None
    found = False

    def contact(grasp: Grasp, joints: Array) -> Contact:
        open_m = _opening(robot, solids, joints, grasp.width_m, bool(thing.parts))
        if violation := Clearance(robot, others, grasp.width_m, near=True).violation(joints):
            raise RefusedError(str(violation), violation.other)
        return Contact(joints, open_m, grasp.width_m, box.moved(grasp.shift), bool(thing.parts))

    easy = targets.easy_heading(robot, box.center)
    for tried, grasp in enumerate(targets.grasps(thing, box, robot, easy)):
        if tried == UNREACHABLE_TRIES and not (blocked or found):
            break
        if (joints := reach(robot, grasp.tool_pose, near)) is None:
            continue
        try:
            workable = contact(grasp, joints)
        except RefusedError as error:
            blocked = blocked or error
            continue
        found = True
        yield workable
    if blocked and not found:
        raise RefusedError(f"I cannot grasp the {name}: {blocked}", blocked.blocker)
    if not found:
        raise LastingError(f"the {name} is out of reach")


def put_contacts(
    robot: Robot, scene: Scene, put: Put, load: Load, width_m: float, near: Array
) -> Iterator[Contact]:
    """Each workable way to set the load down. Raises the reason if there is none."""
    thing = load.thing
    solids = tuple(s for s in scene_solids(scene, robot.profile) if s.name != thing.name)
    carrying = Clearance(robot, solids, width_m, load, near=True)
    # The load keeps its place in the hand, and is set down as upright as it was picked up.
    tool_from_thing = np.linalg.inv(load.in_tool)
    box = replace(box_of(thing), size=vec3(load.size))
    blocked: RefusedError | None = None
    found = False
    for spot in targets.spots(put, thing, box, scene, solids, robot):
        easy = targets.easy_heading(robot, spot.center) - heading(tool_from_thing)
        yaws = targets.turns_from(easy, [spot.yaw + math.pi / 2 * k for k in range(4)])
        yaws += targets.turns_from(easy, [yaw + math.pi / 4 for yaw in yaws])
        for tried, yaw in enumerate(yaws):
            if tried == UNREACHABLE_TRIES and not (blocked or found):
                break
            pose = pose_at(np.add(spot.center, (0.0, 0.0, DROP_M)), yaw) @ tool_from_thing
            if (joints := reach(robot, pose, near)) is None:
                continue
            rested = replace(spot, yaw=yaw)
            try:
                if violation := carrying.violation(joints):
                    raise RefusedError(str(violation), violation.other)
                open_m = _opening(robot, solids, joints, width_m, not thing.shape)
            except RefusedError as error:
                blocked = blocked or error
                continue
            found = True
            yield Contact(joints, open_m, width_m, rested)
    if blocked and not found:
        where = f"{put.predicate} the {put.target}"
        raise RefusedError(f"I cannot put it {where}: {blocked}", blocked.blocker)
    if not found:
        raise LastingError(f"the {put.target} is out of reach")


def _slide_of(drawer: Thing) -> Slide:
    if drawer.slide is None:
        raise RefusedError(f"I cannot see the handle of the {drawer.name}")
    return drawer.slide


def stroke(drawer: Thing, pull: Pull) -> Array:
    """How the handle must move."""
    slide = _slide_of(drawer)
    length_m = (0.95 * slide.travel_m if pull.open else 0.002) - slide.opening_m
    return np.asarray(length_m * slide.handle.pose[:3, 0])


def swept_by(drawer: Thing, pull: Pull) -> tuple[Box, ...]:
    """The space that the drawer's front and its handle pass through."""
    slide, shift = _slide_of(drawer), stroke(drawer, pull)
    longer = (float(np.linalg.norm(shift)), 0.0, 0.0)
    return tuple(
        replace(box.moved(shift / 2), size=vec3(np.add(box.size, longer)))
        for box in (slide.body, slide.handle)
    )


def dragged(box: Box, shifts: Array, others: list[Solid], scene: Scene) -> tuple[Box, ...]:
    """The places that a box passes when pushed through `shifts`. They must all be free."""
    flat = shifts * (1.0, 1.0, 0.0)
    places = tuple(
        box.moved(shift)
        for start, end in itertools.pairwise(flat)
        for shift in np.linspace(start, end, 2 + int(np.linalg.norm(end - start) / 0.02))
    )
    _require_free(places, others, scene, "it")
    return places


def _require_free(swept: tuple[Box, ...], solids: list[Solid], scene: Scene, what: str) -> None:
    for solid, box in itertools.product(solids, swept):
        level = solid.box.bottom < box.top and solid.box.top > scene.table_height_m + DROP_M
        if level and box.gap_from_above(solid.box) < 0:
            raise RefusedError(f"{what} would hit the {solid.name}")


def pull_contacts(robot: Robot, scene: Scene, pull: Pull, near: Array) -> Iterator[Contact]:
    drawer = scene.thing(pull.drawer)
    contents = [thing for thing in scene.things if thing.inside == drawer.name]
    for thing in contents:
        if not pull.open and box_of(thing).top > box_of(drawer).top - CABINET_TOP_M:
            raise RefusedError(f"the {thing.name} is too tall for the {drawer.name} to close")
    riding = {drawer.name, *(thing.name for thing in contents)}
    if pull.open:
        others = [solid for solid in scene_solids(scene, robot.profile) if solid.name not in riding]
        _require_free(swept_by(drawer, pull), others, scene, f"the {drawer.name}")
    handle = _slide_of(drawer).handle
    tip = handle.moved(max(0.0, handle.size[0] - HANDLE_GRIP_M) / 2 * handle.pose[:3, 0])
    tab = Thing(f"handle of the {drawer.name}", box=tip, moving=drawer.moving)
    return take_contacts(robot, scene, tab, near)


def slid(scene: Scene, drawer: Thing, shift: Array) -> Scene:
    """The scene once the drawer has moved by `shift`, with its front as one solid block."""
    slide = _slide_of(drawer)
    along_m = float(shift @ slide.handle.pose[:3, 0])
    size = (max(slide.body.size[0] + along_m, 0.005), *slide.body.size[1:])
    body = replace(slide.body.moved(shift / 2), size=size)
    moved = Slide(body, slide.handle.moved(shift), slide.opening_m + along_m, slide.travel_m)
    for thing in scene.things:
        if thing.inside == drawer.name and thing.box:
            scene = scene.with_thing(replace(thing, box=thing.box.moved(shift)))
    return scene.with_thing(replace(drawer, slide=moved, interior=None))


def standing_still(scene: Scene, drawer: Thing, robot: Robot) -> tuple[Solid, ...]:
    """The solids that do not move with the drawer's handle."""
    contents = {thing.name for thing in scene.things if thing.inside == drawer.name}
    moving = [solid for solid in solids_of(drawer) if solid.sliding]
    solids = scene_solids(scene, robot.profile)
    return tuple(solid for solid in solids if solid not in moving and solid.name not in contents)
