"""Moves that may start from anywhere, after a stop too: going home, letting go, backing away."""

from dataclasses import replace

import numpy as np

from saycan_ros.core.errors import RefusedError
from saycan_ros.core.geometry import Array, Box, vec3
from saycan_ros.core.scene import Thing
from saycan_ros.motion import paths
from saycan_ros.motion.clearance import Clearance
from saycan_ros.motion.legs import Legs
from saycan_ros.motion.plan import Look, Open, Plan, Segment, State
from saycan_ros.motion.robot import FINGER_SLACK_M, Posture
from saycan_ros.motion.solids import load_of, scene_solids

RETREAT_M = 0.06
UNSEEN_LOAD_M = 0.06


def cautious(legs: Legs, state: State) -> State:
    """Fingers that are part shut may hold something that the camera could not see."""
    if state.load or state.emptied or not legs.robot.is_gripping(state.grip_width_m):
        return state
    tool = legs.robot.view(Posture(state.joints, state.grip_width_m)).tool_pose
    box = Box(vec3(tool[:3, 3] + tool[:3, 2] * UNSEEN_LOAD_M / 3), (UNSEEN_LOAD_M,) * 3)
    load = load_of(Thing("object that it may hold"), box, legs.robot.tool_pose())
    return replace(state, load=load)


def _require_off_handles(legs: Legs, state: State) -> None:
    tool = legs.robot.tool_pose(state.joints)[:3, 3]
    for thing in state.scene.things:
        handle = thing.slide.handle if thing.slide else None
        pinched = handle and state.grip_width_m < handle.size[1] + 2 * FINGER_SLACK_M
        if handle and pinched and handle.contains(tool, margin=0.01):
            raise RefusedError(f"the gripper holds the {thing.name}: `saycan do release`")


def park(legs: Legs, state: State) -> Plan:
    _require_off_handles(legs, state)
    home, moving, segments = legs.robot.home, cautious(legs, state), tuple[Segment, ...]()
    for viewpoint in map(np.array, legs.robot.profile.camera.look_from):
        segments += (*legs.travel("go to look", moving, viewpoint), Look())
        moving = replace(moving, joints=viewpoint)
    segments += legs.travel("go home", moving, home)
    end = replace(state, joints=home)
    if state.load:
        return Plan((*segments, end.grip_check()), end)
    full_m = legs.robot.profile.gripper.width
    if state.emptied and state.grip_width_m < full_m:
        return Plan((*segments, Open("open", full_m)), replace(end, grip_width_m=full_m))
    return Plan(segments, end)


def release(legs: Legs, state: State) -> Plan:
    """Open as far as there is room."""
    scene, full_m = replace(state.scene, held=""), legs.robot.profile.gripper.width
    solids = scene_solids(state.scene, legs.robot.profile)
    for width_m in np.linspace(full_m, min(full_m, state.grip_width_m + 0.006), 6):
        opened = Clearance(legs.robot, solids, state.grip_width_m, near=True)
        opened.excuse(state.joints)
        opened.grip_width_m = width_m
        if (violation := opened.violation(state.joints)) is None:
            return Plan((Open("let go", width_m),), State(scene, state.joints, width_m))
    raise RefusedError(f"the fingers cannot open here: {violation}")


def ways_out(legs: Legs, state: State) -> list[Array]:
    """Directions that lead away from the solids nearest to the tool."""
    tool = legs.robot.tool_pose(state.joints)[:3, 3]
    violation = legs.clearance(state).violation(state.joints)
    ways = []
    for solid in scene_solids(state.scene, legs.robot.profile):
        if violation and solid.name == violation.other:
            beyond = solid.box.local(tool)
            axis = int((np.abs(beyond) - np.array(solid.box.size) / 2).argmax())
            gap_m = abs(beyond[axis]) - solid.box.size[axis] / 2
            ways.append((gap_m, np.sign(beyond[axis]) * solid.box.pose[:3, axis]))
    return [way for _, way in sorted(ways, key=lambda entry: entry[0])]


def retreat(legs: Legs, state: State, direction: Array) -> Plan:
    """A short, slow line on which nothing gets nearer, and that ends in free space."""
    _require_off_handles(legs, state)
    laden = cautious(legs, state)
    clearance = legs.clearance(laden, near=True)
    clearance.excuse(state.joints)
    way = paths.line(legs.robot, state.joints, RETREAT_M * direction)
    if len(way) == 1:
        raise RefusedError("the arm cannot back away in a straight line; jog it clear by hand")
    motion = legs.motion("back away", way, clearance, near=True)
    if violation := legs.clearance(laden, near=True).violation(way[-1]):
        raise RefusedError(f"backing away would not free the arm: {violation}")
    return Plan((motion,), replace(state, joints=way[-1]))
