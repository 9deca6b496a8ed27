"""The pieces that every move is made of: checked motions, travel, and the way down to a contact."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from saycan_ros.core.errors import RefusedError
from saycan_ros.core.geometry import Array
from saycan_ros.motion import paths
from saycan_ros.motion.clearance import Clearance
from saycan_ros.motion.contacts import Contact
from saycan_ros.motion.plan import Close, Motion, Open, Segment, State
from saycan_ros.motion.robot import FINGER_SLACK_M, Robot
from saycan_ros.motion.solids import Solid, scene_solids
from saycan_ros.motion.trajectory import recheck, timed

STANDOFF_M, MAX_STANDOFF_M = 0.03, 0.3
SEARCH_ROUNDS = 1200


def _search_rounds(interrupt: Callable[[], None]) -> Iterator[int]:
    for count in range(SEARCH_ROUNDS):
        interrupt()
        yield count


class Legs:
    """For one plan, whose searches share a budget: a step with no path is refused in seconds."""

    def __init__(self, robot: Robot, interrupt: Callable[[], None]) -> None:
        self.robot, self._limits = robot, robot.profile.limits
        self._rounds = _search_rounds(interrupt)

    def clearance(
        self, state: State, near: bool = False, solids: Sequence[Solid] = ()
    ) -> Clearance:
        solids = solids or scene_solids(state.scene, self.robot.profile)
        return Clearance(self.robot, solids, state.grip_width_m, state.load, near)

    def motion(
        self, phase: str, path: Array, clearance: Clearance, near: bool, at_most: float = np.inf
    ) -> Motion:
        speed = min(self._limits.tool_speed, at_most)
        speed = min(speed, self._limits.contact_speed) if near else speed
        trajectory = timed(path, self.robot, speed)
        recheck(trajectory, clearance, speed)
        return Motion(phase, trajectory, clearance.load)

    def travel(self, phase: str, state: State, goal: Array) -> tuple[Segment, ...]:
        """To `goal`, after rising out of whatever the gripper was working on."""
        free, start = self.clearance(state), state.joints
        leaving: tuple[Segment, ...] = ()
        if free.violation(start):
            near = self.clearance(state, near=True)
            near.excuse(start, load_only=True)
            if violation := near.violation(start):
                raise RefusedError(
                    f"the arm starts too close: {str(violation).replace(' would', ' may')}; "
                    "free it with `saycan do release` or `saycan do retreat`"
                )
            way = self.standoff(start, [free])
            leaving, start = (self.motion("leave", way, near, near=True),), way[-1]
        legs = paths.route(free, start, goal, self._rounds)
        return (*leaving, *(self.motion(phase, leg, free, near=False) for leg in legs))

    def standoff(self, contact: Array, clearances: Sequence[Clearance]) -> Array:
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

    def approach(self, state: State, contact: Contact, way: Array) -> tuple[Segment, ...]:
        """Shape the empty hand, travel to the top of `way`, and come down it."""
        gripper, fingers = self.robot.profile.gripper, list[Segment]()
        narrowing = contact.open_width_m < state.grip_width_m - FINGER_SLACK_M / 2
        # Shutting the fingers drops nothing, and shows whether they were closed on something.
        if self.robot.is_gripping(state.grip_width_m) or (narrowing and gripper.closing_grasps):
            fingers.append(
                Close("check that the hand is empty", "", state.grip_width_m - FINGER_SLACK_M / 2)
            )
        if fingers or abs(contact.open_width_m - state.grip_width_m) > FINGER_SLACK_M / 2:
            fingers.append(Open("shape the hand", contact.open_width_m))
            for width_m in (0.0, contact.open_width_m):
                shaped = self.clearance(replace(state, grip_width_m=width_m), near=True)
                if violation := shaped.violation(state.joints):
                    raise RefusedError(f"the fingers cannot move here: {violation}")
        state = replace(state, grip_width_m=contact.open_width_m)
        down = self.motion("approach", way[::-1], self.clearance(state, near=True), near=True)
        return (*fingers, *self.travel("reach", state, way[-1]), down)
