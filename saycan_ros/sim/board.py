"""Draws the calibration board into a simulated frame, behind whatever is nearer."""

from dataclasses import replace

import cv2
import numpy as np

from saycan_ros.calibration.board import CELLS, Board
from saycan_ros.core.frame import Frame
from saycan_ros.core.geometry import Array, pose_at

BORDER_CELLS = 3
INK, PAPER, NOISE = 30.0, 225.0, 2.0
SAMPLES, BLUR_PIXELS = 3, 0.6
BEYOND_FINGERS_M = 0.03


def on_table(middle: Array) -> Array:
    """The pose of the middle of a board that lies face up."""
    return pose_at(middle + np.array([0.0, 0.0, 0.003])) @ np.diag([1.0, -1.0, -1.0, 1.0])


def in_hand(tool_pose: Array) -> Array:
    """The pose of the middle of a board that is fixed across the fingertips, facing away."""
    return tool_pose @ pose_at((0.0, 0.0, BEYOND_FINGERS_M)) @ np.diag([1.0, -1.0, -1.0, 1.0])


def with_board(frame: Frame, board: Board, pose: Array, random: np.random.Generator) -> Frame:
    """`pose` is of the board's middle, in the camera's optical frame."""
    paper = np.pad(board.cells(), BORDER_CELLS, constant_values=True)
    if pose[:3, 2] @ pose[:3, 3] < 0:  # From behind, it is blank.
        paper = np.ones_like(paper)
    lens, (height, width) = frame.intrinsics, frame.depth_m.shape
    columns, rows = ((np.arange(n * SAMPLES, dtype=np.float32) + 0.5) / SAMPLES - 0.5
                     for n in (width, height))  # fmt: skip
    x, y = (columns - lens.cx) / lens.fx, (rows[:, None] - lens.cy) / lens.fy
    # The ray (x, y, 1) meets the paper where depth * ray = u * x axis + v * y axis + middle.
    u, v, nearness = (a * x + b * y + c for a, b, c in np.linalg.inv(pose[:3, [0, 1, 3]]).tolist())
    depth_m, cell_m = 1 / np.maximum(nearness, 1e-6), board.square_mm / 1000 / CELLS
    across, down = (
        w * depth_m / cell_m + n / 2 for w, n in zip((u, v), paper.shape[::-1], strict=True)
    )
    behind = np.where(frame.depth_m > 0, frame.depth_m + 0.005, 10.0)
    shown = (across >= 0) & (across < paper.shape[1]) & (down >= 0) & (down < paper.shape[0])
    shown &= depth_m < behind.repeat(SAMPLES, axis=0).repeat(SAMPLES, axis=1)
    light = np.zeros(shown.shape, np.float32)
    light[shown] = np.where(paper[down[shown].astype(int), across[shown].astype(int)], PAPER, INK)
    light, cover = (
        cv2.GaussianBlur(cv2.resize(fine, (width, height), interpolation=cv2.INTER_AREA), (0, 0),
                         BLUR_PIXELS)
        for fine in (light, shown.astype(np.float32))
    )  # fmt: skip
    light = light + cover * random.normal(0, NOISE, cover.shape)
    color = (frame.color * (1 - cover[..., None]) + light[..., None]).clip(0, 255).astype(np.uint8)
    middles = np.s_[SAMPLES // 2 :: SAMPLES, SAMPLES // 2 :: SAMPLES]
    depth = np.where(shown[middles], depth_m[middles], frame.depth_m).astype(np.float32)
    return replace(frame, color=color, depth_m=depth)
