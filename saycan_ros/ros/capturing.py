"""Captures the board wherever a person brings the arm to rest. It only ever listens."""

import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from saycan_ros.calibration.captures import Capture, Captures
from saycan_ros.ros.camera_feed import CameraFeed
from saycan_ros.ros.demand import OnDemand
from saycan_ros.ros.host import Host
from saycan_ros.ros.robot_feed import Description, JointFeed
from saycan_ros.settings.profile import Profile

REST_S, REST_RAD = 0.7, 0.002
PAUSE_S = 0.2


class Capturer:
    """Build it on the spinner."""

    def __init__(self, host: Host, profile: Profile) -> None:
        self._host, self._profile, demand = host, profile, OnDemand(host)
        self._description = Description(host, profile)
        self._joints = JointFeed(host, demand, profile)
        self._camera = CameraFeed(host, demand, self._joints, profile)

    def _at_rest(self) -> bool:
        self._joints.first_posture()
        recent = self._joints.recent(REST_S)
        return recent is not None and bool(np.ptp(recent, axis=0).max() < REST_RAD)

    def _attempt(self, captures: Captures) -> Capture | str:
        """Or else what the user should do, if anything."""
        if not self._at_rest():
            return ""
        robot, before = self._host.work(self._description.robot).result(), self._joints.posture()
        if not captures.is_new(hand := robot.link_pose(captures.tool_link, before.joints)):
            return "move the arm to a new pose, and let go"
        rgb, lens = self._camera.picture_after(before.time_s)
        drift_rad = np.abs(self._joints.posture().joints - before.joints).max()
        if drift_rad > REST_RAD or not self._at_rest():
            return ""
        corners = captures.board.find(rgb)
        return Capture.of(hand, lens, corners) if corners else "too little of the board is in view"

    def collect(
        self, path: Path, square_mm: float, count: int, tell: Callable[[str], None]
    ) -> Captures:
        """Until `path` holds `count` captures, those of an earlier run included."""
        profile, told = self._profile, ""
        captures = Captures(
            format=1, mount=profile.camera.mount, frame=profile.frame, square_mm=square_mm,
            tool_link=profile.require_tool().link, optical_frame=self._camera.optical_frame(),
        ).resumed(path)  # fmt: skip
        if captures.captures:
            tell(f"going on from {len(captures.captures)} poses in {path}")
        while len(captures.captures) < count:
            if isinstance(outcome := self._attempt(captures), Capture):
                captures = captures.saved_with(outcome, path)
                tell(f"pose {len(captures.captures)} of {count}: {len(outcome.corners)} corners")
            elif outcome not in ("", told):
                tell(told := outcome)
            time.sleep(PAUSE_S)
        return captures
