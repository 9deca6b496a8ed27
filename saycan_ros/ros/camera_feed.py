"""Frames from a camera driver, each with the robot's posture at the moment that it was taken."""

import time
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from rclpy.serialization import deserialize_message
from sensor_msgs.msg import CameraInfo

from saycan_ros.camera.encodings import Pixels
from saycan_ros.camera.lens import Lens
from saycan_ros.camera.mount import Ancestors, DisconnectedError, mounted_pose
from saycan_ros.core.errors import FaultError
from saycan_ros.core.frame import Frame, Intrinsics
from saycan_ros.core.geometry import Array
from saycan_ros.motion.robot import Posture, Robot
from saycan_ros.ros import images
from saycan_ros.ros.convert import seconds
from saycan_ros.ros.demand import OnDemand
from saycan_ros.ros.host import Host, wait_until
from saycan_ros.ros.images import AnyImage
from saycan_ros.ros.robot_feed import FIRST_MESSAGE_S, JointFeed
from saycan_ros.ros.transforms import Transforms
from saycan_ros.settings.profile import Profile

TF_POLL_S = 0.05


@dataclass
class ImageSlot:
    """The newest image on a topic, left serialised until someone wants it."""

    topic: str
    raw: bytes | None = None
    arrived_s: float = 0.0

    def receive(self, raw: bytes) -> None:
        self.raw, self.arrived_s = raw, time.monotonic()

    def take(self) -> AnyImage | None:
        raw, self.raw = self.raw, None
        return None if raw is None else deserialize_message(raw, images.kind_on(self.topic))


class CameraFeed:
    def __init__(self, host: Host, demand: OnDemand, joints: JointFeed, profile: Profile) -> None:
        self._profile, self._joints, camera = profile, joints, profile.camera
        self.color, self.depth = (ImageSlot(host.driver(t)) for t in (camera.color, camera.depth))
        self._demand, self._info_topic = demand, host.driver(camera.info)
        self._info: CameraInfo | None = None
        self._ancestors: Ancestors = (
            (lambda _: {}) if camera.pose else Transforms(host, demand).chain
        )
        demand.add(CameraInfo, self._info_topic, self._receive_info)
        for slot in (self.color, self.depth):
            demand.add(images.kind_on(slot.topic), slot.topic, slot.receive, raw=True)

    def _receive_info(self, info: CameraInfo) -> None:
        self._info = info

    def info(self) -> CameraInfo:
        wait_until(lambda: self._info, FIRST_MESSAGE_S, self._demand.use)
        if self._info is None:
            raise FaultError(
                f"no camera info on {self._info_topic}; is the camera's driver running?"
            )
        return self._info

    def image_after(self, slot: ImageSlot, stamp_s: float) -> AnyImage:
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

    def posture_for(self, image: AnyImage) -> Posture:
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

    def optical_frame(self) -> str:
        return str(self.info().header.frame_id.lstrip("/"))

    def lens(self) -> Lens:
        return images.lens_of(self.info(), self._profile.camera.rectified)

    def mounted_pose(self, robot: Robot) -> Array:
        """In the link that carries the camera."""
        deadline_s = time.monotonic() + FIRST_MESSAGE_S
        while True:
            try:
                return mounted_pose(robot, self.optical_frame(), self._ancestors)
            except DisconnectedError:
                if time.monotonic() > deadline_s:
                    raise
                self._demand.use()
                time.sleep(TF_POLL_S)

    def _undistorted(self, what: str, image: AnyImage, pixels: Pixels) -> Pixels:
        lens = self.lens()
        images.require_described(what, image, pixels, lens, self.optical_frame())
        return lens.undistorted(pixels)

    def rgb(self, image: AnyImage) -> NDArray[np.uint8]:
        return self._undistorted("colour", image, images.color_of(image))

    def depth_m(self, image: AnyImage) -> NDArray[np.float32]:
        camera = self._profile.camera
        depth_m = images.depth_of(image, camera.depth_scale)
        if camera.min_range:
            depth_m[depth_m < camera.min_range] = 0.0
        return self._undistorted("depth", image, depth_m)

    def picture_after(self, stamp_s: float) -> tuple[NDArray[np.uint8], Intrinsics]:
        """Colour alone, which needs no calibration."""
        image = self.image_after(self.color, stamp_s)
        self.posture_for(image)  # Refuses a stamp that the joint states' clock cannot place.
        return self.rgb(image), self.lens().pinhole

    def frame(
        self, robot: Robot, posture: Posture, depth: AnyImage, color: AnyImage | None = None
    ) -> Frame:
        rgb, depth_m = None if color is None else self.rgb(color), self.depth_m(depth)
        if rgb is None:
            rgb = np.broadcast_to(np.uint8(0), (*depth_m.shape, 3))
        link = robot.link_pose(self._profile.camera_link(), posture.joints)
        return Frame(rgb, depth_m, self.lens().pinhole, link @ self.mounted_pose(robot))

    def fresh(self, robot: Robot) -> tuple[Frame, Posture]:
        """A frame taken after this call began, or since the arm came to rest just before it."""
        since_s = self._joints.came_to_rest_s()
        depth = self.image_after(self.depth, since_s)
        posture, color = self.posture_for(depth), self.image_after(self.color, since_s)
        return self.frame(robot, posture, depth, color), posture
