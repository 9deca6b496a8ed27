"""Checks of the drivers and the camera, against a robot profile."""

import os
import time
from functools import partial

import numpy as np
from control_msgs.action import FollowJointTrajectory
from rclpy.qos import QoSProfile, ReliabilityPolicy
from sensor_msgs.msg import JointState

from saycan_ros.camera.bump import require_unmoved
from saycan_ros.camera.parallax import require_no_parallax
from saycan_ros.core.errors import FaultError
from saycan_ros.core.frame import Frame
from saycan_ros.perception import Perceiver
from saycan_ros.ros import images, names
from saycan_ros.ros.calls import require_single
from saycan_ros.ros.camera_feed import CameraFeed
from saycan_ros.ros.console import FIND_S, nodes_named
from saycan_ros.ros.controllers import GRIPPER_ACTIONS, Controller
from saycan_ros.ros.convert import seconds
from saycan_ros.ros.demand import OnDemand
from saycan_ros.ros.doctor.checks import MAX_SKEW_S, Check
from saycan_ros.ros.doctor.postures import check_postures
from saycan_ros.ros.driver import WrenchFeed
from saycan_ros.ros.host import Host, wait_until
from saycan_ros.ros.robot_feed import Description, JointFeed
from saycan_ros.ros.signals import StopSignals
from saycan_ros.settings.profile import Profile

LISTEN_S, MAX_CAMERA_DELAY_S = 2.0, 0.5
MESSAGES_PER_TIMEOUT = 3
SENSOR_TYPES = ("JointState", "Image", "CompressedImage")


class RobotDoctor:
    """Runs the nodes' own feeds, so that what passes here is what they will accept."""

    def __init__(self, host: Host, profile: Profile, name: str) -> None:
        self._host, self._profile, self._name, self._demand = host, profile, name, OnDemand(host)
        self._description = Description(host, profile)
        self._joints = JointFeed(host, self._demand, profile)
        self._camera = CameraFeed(host, self._demand, self._joints, profile)

    def checks(self) -> list[Check]:
        profile, limits, camera = self._profile, self._profile.limits, self._camera
        arm = Controller(self._host, profile.arm.action, (FollowJointTrajectory,))
        gripper = Controller(self._host, profile.gripper.action, GRIPPER_ACTIONS)
        joints = {self._host.driver(topic): JointState for topic in profile.arm.joint_states}
        pictures = {slot.topic: images.kind_on(slot.topic) for slot in (camera.color, camera.depth)}
        drivers = ("drivers",)
        return [
            Check("profile", self._complete),
            Check("drivers", self._drivers),
            Check("URDF", self._urdf, ("profile", *drivers)),
            Check("joint names", self._joint_names, drivers),
            Check("joint rate", lambda: self._rates(joints, limits.joint_timeout), drivers),
            Check("arm controller", lambda: self._controller(arm), drivers),
            Check("gripper", lambda: self._controller(gripper), drivers),
            Check("stop signals", self._stop_signals, drivers),
            Check("force", self._force, drivers),
            Check("camera rate", lambda: self._rates(pictures, limits.camera_timeout), drivers),
            Check("images", self._images, ("camera rate",)),
            Check("clocks", self._clocks, ("joint names", "images")),
            Check("TF", self._camera_pose, ("URDF", "images")),
            Check("camera's place", self._camera_place, ("TF", "clocks")),
            Check("table", self._table, ("TF", "clocks")),
            Check("home", lambda: check_postures(self._description.robot()), ("URDF",)),
            Check("one stack", self._one_stack),
        ]  # fmt: skip

    def _complete(self) -> str:
        self._profile.require_tool(), self._profile.require_workspace()
        limits = self._profile.limits
        return (
            f"{self._name}: the real tool moves at up to {limits.tool_speed:g} m/s, and "
            f"{limits.contact_speed:g} m/s near contact"
        )

    def _published(self, *kinds: str) -> list[str]:
        """Topics of these `sensor_msgs` types: a simulator's for a simulator, or else real ones."""
        node, simulated = self._host.node, names.is_simulated(self._host.namespace)
        wanted = {f"sensor_msgs/msg/{kind}" for kind in kinds}
        return [
            topic
            for topic, types in node.get_topic_names_and_types()
            if wanted.intersection(types)
            and names.is_simulated(topic) == simulated
            and not topic.startswith(f"{names.REAL}/")
            and node.count_publishers(topic)
        ]

    def _drivers(self) -> str:
        where = f"in ROS domain {os.environ.get('ROS_DOMAIN_ID') or 0}"
        if wait_until(lambda: self._published(*SENSOR_TYPES), FIND_S):
            return f"found {where}"
        if names.is_simulated(self._host.namespace):
            raise FaultError(f"no simulator is running {where}; start one with `saycan up sim`")
        raise FaultError(
            f"nothing publishes joint states or images {where}; start the drivers on this host"
            + ", or add --sim for the simulator" * bool(nodes_named(self._host, "sim"))
            + ", or run `saycan doctor workstation` if this is that" * bool(self._host.peer)
        )

    def _urdf(self) -> str:
        robot = self._host.work(self._description.robot).result()
        return f"{len(robot.home)} joints, {len(robot.parts)} collision parts"

    def _joint_names(self) -> str:
        width_m = self._joints.first_posture().grip_width_m
        if not -0.01 < width_m < self._profile.gripper.width + 0.03:
            raise FaultError(
                f"the gripper reads {1000 * width_m:.0f} mm; correct gripper.open and .closed"
            )
        return f"all present; the gripper is {1000 * width_m:.0f} mm open"

    def _rates(self, kinds: dict[str, type], timeout_s: float) -> str:
        host, reports = self._host, []
        for topic, kind in kinds.items():
            if not wait_until(partial(host.node.count_publishers, topic), LISTEN_S):
                alike = ", ".join(self._published(kind.__name__))
                raise FaultError(
                    f"nobody publishes {topic}; start its driver"
                    + ", with align_depth.enable:=true on a RealSense" * ("aligned" in topic)
                    + f", or put one of {alike} in the profile" * bool(alike)
                )
            reports.append(self._rate(kind, topic, MESSAGES_PER_TIMEOUT / timeout_s))
        return "; ".join(reports)

    def _rate(self, kind: type, topic: str, least_hz: float) -> str:
        node, times = self._host.node, list[float]()
        writers = node.get_publishers_info_by_topic(topic)
        reliable = all(w.qos_profile.reliability == ReliabilityPolicy.RELIABLE for w in writers)
        policy = ReliabilityPolicy.RELIABLE if reliable else ReliabilityPolicy.BEST_EFFORT
        reader = self._host.on_spinner(lambda: node.create_subscription(
            kind, topic, lambda _: times.append(time.monotonic()),
            QoSProfile(depth=5, reliability=policy), raw=True,
        ))  # fmt: skip
        wait_until(lambda: len(times) > 8, LISTEN_S)
        self._host.on_spinner(lambda: node.destroy_subscription(reader))
        rate_hz = (len(times) - 1) / (times[-1] - times[0]) if len(times) > 1 else 0.0
        report = f"{topic}: {rate_hz:.0f} Hz, {policy.name.lower().replace('_', ' ')}"
        if rate_hz < least_hz:
            raise FaultError(
                f"{report}; it needs {least_hz:.0f} Hz. Raise the driver's rate"
                + ("" if reliable else ", or have it publish reliably")
            )
        return report

    def _controller(self, controller: Controller) -> str:
        controller.connect()
        return f"{controller.action} is {controller.kind.__name__}"

    def _stop_signals(self) -> str:
        signals = self._host.on_spinner(
            lambda: StopSignals(self._host, self._demand, self._profile, lambda _: None)
        )
        signals.connect()
        return (
            ", ".join(signal.name for signal in self._profile.stop_signals) or "none in the profile"
        )

    def _force(self) -> str:
        if not (topic := self._profile.arm.wrench):
            return "no wrench topic in the profile, so force cannot stop the arm"
        feed = WrenchFeed(self._host, self._demand, topic, self._profile.limits.joint_timeout)
        feed.connect()
        return f"{np.linalg.norm(feed.force_n()):.1f} N"

    def _images(self) -> str:
        camera = self._camera
        color, depth = (camera.image_after(slot, 0.0) for slot in (camera.color, camera.depth))
        (height, width, _), depth_m = camera.rgb(color).shape, camera.depth_m(depth)
        if not depth_m.any():
            raise FaultError("the depth image is empty: is the camera covered, or too close?")
        require_no_parallax(Frame(camera.rgb(color), depth_m, camera.lens().pinhole, np.eye(4)))
        return (
            f"{width}x{height} {images.encoding_of(color)}, "
            f"aligned {images.encoding_of(depth)}, {np.mean(depth_m > 0):.0%} valid"
        )

    def _clocks(self) -> str:
        self._camera.depth.take()
        taken_s = seconds(self._camera.image_after(self._camera.depth, 0.0).header.stamp)
        joints_s = self._joints.first_posture().time_s
        if not -self._profile.limits.joint_timeout < joints_s - taken_s < MAX_CAMERA_DELAY_S:
            raise self._camera.skew(taken_s - joints_s)
        simulated_time = self._host.node.count_publishers(self._host.driver("/clock"))
        if abs(skew_s := joints_s - time.time()) > MAX_SKEW_S and not simulated_time:
            raise FaultError(
                f"the driver's clock is {skew_s:+.1f} s from this host's; run chrony on both"
            )
        return f"frames arrive {1000 * (joints_s - taken_s):.0f} ms after they are taken"

    def _camera_pose(self) -> str:
        x, y, z = self._camera.mounted_pose(self._description.robot())[:3, 3]
        return f"the camera is at ({x:.2f}, {y:.2f}, {z:.2f}) in {self._profile.camera_link()}"

    def _camera_place(self) -> str:
        robot = self._description.robot()
        frame, posture = self._camera.fresh(robot)
        if require_unmoved(frame, robot, posture):
            return "it sees the table and the arm where they are"
        return "NOT checked against the arm: it sees too little of it, or notice_bumps is off"

    def _table(self) -> str:
        robot, profile = self._description.robot(), self._profile
        frame, posture = self._camera.fresh(robot)
        perceiver = Perceiver(profile.watched_region(), profile.table.height, ())
        scene = perceiver.see(frame, robot.view(posture))
        seen = ", ".join(thing.name for thing in scene.things) or "nothing"
        return (
            f"at z = {scene.table_height_m:.3f}, with {seen} and {len(scene.obstacles)} obstacles"
        )

    def _one_stack(self) -> str:
        require_single(self._host, self._host.public(names.RUN_TASK), "planners")
        if len(arms := nodes_named(self._host, "arm")) > 1:
            raise FaultError(f"{len(arms)} arm nodes are running; stop all but one")
        return "no duplicate nodes"
