"""Solves for the camera's pose, and refuses when the captures do not determine it.

One of the camera and the board is on the hand, and the other stands still. For every capture,
    camera @ seen = arm @ board
where `seen` is the board in the camera, and `arm` leads from the camera's link to the board's.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np
from scipy.optimize import least_squares
from scipy.spatial.transform import Rotation

from saycan_ros.calibration.captures import Capture, Captures
from saycan_ros.camera.lens import camera_matrix
from saycan_ros.core.errors import RefusedError
from saycan_ros.core.frame import Intrinsics
from saycan_ros.core.geometry import Array, pose_at, transform
from saycan_ros.settings.calibration import Calibration, Transform

LEAST_POSES, LEAST_TURN_DEG = 6, 5.0
MOST_ERROR_MM = 3.0
DEG_PER_MM = 0.5 / 3
"""The turn that is allowed for each millimetre that is."""
CONFIDENCE = 2.0
"""Standard errors."""
STRAY_RATIO, STRAY_MM, MOST_STRAY_SHARE = 3.0, 2.0, 0.2
MOST_MISPRINT = 0.02
ROUNDS, LEVERS_M = 3, (0.05, 1.0)
"""A turn counts as the shift that it makes at the end of a lever within this range."""


@dataclass(frozen=True, eq=False)
class _Sample:
    arm: Array
    points: Array
    """The corners that showed, from the board's middle."""
    seen: Array


@dataclass(frozen=True, eq=False)
class Solution:
    calibration: Calibration
    error_mm: float
    """Root mean square, between the corners by the camera and the corners by the arm."""
    within_mm: float
    within_deg: float
    """How well the camera's pose is determined."""
    square_mm: float
    """As the arm's motion measures it."""
    left_out: tuple[int, ...]
    """Captures that disagree with the rest, counted from 1."""


def _pose(numbers: Array) -> Array:
    pose = pose_at(numbers[:3])
    pose[:3, :3] = Rotation.from_rotvec(numbers[3:]).as_matrix()
    return pose


def _sample(capture: Capture, captures: Captures) -> _Sample:
    corners = captures.board.corners_m
    points = corners[list(capture.corners)] - corners.mean(axis=0)
    pixels, lens = np.array(list(capture.corners.values())), Intrinsics(*capture.lens)
    matrix, plain = camera_matrix(lens), np.zeros(5)
    _, turn, shift = cv2.solvePnP(points, pixels, matrix, plain, flags=cv2.SOLVEPNP_IPPE)
    turn, shift = cv2.solvePnPRefineLM(points, pixels, matrix, plain, turn, shift)
    arm = np.linalg.inv(capture.hand.matrix) if captures.mount == "wrist" else capture.hand.matrix
    return _Sample(arm, points, _pose(np.append(shift, turn)))


def _require_turns(samples: list[_Sample]) -> None:
    """Along an axis that every turn shares, a shift of the camera is one of the board."""
    if len(samples) < LEAST_POSES:
        raise RefusedError(f"{len(samples)} poses are too few; it takes {LEAST_POSES} or more")
    turns = np.array([sample.arm[:3, :3] for sample in samples])
    spread = np.linalg.svd((turns - turns.mean(axis=0)).reshape(-1, 3), compute_uv=False)
    most_deg, _, least_deg = np.degrees(spread / math.sqrt(len(samples)))
    if least_deg < LEAST_TURN_DEG:
        fault = "hardly turns" if most_deg < LEAST_TURN_DEG else "turns about one axis only"
        raise RefusedError(
            f"these poses cannot determine the camera's pose: the hand {fault}; "
            "add some that tilt it by 20 degrees or more, about two different axes"
        )


def _first_guess(samples: list[_Sample]) -> tuple[Array, Array]:
    """The equation is linear in the two rotations' entries, and then in the two translations."""
    turns = [np.hstack([np.kron(np.eye(3), s.seen[:3, :3].T), -np.kron(s.arm[:3, :3], np.eye(3))])
             for s in samples]  # fmt: skip
    both = np.linalg.svd(np.vstack(turns), full_matrices=False)[2][-1].reshape(2, 3, 3)
    camera, board = np.eye(4), np.eye(4)
    for pose, rough in zip((camera, board), both, strict=True):
        left, _, right = np.linalg.svd(rough)
        pose[:3, :3] = left @ right * np.linalg.det(left @ right)
    shifts = np.vstack([np.hstack([np.eye(3), -s.arm[:3, :3]]) for s in samples])
    gaps = np.concatenate([s.arm[:3, 3] - camera[:3, :3] @ s.seen[:3, 3] for s in samples])
    camera[:3, 3], board[:3, 3] = np.linalg.lstsq(shifts, gaps, rcond=None)[0].reshape(2, 3)
    return camera, board


class _Fit:
    """The camera's pose, the board's and the print's scale at which arm and camera agree best.

    It compares poses, not pixels: an arm's error is as large along the line of sight as across it.
    """

    def __init__(self, samples: list[_Sample]) -> None:
        self._samples, self._guess, self._lever_m = samples, _first_guess(samples), LEVERS_M[0]
        for _ in range(ROUNDS):
            self._best = least_squares(self._misses, np.zeros(13), max_nfev=30)
            # Shifts and turns each count by how well they turn out to agree.
            shifts, turns = np.sqrt((self._best.fun.reshape(-1, 2, 3) ** 2).mean(axis=(0, 2)))
            self._lever_m = float(np.clip(self._lever_m * shifts / (turns + 1e-12), *LEVERS_M))
        self.camera = self._guess[0] @ _pose(self._best.x[:6])
        self.scale = 1 + float(self._best.x[12])
        pairs = zip(self._steps(self._best.x), samples, strict=True)
        gaps = [transform(step, sample.points) - sample.points for step, sample in pairs]
        self.errors_mm = 1000 * np.sqrt([(gap**2).sum(axis=1).mean() for gap in gaps])

    def _steps(self, change: Array) -> Array:
        """From the board by the arm to the board by the camera, for each sample."""
        camera, board = self._guess[0] @ _pose(change[:6]), self._guess[1] @ _pose(change[6:12])
        arms, seen = np.array([(sample.arm, sample.seen) for sample in self._samples]).swapaxes(
            0, 1
        )
        seen[:, :3, 3] *= 1 + change[12]
        return np.asarray(np.linalg.inv(arms @ board) @ camera @ seen)

    def _misses(self, change: Array) -> Array:
        steps = self._steps(change)
        turns = Rotation.from_matrix(steps[:, :3, :3]).as_rotvec()
        return np.hstack([steps[:, :3, 3], self._lever_m * turns]).ravel()

    def doubt(self) -> tuple[float, float]:
        """In mm and degrees, by leaving out each pose in turn."""
        count, slopes, misses = len(self._samples), self._best.jac, self._best.fun
        owners = np.repeat(np.arange(count), 6)
        changes = np.array([np.linalg.lstsq(slopes[owners != i], misses[owners != i], rcond=None)[0]
                            for i in range(count)])  # fmt: skip
        variances = (count - 1) * changes.var(axis=0)
        shift_m, turn_rad = CONFIDENCE * np.sqrt([variances[:3].sum(), variances[3:6].sum()])
        return 1000 * float(shift_m), math.degrees(turn_rad)


def solve(captures: Captures, most_error_mm: float = MOST_ERROR_MM) -> Solution:
    samples = {n: _sample(capture, captures) for n, capture in enumerate(captures.captures, 1)}
    left_out: list[int] = []
    while True:
        _require_turns(list(samples.values()))
        fit = _Fit(list(samples.values()))
        stray = fit.errors_mm.max() > max(STRAY_MM, STRAY_RATIO * np.median(fit.errors_mm))
        if not stray or len(left_out) + 1 > MOST_STRAY_SHARE * len(captures.captures):
            break
        left_out.append(list(samples)[fit.errors_mm.argmax()])
        del samples[left_out[-1]]
    error_mm, (within_mm, within_deg) = math.sqrt(np.mean(fit.errors_mm**2)), fit.doubt()
    if not error_mm <= most_error_mm:
        raise RefusedError(
            f"the captures disagree by {error_mm:.1f} mm: did the board or the camera slip, and "
            f"is the camera's mount really `{captures.mount}`? Delete the captures and start again"
        )
    if within_mm > most_error_mm or within_deg > DEG_PER_MM * most_error_mm:
        raise RefusedError(
            f"these poses determine the camera only to {within_mm:.1f} mm and {within_deg:.2f} "
            "degrees; add some nearer to it, further apart and more tilted"
        )
    square_mm = fit.scale * captures.square_mm
    if abs(fit.scale - 1) > MOST_MISPRINT:
        raise RefusedError(
            f"by the arm's motion a square is {square_mm:.1f} mm, not {captures.square_mm:g}; "
            "measure the print, and correct square_mm in the captures or check the camera info"
        )
    calibration = Calibration(
        format=1, mount=captures.mount, child=captures.optical_frame,
        parent=captures.tool_link if captures.mount == "wrist" else captures.frame,
        transform=Transform.of(fit.camera), poses=len(samples), error_mm=round(error_mm, 2),
    )  # fmt: skip
    return Solution(calibration, error_mm, within_mm, within_deg, square_mm, tuple(left_out))
