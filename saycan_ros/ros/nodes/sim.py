"""The simulator node. It stands in for the drivers, in a namespace where no real one lives."""

import contextlib
import copy
import threading
import time
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from sensor_msgs.msg import Image
from std_msgs.msg import Header
from std_srvs.srv import Trigger

from saycan_ros.core.errors import BadInputError, FaultError
from saycan_ros.motion.robot import Robot
from saycan_ros.ros import names
from saycan_ros.ros.calls import Service
from saycan_ros.ros.convert import to_msg
from saycan_ros.ros.host import Host, run_node
from saycan_ros.ros.images import image_msg
from saycan_ros.ros.parameters import declare, profile_for
from saycan_ros.ros.sim_actions import SimActions
from saycan_ros.ros.sim_sensors import CameraPublishers, RobotPublishers
from saycan_ros.settings.parameters import SimParameters
from saycan_ros.sim import spectator
from saycan_ros.sim.controllers import CYCLE_S, Rig
from saycan_ros.sim.disturbances import disturb
from saycan_ros.sim.mounted import MountedCamera
from saycan_ros.sim.scene_file import load_layout
from saycan_ros.sim.world import World
from saycan_ros.srv import Disturb, GetTruth

FAST_FACTOR = 5.0
CATCH_UP_S = 0.1
"""After a longer hold-up, simulated time is let slip."""
ENABLE_S = 30.0


class SimNode:
    def __init__(self, host: Host) -> None:
        if not names.is_simulated(host.namespace):
            raise BadInputError(f"the simulator runs only under {names.SIM}, not {host.namespace}")
        self._host, self._parameters = host, declare(host, SimParameters)
        self._profile = profile_for(host, self._parameters.robot)
        self._lock = threading.Lock()
        self._rig, self._camera = self._build(self._parameters.scene, ())
        Robot(self._rig.world.urdf, self._profile)  # Ends the start-up if the profile is wrong.
        self._rig.world.data.time = time.time()
        self._actions = SimActions(host, self._profile, lambda: self._rig, self._lock)
        self._robot_topics = RobotPublishers(host, self._rig.world, self._parameters.best_effort)
        self._camera_topics = CameraPublishers(host, self._rig.world, self._parameters.best_effort)
        self._enable = Service(host, Trigger, f"{host.namespace}/{names.ENABLE}", "the arm node")
        self._spectators = host.node.create_publisher(Image, names.SPECTATOR, 1)
        host.serve(Disturb, names.DISTURB, self._disturb)
        host.node.create_service(GetTruth, names.TRUTH, self._truth)
        for loop in (self._run_physics, self._run_camera, self._run_spectator, self._enable_arm):
            host.run_thread(loop)

    def _build(self, scene: str, joints: Sequence[float]) -> tuple[Rig, MountedCamera]:
        world, given = (
            World(self._profile, load_layout(self._profile.scene_path(scene))),
            self._parameters,
        )
        if joints:
            world.start_at(joints)
        rig, size = Rig(world), (given.camera_width, given.camera_height)
        return rig, MountedCamera(world, rig.faults, size, seed=given.seed)

    def _enable_arm(self) -> None:
        """Once, and only the arm node in this simulator's own namespace."""
        told = ""

        def going_on() -> None:
            if self._host.ending.is_set():
                raise FaultError("the simulator is shutting down")

        while not (self._parameters.rehearse or self._host.ending.wait(0.2)):
            with contextlib.suppress(FaultError):
                reply = self._enable.call(ENABLE_S, going_on)
                if reply.success:
                    return
                if reply.message != told:
                    self._host.node.get_logger().warning(f"not enabled yet: {reply.message}")
                    told = reply.message

    def _run_physics(self) -> None:
        period_s, owed_s, last_s = 1 / self._parameters.joint_rate, 0.0, time.monotonic()
        while not self._host.ending.is_set():
            now_s = time.monotonic()
            with self._lock:
                rig = self._rig
                factor = FAST_FACTOR if self._parameters.fast and rig.busy else 1.0
                owed_s, last_s = min(owed_s + factor * (now_s - last_s), CATCH_UP_S), now_s
                while owed_s >= CYCLE_S:
                    rig.cycle()
                    owed_s -= CYCLE_S
                self._robot_topics.publish(rig, now_s)
                self._actions.report()
            time.sleep(max(0.001, now_s + period_s - time.monotonic()))

    def _run_camera(self) -> None:
        next_s = 0.0
        while not self._host.ending.wait(max(0.0, next_s - time.monotonic())):
            next_s = time.monotonic() + 1 / self._parameters.camera_rate
            if self._camera_topics.wanted(self._rig.faults):
                with self._lock:
                    rig, camera, data = self._rig, self._camera, copy.copy(self._rig.world.data)
                self._camera_topics.publish(camera.render(data), data.time, rig.faults)

    def _run_spectator(self) -> None:
        camera_for, next_s = lru_cache(1)(spectator.spectator_camera), 0.0
        while not self._host.ending.wait(max(0.0, next_s - time.monotonic())):
            next_s = time.monotonic() + 1 / spectator.RATE
            if self._spectators.get_subscription_count():
                with self._lock:
                    world, data = self._rig.world, copy.copy(self._rig.world.data)
                pixels = camera_for(world).render(data).color
                self._spectators.publish(image_msg(Header(), pixels, "rgb8"))

    def _disturb(self, request: Disturb.Request) -> Disturb.Response:
        if request.kind != "reset":
            with self._lock:
                disturb(self._rig, request.kind, request.text, list(request.values))
            return Disturb.Response()
        rig, camera = self._build(request.text, list(request.values))
        with self._lock:
            self._actions.report(abandon=True)
            rig.world.data.time = self._rig.world.time_s
            self._rig, self._camera = rig, camera
        return Disturb.Response()

    def _truth(self, _: GetTruth.Request, response: GetTruth.Response) -> GetTruth.Response:
        with self._lock:
            world = self._rig.world
            posture = world.posture()
            scene = replace(
                world.truth(), joints=tuple(posture.joints), grip_width_m=posture.grip_width_m
            )
            response.state.touches = [name for pair in sorted(world.touches) for name in pair]
            response.state.travelled_rad = world.travelled_rad
        response.state.scene = to_msg(scene)
        return response


if __name__ == "__main__":
    run_node("sim", SimNode, namespace=names.SIM)
