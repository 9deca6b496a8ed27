"""Frames from a camera driver, each with the robot's posture at the moment that it was taken."""

import time
from dataclasses import dataclass

import numpy as np
from rclpy.serialization import deserialize_message
from sensor_msgs.msg import CameraInfo, Image

from saycan_ros.core.errors import FaultError
from saycan_ros.core.frame import Frame
from saycan_ros.core.geometry import Array
from saycan_ros.motion.robot import Posture, Robot
from saycan_ros.motion.urdf import pose_matrix
from saycan_ros.ros import images
from saycan_ros.ros.convert import seconds
from saycan_ros.ros.demand import OnDemand
from saycan_ros.ros.host import Host, wait_until
from saycan_ros.ros.robot_feed import FIRST_MESSAGE_S, JointFeed
from saycan_ros.ros.transforms import Transforms
from saycan_ros.settings.profile import Profile


@dataclass
class ImageSlot:
    """The newest image on a topic, left serialised until someone wants it."""

    topic: str
    raw: bytes | None = None
    arrived_s: float = 0.0

    def receive(self, raw: bytes) -> None:
        self.raw, self.arrived_s = raw, time.monotonic()

    def take(self) -> Image | None:
        raw, self.raw = self.raw, None
        return None if raw is None else deserialize_message(raw, Image)


class CameraFeed:
    def __init__(self, host: Host, demand: OnDemand, joints: JointFeed, profile: Profile) -> None:
        self._profile, self._joints, camera = profile, joints, profile.camera
        self.color, self.depth = (ImageSlot(host.driver(t)) for t in (camera.color, camera.depth))
        self._demand, self._info_topic = demand, host.driver(camera.info)
        self._info: CameraInfo | None = None
        self._transforms = None if camera.pose else Transforms(host, demand)
        demand.add(CameraInfo, self._info_topic, self._receive_info)
        for slot in (self.color, self.depth):
            demand.add(Image, slot.topic, slot.receive, raw=True)

    def _receive_info(self, info: CameraInfo) -> None:
        self._info = info

    def info(self) -> CameraInfo:
        wait_until(lambda: self._info, FIRST_MESSAGE_S, self._demand.use)
        if self._info is None:
            raise FaultError(
                f"no camera info on {self._info_topic}; is the camera's driver running?"
            )
        return self._info

    def image_after(self, slot: ImageSlot, stamp_s: float) -> Image:
        """The first image taken after a moment on the joint states' clock."""
        deadline_s, behind_s = time.monotonic() + FIRST_MESSAGE_S, None
        while wait_until(lambda: slot.raw, deadline_s - time.monotonic(), self._demand.use):
            if (image := slot.take()) and seconds(image.header.stamp) >= stamp_s:
                return image
            if image and slot.arrived_s > deadline_s - FIRST_MESSAGE_S / 2:
                behind_s = self._joints.posture().time_s - seconds(image.header.stamp)
        if behind_s is None:
            raise FaultError(f"no image on {slot.topic}; is the camera's driver running?")
        raise self.skew(-behind_s)

    def skew(self, ahead_s: float) -> FaultError:
        way = "ahead of" if ahead_s > 0 else "behind"
        return FaultError(
            f"the camera's stamps are {abs(ahead_s):.1f} s {way} the joint states'; "
            "synchronise the clocks (chrony), or check use_sim_time"
        )

    def posture_for(self, image: Image) -> Posture:
        stamp_s = seconds(image.header.stamp)
        wait_until(
            lambda: self._joints.posture().time_s >= stamp_s, self._profile.limits.joint_timeout
        )
        if (found := self._joints.posture_at(stamp_s)) is None:
            raise self.skew(stamp_s - self._joints.posture().time_s)
        posture, age_s = found
        if age_s > self._profile.limits.camera_timeout:
            raise FaultError(f"the camera's view is stale: its newest frame is {age_s:.1f} s old")
        return posture

    def pose(self, robot: Robot) -> Array:
        transforms, frame = self._transforms, self.info().header.frame_id.lstrip("/")
        if transforms is None:
            assert self._profile.camera.pose is not None
            return pose_matrix(self._profile.camera.pose)
        base = self._profile.frame
        wait_until(lambda: transforms.pose(frame, base) is not None, FIRST_MESSAGE_S)
        if (pose := transforms.pose(frame, base)) is None:
            raise FaultError(
                f"TF does not connect {base} to {frame}; publish the camera's calibration, "
                "or put it in the profile's camera.pose"
            )
        if carriers := robot.moving_links.intersection(transforms.chain(frame)):
            raise FaultError(
                f"the camera moves with {min(carriers)}; only a fixed one is supported"
            )
        return pose

    def frame(self, robot: Robot, depth: Image, color: Image | None = None) -> Frame:
        info = self.info()
        intrinsics = images.intrinsics_of(info, depth)
        depth_m = images.undistorted(images.depth_of(depth), info)
        if color is None:
            black = np.broadcast_to(np.uint8(0), (*depth_m.shape, 3))
            return Frame(black, depth_m, intrinsics, self.pose(robot))
        images.intrinsics_of(info, color)
        rgb = images.undistorted(images.color_of(color), info)
        return Frame(rgb, depth_m, intrinsics, self.pose(robot))

    def fresh(self, robot: Robot) -> tuple[Frame, Posture]:
        """A frame taken after this call began."""
        since_s = self._joints.first_posture().time_s
        depth = self.image_after(self.depth, since_s)
        posture, color = self.posture_for(depth), self.image_after(self.color, since_s)
        return self.frame(robot, depth, color), posture
