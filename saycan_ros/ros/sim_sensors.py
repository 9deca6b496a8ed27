"""What real drivers publish, from the simulator: joints, force, TF, URDF, clock and images."""

import math
import random
from dataclasses import astuple
from typing import Any
from xml.etree import ElementTree as ET

import numpy as np
from builtin_interfaces.msg import Time
from geometry_msgs.msg import WrenchStamped
from rclpy.qos import QoSProfile, ReliabilityPolicy
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import CameraInfo, JointState
from std_msgs.msg import Header, String
from tf2_msgs.msg import TFMessage

from saycan_ros.core.frame import Frame, Intrinsics
from saycan_ros.core.geometry import pose_at
from saycan_ros.motion.model import body_pose
from saycan_ros.ros.convert import stamp_of
from saycan_ros.ros.host import LATCHED, Host
from saycan_ros.ros.images import info_msg, kind_on, message_on
from saycan_ros.ros.signals import message_type
from saycan_ros.ros.transforms import transform_msg
from saycan_ros.settings.profile import StopSignal
from saycan_ros.sim.controllers import Rig
from saycan_ros.sim.faults import Faults
from saycan_ros.sim.mounted import DEPTH_SENSOR_OFFSET_M
from saycan_ros.sim.world import World

CAMERA_LINK = "camera_link"
COLOR_FRAME, DEPTH_FRAME = "camera_color_optical_frame", "camera_depth_optical_frame"
OPTICAL_IN_LINK = np.array([[0, 0, 1, 0], [-1, 0, 0, 0], [0, -1, 0, 0], [0, 0, 0, 1]], float)
SLOW_PERIOD_S = 0.1


def _sensor_qos(best_effort: bool) -> QoSProfile:
    policy = ReliabilityPolicy.BEST_EFFORT if best_effort else ReliabilityPolicy.RELIABLE
    return QoSProfile(depth=2, reliability=policy)


class RobotPublishers:
    def __init__(self, host: Host, world: World, best_effort: bool) -> None:
        def publisher(kind: Any, topic: str, qos: QoSProfile = _sensor_qos(best_effort)) -> Any:  # noqa: B008
            return host.node.create_publisher(kind, host.driver(topic), qos)

        profile = self._profile = world.profile
        self._joints = [publisher(JointState, topic) for topic in profile.arm.joint_states]
        self._wrench = profile.arm.wrench and publisher(WrenchStamped, profile.arm.wrench)
        self._clock = publisher(Clock, "/clock")
        self._tf = publisher(TFMessage, "/tf", QoSProfile(depth=10))
        self._signals = {
            signal: publisher(message_type(signal), signal.topic, LATCHED)
            for signal in profile.stop_signals
        }
        self._signalled: dict[StopSignal, float] = {}
        self._states: list[JointState] = []
        self._random, self._slow_s = random.Random(0), -math.inf
        publisher(String, profile.arm.description, LATCHED).publish(String(data=world.urdf))
        self._moving: list[tuple[str, str]] = []
        static = []
        for joint in ET.fromstring(world.urdf).findall("joint"):
            parent, child = (joint.findall(end)[0].attrib["link"] for end in ("parent", "child"))
            if joint.get("type") == "fixed":
                static.append(self._link(world, parent, child))
            else:
                self._moving.append((parent, child))
        depth_pose, link = OPTICAL_IN_LINK @ pose_at(DEPTH_SENSOR_OFFSET_M), profile.camera_link()
        mounted = np.linalg.inv(body_pose(world.data, link)) @ world.camera_pose
        static += [
            transform_msg(link, CAMERA_LINK, mounted @ OPTICAL_IN_LINK.T),
            transform_msg(CAMERA_LINK, COLOR_FRAME, OPTICAL_IN_LINK),
            transform_msg(CAMERA_LINK, DEPTH_FRAME, depth_pose),
        ]
        publisher(TFMessage, "/tf_static", LATCHED).publish(TFMessage(transforms=static))

    @staticmethod
    def _link(world: World, parent: str, child: str) -> Any:
        pose = np.linalg.inv(body_pose(world.data, parent)) @ body_pose(world.data, child)
        return transform_msg(parent, child, pose)

    def publish(self, rig: Rig, now_s: float) -> None:
        world, faults = rig.world, rig.faults
        header = Header(stamp=stamp_of(Time, world.time_s))
        heard = any(topic.get_subscription_count() for topic in self._joints)
        if heard and not faults.frozen_joint_states:
            self._states = self._joint_states(header, rig)
        if heard and not faults.no_joint_states and self._random.random() >= faults.message_loss:
            for index, state in enumerate(self._states):
                self._joints[-index].publish(state)
        if self._wrench and self._wrench.get_subscription_count():
            wrench = WrenchStamped(header=Header(stamp=header.stamp, frame_id="tool0"))
            force = wrench.wrench.force
            force.x, force.y, force.z = (world.force_n + (0.0, 0.0, faults.push_n)).tolist()
            self._wrench.publish(wrench)
        if self._clock.get_subscription_count():
            self._clock.publish(Clock(clock=header.stamp))
        slow = now_s - self._slow_s >= SLOW_PERIOD_S
        self._publish_signals(faults, slow)
        if slow:
            self._slow_s = now_s
            if self._tf.get_subscription_count():
                links = [self._link(world, *link) for link in self._moving]
                for link in links:
                    link.header.stamp = header.stamp
                self._tf.publish(TFMessage(transforms=links))

    def _joint_states(self, header: Header, rig: Rig) -> list[JointState]:
        world, untidy = rig.world, rig.faults.untidy_joint_states
        speeds = world.velocities * (math.nan if untidy else 1.0)
        arm = list(
            zip(self._profile.arm.joints, world.joints.tolist(), speeds.tolist(), strict=True)
        )
        gripper = [(self._profile.gripper.joint, world.gripper_position, 0.0)]
        # joint_state_broadcaster's order is not the controller's.
        arm = self._random.sample(arm, len(arm)) if untidy else sorted(arm)
        groups = [arm, gripper] if untidy or len(self._joints) > 1 else [arm + gripper]
        return [
            JointState(header=header, name=list(names), position=positions, velocity=velocities)
            for names, positions, velocities in (zip(*group, strict=True) for group in groups)
        ]

    def _publish_signals(self, faults: Faults, slow: bool) -> None:
        """UR's three are played out; any other is held in its normal range."""
        played = {
            "safety_mode": faults.safety_mode,
            "speed_scaling": 100.0 * faults.speed_scaling * (faults.safety_mode <= 2),
        }
        for signal, publisher in self._signals.items():
            value = played.get(signal.topic.rpartition("/")[2], signal.normal[1])
            if value != self._signalled.get(signal) or (slow and not signal.latched):
                message = publisher.msg_type()
                setattr(message, signal.field, type(getattr(message, signal.field))(value))
                publisher.publish(message)
                self._signalled[signal] = value


class CameraPublishers:
    def __init__(self, host: Host, world: World, best_effort: bool) -> None:
        camera, qos = world.profile.camera, _sensor_qos(best_effort)
        self._color, self._depth, self._info = (
            host.node.create_publisher(kind, host.driver(topic), qos)
            for kind, topic in (
                (kind_on(camera.color), camera.color),
                (kind_on(camera.depth), camera.depth),
                (CameraInfo, camera.info),
            )
        )
        self._random = random.Random(0)
        self._last: tuple[Frame, float] | None = None

    def wanted(self, faults: Faults) -> bool:
        watched = any(p.get_subscription_count() for p in (self._color, self._depth, self._info))
        return watched and not faults.no_camera and self._random.random() >= faults.message_loss

    def publish(self, frame: Frame, time_s: float, faults: Faults) -> None:
        if faults.frozen_camera and self._last:
            frame, time_s = self._last
        self._last = frame, time_s
        stamp = stamp_of(Time, time_s + faults.camera_clock_s)
        header = Header(stamp=stamp, frame_id=COLOR_FRAME)
        scale = 0 if faults.empty_depth else faults.depth_units_per_m
        counts = np.rint(frame.depth_m * scale).clip(0, 65535).astype(np.uint16)
        depth_header = (
            Header(stamp=stamp, frame_id=DEPTH_FRAME) if faults.unaligned_depth else header
        )
        shrink, (height, width) = 2 if faults.stale_camera_info else 1, counts.shape
        lens = Intrinsics(*(value / shrink for value in astuple(frame.intrinsics)))
        self._info.publish(info_msg(header, lens, width // shrink, height // shrink))
        self._depth.publish(message_on(self._depth.topic_name, depth_header, counts))
        self._color.publish(message_on(self._color.topic_name, header, frame.color))
