"""The perception node: a scene on request, and occupied space while the arm is busy."""

import array
import time
from collections import deque
from functools import cached_property, partial

from std_srvs.srv import Trigger

from saycan_ros import msg
from saycan_ros.camera.survey import Survey, surveying
from saycan_ros.camera.trust import require_trusted, too_close
from saycan_ros.core.errors import BadInputError, BusyError
from saycan_ros.core.frame import Frame
from saycan_ros.core.record import Exposure
from saycan_ros.core.snapshot import Snapshot
from saycan_ros.motion.robot import Posture
from saycan_ros.msg import ArmStatus, Occupancy, Scene
from saycan_ros.perception import Perceiver, occupancy
from saycan_ros.perception.configured import perceiver_for
from saycan_ros.perception.cutout import Cutout
from saycan_ros.perception.naming import shown
from saycan_ros.perception.recognisers import recognisers_for, taught_in
from saycan_ros.ros import names
from saycan_ros.ros.camera_feed import CameraFeed
from saycan_ros.ros.convert import error_msg, to_msg
from saycan_ros.ros.demand import OnDemand
from saycan_ros.ros.host import LATCHED, Host, run_node, wait_until
from saycan_ros.ros.parameters import declare, profile_for
from saycan_ros.ros.pauses import TaskPauses
from saycan_ros.ros.robot_feed import Description, JointFeed
from saycan_ros.ros.setups import announce
from saycan_ros.settings.parameters import PerceptionParameters
from saycan_ros.srv import Look, Teach

UNMOVED = 0.002
"""Radians of a joint, or metres of the gripper."""
EARLIER_S = (0.1, 0.8)


class PerceptionNode:
    def __init__(self, host: Host) -> None:
        self._host, self._parameters = host, declare(host, PerceptionParameters)
        if len(self._parameters.zone_centers) != 2 * len(self._parameters.zone_names):
            raise BadInputError("zone_centers needs an x and a y for each of zone_names")
        if not all(all(label.partition("=")) for label in self._parameters.labels):
            raise BadInputError("each of labels must be COLOR SHAPE=NAME")
        self._profile = profile = profile_for(host, self._parameters.robot)
        self._taught = taught_in(self._parameters.names, names.is_simulated(host.namespace))
        self._namers = recognisers_for(
            self._taught, self._parameters.detector, self._parameters.vocabulary
        )
        self._demand, self._description = OnDemand(host), Description(host, profile)
        self._joints = JointFeed(host, self._demand, profile)
        self._camera = CameraFeed(host, self._demand, self._joints, profile)
        self._latest: tuple[float, Posture, Scene] | None = None
        self._watched: deque[tuple[float, Frame]] = deque(maxlen=4)
        self._arm_busy, node = False, host.node
        self._pauses = TaskPauses(host) if profile.camera.look_from else None
        self._scenes = node.create_publisher(Scene, host.public(names.SCENE), LATCHED)
        self._occupancies = node.create_publisher(Occupancy, names.OCCUPANCY, 1)
        self._exposures = node.create_publisher(msg.Exposure, host.public(names.EXPOSURE), 10)
        announce(host, self._parameters)
        node.create_subscription(ArmStatus, names.ARM_STATUS, self._hear, LATCHED)
        node.create_service(Trigger, names.FORGET, self._forget)
        host.serve(Look, names.LOOK, self._look)
        host.serve(Teach, names.TEACH, self._teach)
        host.run_thread(self._watch_while_busy)

    @cached_property
    def _perceiver(self) -> Perceiver | Survey:
        profile = self._profile
        return surveying(profile, partial(perceiver_for, profile, self._parameters, self._namers))

    def _hear(self, status: ArmStatus) -> None:
        self._arm_busy = status.busy

    def _forget(self, _: Trigger.Request, __: Trigger.Response) -> Trigger.Response:
        self._latest = None
        self._host.work(self._perceiver.forget)
        return Trigger.Response(success=True)

    def _look(self, request: Look.Request) -> Look.Response:
        if self._pauses and self._pauses.passed() and isinstance(self._perceiver, Survey):
            self._latest = None
            self._perceiver.expire()
        if (latest := self._latest) and time.monotonic() - latest[0] < request.max_age_s:
            now = self._joints.posture()
            moved = [*(now.joints - latest[1].joints), now.grip_width_m - latest[1].grip_width_m]
            if max(map(abs, moved)) < UNMOVED:
                return Look.Response(scene=latest[2])
        self._latest, robot = None, self._description.robot()
        frame, posture = self._camera.fresh(robot)
        taken_s = time.monotonic() - (self._joints.posture().time_s - posture.time_s)
        require_trusted(frame, robot, posture)
        seen = self._perceiver.see(frame, robot.view(posture), partial(self._another, posture))
        if self._watched and any(thing.moving for thing in seen.things):
            self._watched.clear()  # It may have come to rest since, which only a later frame shows.
            return self._look(Look.Request())
        if seen.snapshot and self._exposures.get_subscription_count():
            self._host.work(partial(self._expose, frame, posture, seen.snapshot.key))
        scene = to_msg(seen)
        self._latest = taken_s, posture, scene
        self._scenes.publish(scene)
        return Look.Response(scene=scene)

    def _another(self, posture: Posture) -> Frame:
        """To tell motion by. After a step there is one from just before, which saves a wait."""
        for time_s, frame in () if self._profile.camera.on_wrist else reversed(self._watched):
            if EARLIER_S[0] < posture.time_s - time_s < EARLIER_S[1]:
                return frame
        return self._camera.fresh(self._description.robot())[0]

    def _expose(self, frame: Frame, posture: Posture, key: int) -> None:
        whole, joints = Snapshot.of(frame, whole=True), tuple(posture.joints)
        self._exposures.publish(to_msg(Exposure(whole, joints, posture.grip_width_m, key)))

    def _teach(self, request: Teach.Request) -> Teach.Response:
        if self._arm_busy:
            raise BusyError("the arm is at work; teach once it has finished")
        self._look(Look.Request())
        self._latest, surfaces = None, self._perceiver.surfaces
        thing = shown(surfaces, request.thing)
        views = self._taught.teach(request.name, [Cutout.of_surface(surfaces[thing])])
        return Teach.Response(thing=thing, views=views)

    def _watch_while_busy(self) -> None:
        while not self._host.ending.is_set():
            next_s = time.monotonic() + 1 / self._parameters.watch_rate
            if self._arm_busy and self._host.node.count_publishers(names.ARM_STATUS):
                self._demand.use()
                if wait_until(lambda: self._camera.depth.raw, 0.5):
                    self._host.work(self._watch).result()
            time.sleep(max(0.0, next_s - time.monotonic()))

    def _watch(self) -> None:
        if (depth := self._camera.depth.take()) is None:
            return
        message, profile = Occupancy(stamp=depth.header.stamp), self._profile
        try:
            robot, posture = self._description.robot(), self._camera.posture_for(depth)
            frame, view = self._camera.frame(robot, posture, depth), robot.view(posture)
            message.joints = list(view.joints)
            if isinstance(self._perceiver, Survey):
                self._perceiver.follow(view)
            if not too_close(frame, profile):
                points = occupancy(frame, view, profile.watched_region(), profile.table.height)
                message.points = array.array("f", points.tobytes())
                self._watched.append((posture.time_s, frame))
        except Exception as error:  # noqa: BLE001
            message.error = error_msg(self._host.expected(error))
        self._occupancies.publish(message)


if __name__ == "__main__":
    run_node("perception", PerceptionNode, niceness=5)
