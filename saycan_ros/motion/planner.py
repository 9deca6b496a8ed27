"""Plans a skill's moves from end to end before any of them starts."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from saycan_ros.core.errors import RefusedError
from saycan_ros.core.geometry import Array, Box, vec3
from saycan_ros.core.moves import Delegate, Hover, Move, Park, Pull, Put, Release, Retreat, Stroke, Take
from saycan_ros.core.scene import Scene, Thing
from saycan_ros.motion import contacts, paths
from saycan_ros.motion.clearance import Clearance
from saycan_ros.motion.contacts import Contact
from saycan_ros.motion.plan import CheckGrip, Close, Motion, Open, Plan, Segment, State
from saycan_ros.motion.robot import FINGER_SLACK_M, Posture, Robot, pointing_down
from saycan_ros.motion.solids import Solid, load_of, scene_solids
from saycan_ros.motion.targets import LastingError, easy_heading
from saycan_ros.motion.trajectory import recheck, timed

STANDOFF_M, MAX_STANDOFF_M = 0.03, 0.16
RETREAT_M = 0.06
CANDIDATES = 6
"""Grasps, or ways to set down, that are tried in full for one move."""
UNSEEN_LOAD_M = 0.06


def starting_state(robot: Robot, scene: Scene, posture: Posture) -> State:
    """Where a plan begins: the measured posture, and what the camera saw in the hand."""
    state = State(scene, posture.joints, posture.grip_width_m)
    tool = robot.tool_pose(scene.joints or posture.joints)
    if scene.held:
        thing = scene.thing(scene.held)
        return replace(state, load=load_of(thing, contacts.box_of(thing), tool))
    return state


def _check_grip(state: State) -> CheckGrip:
    without = State(replace(state.scene, held=""), state.joints, 0.0, emptied=True)
    return CheckGrip("check the grip", state.scene.held, without)


class MotionPlanner:
    def __init__(self, robot: Robot, interrupt: Callable[[], None] = lambda: None) -> None:
        self.robot, self._interrupt = robot, interrupt
        self._limits = robot.profile.limits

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
                yield partial(self._park, state)
            case Release():
                yield partial(self._release, state)
            case Retreat():
                tool_axis = robot.tool_pose(state.joints)[:3, 2]
                for way in ((0, 0, 1), -tool_axis, *self._ways_out(state)):
                    yield partial(self._retreat, state, np.array(way, float))
            case Stroke():
                yield partial(self._stroke, state, move)
            case Delegate():
                yield partial(Plan, (), state)

    def _clearance(
        self, state: State, near: bool = False, solids: Sequence[Solid] = ()
    ) -> Clearance:
        solids = solids or scene_solids(state.scene, self.robot.profile)
        return Clearance(self.robot, solids, state.grip_width_m, state.load, near)

    def _motion(self, phase: str, path: Array, clearance: Clearance, near: bool) -> Motion:
        speed = self._limits.tool_speed
        speed = min(speed, self._limits.contact_speed) if near else speed
        trajectory = timed(path, self.robot, speed)
        recheck(trajectory, clearance, speed)
        return Motion(phase, trajectory, clearance.load)

    def _travel(self, phase: str, state: State, goal: Array) -> tuple[Segment, ...]:
        """To `goal`, after rising out of whatever the gripper was working on."""
        free, start = self._clearance(state), state.joints
        leaving: tuple[Segment, ...] = ()
        if free.violation(start):
            near = self._clearance(state, near=True)
            near.excuse(start, load_only=True)
            if violation := near.violation(start):
                raise RefusedError(
                    f"the arm starts too close: {str(violation).replace(' would', ' may')}; "
                    "free it with `saycan do release` or `saycan do retreat`"
                )
            way = self._standoff(start, [free])
            leaving, start = (self._motion("leave", way, near, near=True),), way[-1]
        legs = paths.route(free, start, goal, self._interrupt)
        return (*leaving, *(self._motion(phase, leg, free, near=False) for leg in legs))

    def _standoff(self, contact: Array, clearances: Sequence[Clearance]) -> Array:
        """The line straight up from a contact to where the arm may travel."""
        way = paths.rise(self.robot, contact, STANDOFF_M)
        for _ in range(round((MAX_STANDOFF_M - STANDOFF_M) / paths.LINE_STEP_M)):
            violation = next(filter(None, (c.violation(way[-1]) for c in clearances)), None)
            if violation is None and len(way) > 1:
                return way
            more = paths.rise(self.robot, way[-1], paths.LINE_STEP_M)
            if len(more) == 1:
                raise RefusedError("the space above it is out of reach")
            way = np.vstack([way, more[1:]])
        raise RefusedError(f"there is no room above it: {violation}")

    def _approach(self, state: State, contact: Contact, way: Array) -> tuple[Segment, ...]:
        """Shape the empty hand, travel to the top of `way`, and come down it."""
        gripper, fingers = self.robot.profile.gripper, list[Segment]()
        narrowing = contact.open_width_m < state.grip_width_m - FINGER_SLACK_M
        # Shutting the fingers drops nothing, and shows whether they were closed on something.
        if self.robot.is_gripping(state.grip_width_m) or (narrowing and gripper.closing_grasps):
            fingers.append(Close("check that the hand is empty", "", 0.0))
        if fingers or abs(contact.open_width_m - state.grip_width_m) > FINGER_SLACK_M / 2:
            fingers.append(Open("shape the hand", contact.open_width_m))
            for width_m in (0.0, contact.open_width_m):
                shaped = self._clearance(replace(state, grip_width_m=width_m), near=True)
                if violation := shaped.violation(state.joints):
                    raise RefusedError(f"the fingers cannot move here: {violation}")
        state = replace(state, grip_width_m=contact.open_width_m)
        down = self._motion("approach", way[::-1], self._clearance(state, near=True), near=True)
        return (*fingers, *self._travel("reach", state, way[-1]), down)

    def _close(self, empty: State, name: str, contact: Contact, way: Array) -> Close:
        back_out = self._motion("back out", way, self._clearance(empty, near=True), near=True)
        escape = Plan((Open("open", contact.open_width_m), back_out), replace(empty, joints=way[-1]))
        return Close("grasp", name, contact.width_m, escape)

    def _take(self, state: State, thing: Thing, contact: Contact) -> Plan:
        load = load_of(thing, contact.box, self.robot.tool_pose(contact.joints))
        empty = replace(state, grip_width_m=contact.open_width_m, emptied=True)
        full = State(replace(state.scene, held=thing.name), contact.joints, contact.width_m, load)
        way = self._standoff(contact.joints, [self._clearance(empty), self._clearance(full)])
        lifting = self._clearance(full, near=True)
        lifting.excuse(contact.joints, load_only=True)
        segments = (
            *self._approach(state, contact, way),
            self._close(empty, thing.name, contact, way),
            self._motion("lift", way, lifting, near=True),
            _check_grip(replace(full, joints=way[-1])),
        )
        return Plan(segments, replace(full, joints=way[-1]), (contact.box,))

    def _put(self, state: State, contact: Contact) -> Plan:
        assert state.load is not None
        thing = replace(state.load.thing, box=contact.box, interior=None)
        scene = replace(state.scene.with_thing(thing), held="")
        empty = State(scene, contact.joints, contact.open_width_m, emptied=True)
        way = self._standoff(contact.joints, [self._clearance(state), self._clearance(empty)])
        leaving = self._clearance(empty, near=True)
        # A fixed jaw lets go without moving, so it leaves along the thing's side.
        if self.robot.profile.require_tool().fixed_jaw:
            leaving.excuse(contact.joints)
        segments = (
            *self._travel("carry", state, way[-1]),
            _check_grip(replace(state, joints=way[-1])),
            self._motion("lower", way[::-1], self._clearance(state, near=True), near=True),
            Open("let go", contact.open_width_m),
            self._motion("withdraw", way, leaving, near=True),
        )
        return Plan(segments, replace(empty, joints=way[-1]), (contact.box,))

    def _pull(self, state: State, pull: Pull, contact: Contact) -> Plan:
        drawer = state.scene.thing(pull.drawer)
        shift = contacts.stroke(drawer, pull)
        before = replace(state, grip_width_m=contact.open_width_m, emptied=True)
        way_in = self._standoff(contact.joints, [self._clearance(before)])
        stroke = paths.whole_line(self.robot, contact.joints, shift)
        after = replace(before, scene=contacts.slid(state.scene, drawer, shift))
        way_out = self._standoff(stroke[-1], [self._clearance(after)])
        still = contacts.standing_still(state.scene, drawer, self.robot)
        pulling = self._clearance(replace(state, grip_width_m=contact.width_m), True, still)
        leaving = self._clearance(after, near=True)
        segments = (
            *self._approach(state, contact, way_in),
            self._close(before, f"handle of the {drawer.name}", contact, way_in),
            self._motion("slide", stroke, pulling, near=True),
            Open("let go", contact.open_width_m),
            self._motion("withdraw", way_out, leaving, near=True),
        )
        return Plan(segments, replace(after, joints=way_out[-1]), contacts.swept_by(drawer, pull))

    def _hover(self, state: State, hover: Hover) -> Plan:
        box = contacts.box_of(state.scene.thing(hover.thing))
        point = vec3(np.add((*box.center[:2], box.top), hover.offset))
        pose = pointing_down(point, easy_heading(self.robot, point))
        if (joints := paths.reach(self.robot, pose, state.joints)) is None:
            raise LastingError(f"the {hover.thing} is out of reach")
        return Plan(self._travel("reach", state, joints), replace(state, joints=joints))

    def _stroke(self, state: State, stroke: Stroke) -> Plan:
        box, points = contacts.box_of(state.scene.thing(stroke.thing)), np.array(stroke.waypoints)
        joints = paths.reach(self.robot, pointing_down(points[0], stroke.yaw), state.joints)
        if joints is None:
            raise RefusedError("the stroke starts out of reach")
        way_in = self._standoff(joints, [self._clearance(state)])
        segments = self._approach(state, Contact(joints, state.grip_width_m, 0.0, box), way_in)
        solids = scene_solids(state.scene, self.robot.profile)
        others = [solid for solid in solids if solid.name != stroke.thing]
        touching = self._clearance(state, True, others)
        # The thing may be carried along by any part of the stroke, so all that way must be free.
        swept = contacts.dragged(box, points - points[0], others, state.scene)
        rise_m = max(0.0, box.top - points[-1, 2]) + STANDOFF_M + self._limits.clearance
        for shift in (*np.diff(points, axis=0), (0.0, 0.0, rise_m)):
            way = paths.whole_line(self.robot, joints, shift)
            segments, joints = (*segments, self._motion("stroke", way, touching, True)), way[-1]
        scene = replace(state.scene, obstacles=(*state.scene.obstacles, *swept))
        return Plan(segments, replace(state, scene=scene, joints=joints, emptied=True), swept)

    def _cautious(self, state: State) -> State:
        """Fingers that are part shut may hold something that the camera could not see."""
        if state.load or state.emptied or not self.robot.is_gripping(state.grip_width_m):
            return state
        tool = self.robot.view(Posture(state.joints, state.grip_width_m)).tool_pose
        box = Box(vec3(tool[:3, 3] + tool[:3, 2] * UNSEEN_LOAD_M / 3), (UNSEEN_LOAD_M,) * 3)
        load = load_of(Thing("object that it may hold"), box, self.robot.tool_pose())
        return replace(state, load=load)

    def _park(self, state: State) -> Plan:
        tool = self.robot.tool_pose(state.joints)[:3, 3]
        for thing in state.scene.things:
            if thing.slide and thing.slide.handle.contains(tool, margin=0.01):
                if state.grip_width_m < thing.slide.handle.size[1] + 2 * FINGER_SLACK_M:
                    raise RefusedError(f"the gripper holds the {thing.name}: `saycan do release`")
        home = self.robot.home
        segments = self._travel("go home", self._cautious(state), home)
        end = replace(state, joints=home)
        if state.load:
            return Plan((*segments, _check_grip(end)), end)
        full_m = self.robot.profile.gripper.width
        if state.emptied and state.grip_width_m < full_m:
            return Plan((*segments, Open("open", full_m)), replace(end, grip_width_m=full_m))
        return Plan(segments, end)

    def _release(self, state: State) -> Plan:
        """Open as far as there is room."""
        scene, full_m = replace(state.scene, held=""), self.robot.profile.gripper.width
        solids = scene_solids(state.scene, self.robot.profile)
        for width_m in np.linspace(full_m, min(full_m, state.grip_width_m + 0.006), 6):
            opened = Clearance(self.robot, solids, state.grip_width_m, near=True)
            opened.excuse(state.joints)
            opened.grip_width_m = width_m
            if (violation := opened.violation(state.joints)) is None:
                return Plan((Open("let go", width_m),), State(scene, state.joints, width_m))
        raise RefusedError(f"the fingers cannot open here: {violation}")

    def _ways_out(self, state: State) -> list[Array]:
        """Directions that lead away from the solids nearest to the tool."""
        tool = self.robot.tool_pose(state.joints)[:3, 3]
        violation = self._clearance(state).violation(state.joints)
        ways = []
        for solid in scene_solids(state.scene, self.robot.profile):
            if violation and solid.name == violation.other:
                beyond = solid.box.local(tool)
                axis = int((np.abs(beyond) - np.array(solid.box.size) / 2).argmax())
                gap_m = abs(beyond[axis]) - solid.box.size[axis] / 2
                ways.append((gap_m, np.sign(beyond[axis]) * solid.box.pose[:3, axis]))
        return [way for _, way in sorted(ways, key=lambda entry: entry[0])]

    def _retreat(self, state: State, direction: Array) -> Plan:
        """A short, slow line on which nothing gets nearer, and that ends in free space."""
        cautious = self._cautious(state)
        clearance = self._clearance(cautious, near=True)
        clearance.excuse(state.joints)
        way = paths.line(self.robot, state.joints, RETREAT_M * direction)
        if len(way) == 1:
            raise RefusedError("the arm cannot back away in a straight line; jog it clear by hand")
        motion = self._motion("back away", way, clearance, near=True)
        if violation := self._clearance(cautious, near=True).violation(way[-1]):
            raise RefusedError(f"backing away would not free the arm: {violation}")
        return Plan((motion,), replace(state, joints=way[-1]))
