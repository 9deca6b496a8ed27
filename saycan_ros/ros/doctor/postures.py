"""Checks of the postures that a profile names."""

import numpy as np

from saycan_ros.core.errors import FaultError
from saycan_ros.motion.clearance import Clearance
from saycan_ros.motion.robot import Robot, pointing_down
from saycan_ros.motion.solids import fixed_solids

SEEDS, SEED_SPREAD_RAD = 40, 1.0
HOME_HEIGHT = 0.7
"""Over the table, as a share of the working area's depth. The UR5e's and the FR3's are near it."""


def check_postures(robot: Robot) -> str:
    profile = robot.profile
    solids = fixed_solids(profile, profile.table.height)
    clearance = Clearance(robot, solids, profile.gripper.width)
    if violation := clearance.violation(robot.home):
        raise FaultError(f"at home {violation}; change arm.home{_better_home(clearance)}")
    for number, joints in enumerate(profile.camera.look_from, 1):
        if violation := clearance.violation(np.array(joints)):
            raise FaultError(f"at viewpoint {number} {violation}; change camera.look_from")
    if robot.tool_pose(robot.home)[2, 2] > -0.99:
        raise FaultError(
            "at home the tool does not point down; correct tool.tcp if its z is not out of the "
            f"hand, or else change arm.home{_better_home(clearance)}"
        )
    return "free, with the tool pointing down"


def _better_home(clearance: Clearance) -> str:
    """The free posture nearest to the present one, with the tool down over the near edge."""
    robot, random = clearance.robot, np.random.default_rng(0)
    table = robot.profile.table
    (near, far), middle = table.x, sum(table.y) / 2
    pose = pointing_down((near, middle, table.height + HOME_HEIGHT * (far - near)), 0.0)
    seeds = random.normal(robot.home, SEED_SPREAD_RAD, (SEEDS, len(robot.home)))
    solved = (robot.solve(pose, s.clip(robot.lower, robot.upper)) for s in (robot.home, *seeds))
    free = [joints for joints in solved if joints is not None and not clearance.violation(joints)]
    if not free:
        return ""
    best = min(free, key=lambda joints: float(np.linalg.norm(joints - robot.home)))
    return f", such as to {best.round(3).tolist()}"
