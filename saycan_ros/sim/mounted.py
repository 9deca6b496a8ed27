"""The camera as the profile mounts it, fixed or on the wrist, with the faults that befall it."""

import itertools
from dataclasses import replace

import cv2
import mujoco
import numpy as np

from saycan_ros.calibration.board import Board
from saycan_ros.core.frame import Frame, Intrinsics
from saycan_ros.core.geometry import Array, pose_at
from saycan_ros.motion.model import TCP
from saycan_ros.sim import board
from saycan_ros.sim.camera import Optics, RayCamera
from saycan_ros.sim.faults import Faults
from saycan_ros.sim.world import World

STILL = 1e-4
"""In metres, and in radians."""
BLURRING_RAD_S = 0.05
DEPTH_SENSOR_OFFSET_M = (-0.015, 0.0, 0.0)
"""In the colour camera's optical frame."""


class MountedCamera:
    """Its frames carry the pose that its calibration gives, whatever has happened to it since."""

    def __init__(
        self,
        world: World,
        faults: Faults,
        size: tuple[int, int] = (640, 480),
        optics: Optics | None = None,
        seed: int = 0,
    ) -> None:
        self._world, self._faults, self._size, self._optics = world, faults, size, optics
        self._seeds, self._random = itertools.count(seed), np.random.default_rng(seed)
        self._cameras: dict[str, tuple[Array, RayCamera]] = {}

    def _seen_by(self, sensor: str, pose: Array, data: mujoco.MjData, shrink: int) -> Frame:
        key, (width, height) = f"{sensor}/{shrink}", self._size
        if key not in self._cameras or np.abs(self._cameras[key][0] - pose).max() > STILL:
            self._cameras[key] = pose, RayCamera(
                self._world.model, pose, width // shrink, height // shrink,
                optics=self._optics, seed=next(self._seeds),
            )  # fmt: skip
        return self._cameras[key][1].render(data)

    def _enlarged(self, frame: Frame) -> Frame:
        lens, (width, height) = frame.intrinsics, self._size
        across, down = width / frame.depth_m.shape[1], height / frame.depth_m.shape[0]
        return Frame(
            np.asarray(cv2.resize(frame.color, self._size), np.uint8),
            np.asarray(cv2.resize(frame.depth_m, self._size, interpolation=cv2.INTER_NEAREST_EXACT),
                       np.float32),
            Intrinsics(lens.fx * across, lens.fy * down, (width - 1) / 2, (height - 1) / 2),
            frame.camera_pose,
        )  # fmt: skip

    def _board_pose(self, data: mujoco.MjData) -> Array:
        table, tool = self._world.profile.table, data.site(TCP)
        if self._world.profile.camera.on_wrist:
            return board.on_table(np.array([np.mean(table.x), np.mean(table.y), table.height]))
        pose = pose_at(tool.xpos)
        pose[:3, :3] = tool.xmat.reshape(3, 3)
        return board.in_hand(pose)

    def render(self, data: mujoco.MjData) -> Frame:
        camera, faults = self._world.profile.camera, self._faults
        believed = self._world.camera_pose_in(data)
        pose = pose_at(believed[:3, 3], np.radians(faults.camera_turned_deg))
        pose = pose @ pose_at(-believed[:3, 3]) @ believed @ pose_at((faults.camera_slid_m, 0, 0))
        # On a moving wrist every pixel changes, so a ninth of the rays are cast, as if blurred.
        blurred = camera.on_wrist and self._world.speed_in(data) > BLURRING_RAD_S
        frame = self._seen_by("color", pose, data, 3 if blurred else 1)
        calibrated = frame.camera_pose @ np.linalg.inv(pose) @ believed
        if faults.mislabelled_depth:
            beside = pose @ pose_at(DEPTH_SENSOR_OFFSET_M)
            depth_m = self._seen_by("depth", beside, data, 3 if blurred else 1).depth_m
            frame = replace(frame, depth_m=depth_m)
        frame = self._enlarged(frame) if blurred else frame
        if faults.board:
            in_camera = np.linalg.inv(pose) @ self._board_pose(data)
            frame = board.with_board(frame, Board(), in_camera, self._random)
        depth_m = frame.depth_m * (frame.depth_m >= camera.min_range)
        return replace(frame, depth_m=depth_m, camera_pose=calibrated)
