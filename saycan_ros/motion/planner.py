"""Plans a skill's moves from end to end before any of them starts."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from saycan_ros.core.errors import RefusedError
from saycan_ros.core.geometry import Array, vec3
from saycan_ros.core.moves import (
    Delegate,
    Hover,
    Move,
    Park,
    Pull,
    Put,
    Release,
    Retreat,
    Stroke,
    Take,
)
from saycan_ros.core.scene import Scene, Thing
from saycan_ros.motion import contacts, paths, recovery
from saycan_ros.motion.contacts import Contact
from saycan_ros.motion.legs import STANDOFF_M, Legs
from saycan_ros.motion.plan import Close, Open, Plan, State
from saycan_ros.motion.robot import Posture, Robot, pointing_down
from saycan_ros.motion.solids import load_of, scene_solids
from saycan_ros.motion.targets import LastingError, easy_heading

CANDIDATES = 6
"""Grasps, or ways to set down, that are tried in full for one move."""
STROKE_M_S = 0.04
"""A stroke meets its thing at speed, and any faster the blow would trip the force stop."""


def starting_state(robot: Robot, scene: Scene, posture: Posture) -> State:
    """Where a plan begins: the measured posture, and what the camera saw in the hand."""
    state = State(scene, posture.joints, min(posture.grip_width_m, robot.profile.gripper.width))
    tool = robot.tool_pose(scene.joints or posture.joints)
    if scene.held:
        thing = scene.thing(scene.held)
        return replace(state, load=load_of(thing, contacts.box_of(thing), tool))
    return state


class MotionPlanner:
    def __init__(self, robot: Robot, interrupt: Callable[[], None] = lambda: None) -> None:
        self.robot, self._interrupt = robot, interrupt
        self._legs = Legs(robot, interrupt)

    def plan(self, state: State, moves: Sequence[Move]) -> Plan:
        """The first way of making each move that lets all the later ones be made too."""
        if not moves:
            return Plan((), state)
        refusals = []
        for attempt in itertools.islice(self._attempts(state, moves[0]), CANDIDATES):
            self._interrupt()
            try:
                first = attempt()
                return first.then(self.plan(first.end, moves[1:]))
            except LastingError:
                raise
            except RefusedError as error:
                refusals.append(error)
        raise refusals[0]

    def _attempts(self, state: State, move: Move) -> Iterator[Callable[[], Plan]]:
        robot, scene = self.robot, state.scene
        if isinstance(move, Take | Pull | Stroke) and state.load:
            raise RefusedError(f"the gripper already holds the {state.load.thing.name}")
        match move:
            case Take():
                thing = scene.thing(move.thing)
                for contact in contacts.take_contacts(robot, scene, thing, state.joints):
                    yield partial(self._take, state, thing, contact)
            case Put():
                if state.load is None:
                    raise RefusedError("the gripper holds nothing to put down")
                found = contacts.put_contacts(
                    robot, scene, move, state.load, state.grip_width_m, state.joints
                )
                yield from (partial(self._put, state, contact) for contact in found)
            case Pull():
                for contact in contacts.pull_contacts(robot, scene, move, state.joints):
                    yield partial(self._pull, state, move, contact)
            case Hover():
                yield partial(self._hover, state, move)
            case Park():
                yield partial(recovery.park, self._legs, state)
            case Release():
                yield partial(recovery.release, self._legs, state)
            case Retreat():
                tool_axis = robot.tool_pose(state.joints)[:3, 2]
                for way in ((0, 0, 1), -tool_axis, *recovery.ways_out(self._legs, state)):
                    yield partial(recovery.retreat, self._legs, state, np.array(way, float))
            case Stroke():
                yield partial(self._stroke, state, move)
            case Delegate():
                yield partial(Plan, (), state)

    def _close(self, empty: State, name: str, contact: Contact, way: Array) -> Close:
        back_out = self._legs.motion(
            "back out", way, self._legs.clearance(empty, near=True), near=True
        )
        escape = Plan(
            (Open("open", contact.open_width_m), back_out), replace(empty, joints=way[-1])
        )
        return Close("grasp", name, contact.width_m, escape, contact.rough)

    def _take(self, state: State, thing: Thing, contact: Contact) -> Plan:
        load = load_of(thing, contact.box, self.robot.tool_pose(contact.joints))
        empty = replace(state, grip_width_m=contact.open_width_m, emptied=True)
        full = State(replace(state.scene, held=thing.name), contact.joints, contact.width_m, load)
        way = self._legs.standoff(
            contact.joints, [self._legs.clearance(empty), self._legs.clearance(full)]
        )
        lifting = self._legs.clearance(full, near=True)
        lifting.excuse(contact.joints, load_only=True)
        segments = (
            *self._legs.approach(state, contact, way),
            self._close(empty, thing.name, contact, way),
            self._legs.motion("lift", way, lifting, near=True),
            replace(full, joints=way[-1]).grip_check(),
        )
        return Plan(segments, replace(full, joints=way[-1]))

    def _put(self, state: State, contact: Contact) -> Plan:
        assert state.load is not None
        thing = replace(state.load.thing, box=contact.box, interior=None)
        scene = replace(state.scene.with_thing(thing), held="")
        empty = State(scene, contact.joints, contact.open_width_m, emptied=True)
        way = self._legs.standoff(
            contact.joints, [self._legs.clearance(state), self._legs.clearance(empty)]
        )
        leaving = self._legs.clearance(empty, near=True)
        # A fixed jaw lets go without moving, so it leaves along the thing's side.
        if self.robot.profile.require_tool().fixed_jaw:
            leaving.excuse(contact.joints)
        lower = self._legs.motion("lower", way[::-1], self._legs.clearance(state, True), near=True)
        segments = (
            *self._legs.travel("carry", state, way[-1]),
            replace(state, joints=way[-1]).grip_check(),
            replace(lower, sets_down=True),
            Open("let go", contact.open_width_m),
            self._legs.motion("withdraw", way, leaving, near=True),
        )
        return Plan(segments, replace(empty, joints=way[-1]), (contact.box,))

    def _pull(self, state: State, pull: Pull, contact: Contact) -> Plan:
        drawer = state.scene.thing(pull.drawer)
        shift = contacts.stroke(drawer, pull)
        before = replace(state, grip_width_m=contact.open_width_m, emptied=True)
        way_in = self._legs.standoff(contact.joints, [self._legs.clearance(before)])
        stroke = paths.whole_line(self.robot, contact.joints, shift)
        after = replace(before, scene=contacts.slid(state.scene, drawer, shift))
        way_out = self._legs.standoff(stroke[-1], [self._legs.clearance(after)])
        still = contacts.standing_still(state.scene, drawer, self.robot)
        pulling = self._legs.clearance(replace(state, grip_width_m=contact.width_m), True, still)
        leaving = self._legs.clearance(after, near=True)
        segments = (
            *self._legs.approach(state, contact, way_in),
            self._close(before, f"handle of the {drawer.name}", contact, way_in),
            self._legs.motion("slide", stroke, pulling, near=True),
            Open("let go", contact.open_width_m),
            self._legs.motion("withdraw", way_out, leaving, near=True),
        )
        return Plan(segments, replace(after, joints=way_out[-1]), contacts.swept_by(drawer, pull))

    def _hover(self, state: State, hover: Hover) -> Plan:
        box = contacts.box_of(state.scene.thing(hover.thing))
        point = vec3(np.add((*box.center[:2], box.top), hover.offset))
        pose = pointing_down(point, easy_heading(self.robot, point))
        if (joints := paths.reach(self.robot, pose, state.joints)) is None:
            raise LastingError(f"the {hover.thing} is out of reach")
        return Plan(
            self._legs.travel("reach", recovery.cautious(self._legs, state), joints),
            replace(state, joints=joints),
        )

    def _stroke(self, state: State, stroke: Stroke) -> Plan:
        box, points = contacts.box_of(state.scene.thing(stroke.thing)), np.array(stroke.waypoints)
        joints = paths.reach(self.robot, pointing_down(points[0], stroke.yaw), state.joints)
        if joints is None:
            raise RefusedError("the stroke starts out of reach")
        way_in = self._legs.standoff(joints, [self._legs.clearance(state)])
        segments = self._legs.approach(state, Contact(joints, state.grip_width_m, 0.0, box), way_in)
        solids = scene_solids(state.scene, self.robot.profile)
        others = [solid for solid in solids if solid.name != stroke.thing]
        touching = self._legs.clearance(state, True, others)
        # The thing may be carried along by any part of the stroke, so all that way must be free.
        swept = contacts.dragged(box, points - points[0], others, state.scene)
        rise_m = (
            max(0.0, box.top - points[-1, 2]) + STANDOFF_M + self.robot.profile.limits.clearance
        )
        for shift in (*np.diff(points, axis=0), (0.0, 0.0, rise_m)):
            way = paths.whole_line(self.robot, joints, shift)
            segments, joints = (
                (*segments, self._legs.motion("stroke", way, touching, True, STROKE_M_S)),
                way[-1],
            )
        scene = replace(state.scene, obstacles=(*state.scene.obstacles, *swept))
        return Plan(segments, replace(state, scene=scene, joints=joints, emptied=True), swept)
