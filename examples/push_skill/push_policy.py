"""The policy behind the push skill, as a node: `python -m push_policy`.

`propose` is plain geometry. A learned policy takes its place, and may read the camera itself.
"""

import math

import numpy as np
from push_skill import POLICY_ACTION
from rclpy.action import ActionServer
from rclpy.action.server import ServerGoalHandle
from saycan_ros.action import ProposeMotion

from saycan_ros.core.scene import Scene
from saycan_ros.ros.convert import from_msg
from saycan_ros.ros.host import run_node

NEAR_ENOUGH_M, LONGEST_M = 0.025, 0.15
RUN_UP_M, HEIGHT_M = 0.025, 0.025


def propose(scene: Scene, bowl: str, zone: str) -> ProposeMotion.Result:
    """Straight at the zone, with the open fingers side by side behind the bowl."""
    box = scene.thing(bowl).box
    way = np.subtract(scene.zone(zone).center, box.center[:2])
    distance_m = float(np.linalg.norm(way))
    if distance_m < NEAR_ENOUGH_M:
        return ProposeMotion.Result()
    radius_m, ahead = box.size[0] / 2, way / distance_m
    touch_m = -math.sqrt(radius_m**2 - (scene.grip_width_m / 2) ** 2)
    stops_m = (-radius_m - RUN_UP_M, touch_m + min(distance_m, LONGEST_M) - 0.01)
    points = [(*(box.center[:2] + stop * ahead), box.bottom + HEIGHT_M) for stop in stops_m]
    # The hand is the same turned half way round, so take the heading that faces forward.
    yaw = (math.atan2(ahead[1], ahead[0]) + math.pi / 2) % math.pi - math.pi / 2
    return ProposeMotion.Result(waypoints=np.ravel(points).tolist(), yaw=yaw)


def execute(handle: ServerGoalHandle) -> ProposeMotion.Result:
    result = propose(from_msg(handle.request.scene, Scene), *handle.request.step.args)
    handle.succeed()
    return result


if __name__ == "__main__":
    run_node(
        "push_policy", lambda host: ActionServer(host.node, ProposeMotion, POLICY_ACTION, execute)
    )
