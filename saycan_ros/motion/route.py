"""A plan as a display shows it."""

from saycan_ros.core.geometry import vec3
from saycan_ros.core.record import Grip, Route
from saycan_ros.motion.plan import Close, Motion, Plan
from saycan_ros.motion.robot import Robot, heading

POINTS_PER_MOTION = 12


def route_of(plan: Plan, robot: Robot) -> Route:
    poses, grips = [], []
    for segment in plan.segments:
        if isinstance(segment, Motion):
            way = segment.trajectory.positions
            stride = len(way) // POINTS_PER_MOTION + 1
            poses += [robot.tool_pose(joints) for joints in (*way[::stride], way[-1])]
        elif isinstance(segment, Close) and segment.name and poses:
            grips.append(Grip(vec3(poses[-1][:3, 3]), heading(poses[-1]), segment.width_m))
    return Route(tuple(value for pose in poses for value in vec3(pose[:3, 3])), tuple(grips))
