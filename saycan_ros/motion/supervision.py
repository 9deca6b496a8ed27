"""Sends one goal to a controller and follows it by what the joints do, not by what it reports."""

from collections.abc import Callable

import numpy as np

from saycan_ros.core.errors import FaultError
from saycan_ros.core.geometry import Array
from saycan_ros.motion.driver import Command, Driver
from saycan_ros.motion.robot import FINGER_SLACK_M
from saycan_ros.motion.status import Status
from saycan_ros.motion.trajectory import Trajectory
from saycan_ros.settings.profile import Profile

UNKNOWN = "arm state unknown: "
STALL_S = 3.0
"""Deadlines run from the last progress, so that a speed slider at 10% is no fault."""
PROGRESS_RAD = 2e-4
REST_S, REST_RAD = 0.06, 2e-3
HALT_S = 2.0
FINGERS_REST_S, FINGERS_REST_M = 0.25, 0.0005
FINGERS_START_S, FINGERS_DEADLINE_S = 1.0, 8.0


class Stillness:
    """For how long, by the driver's clock, a measurement has stayed within a band."""

    def __init__(self, band: float) -> None:
        self._band, self._since_s = band, 0.0
        self._anchor: Array | float = np.inf

    def seconds(self, value: Array | float, time_s: float) -> float:
        if np.abs(value - self._anchor).max() > self._band:
            self._anchor, self._since_s = value, time_s
        return time_s - self._since_s


def _locate(path: Array, joints: Array) -> tuple[int, float, float]:
    """The nearest piece of the path: its index, the way along to there, and how far off."""
    pieces = np.diff(path, axis=0)
    lengths = np.linalg.norm(pieces, axis=1) + 1e-12
    share = np.clip(((joints - path[:-1]) * pieces).sum(axis=1) / lengths**2, 0.0, 1.0)
    strays = np.abs(path[:-1] + share[:, None] * pieces - joints).max(axis=1)
    index = int(strays.argmin())
    return index, lengths[:index].sum() + share[index] * lengths[index], strays[index]


def _require_accepted(command: Command, action: str) -> None:
    if command.status == Status.REJECTED:
        raise FaultError(
            f"{action} rejected the goal. Is its controller active, is the robot's external "
            "control program running, and do the profile's joint names match?"
        )


def has_rested(driver: Driver) -> bool:
    """By the measurements that have already arrived, which spares a wait between steps."""
    joints = driver.recent_joints(REST_S)
    return joints is not None and bool(np.ptp(joints, axis=0).max() <= REST_RAD)


def await_rest(driver: Driver, complaint: str, urge: Callable[[], None] = lambda: None) -> None:
    stillness, deadline_s = Stillness(REST_RAD), driver.wait() + HALT_S
    doubt = FaultError(complaint)
    while driver.wait() < deadline_s:
        urge()
        try:
            posture, doubt = driver.posture(), FaultError(complaint)
        except FaultError as stale:  # Joint states that come back in time can still show rest.
            doubt = stale
            continue
        if stillness.seconds(posture.joints, posture.time_s) >= REST_S:
            return
    raise doubt


def follow(
    driver: Driver, profile: Profile, trajectory: Trajectory, watch: Callable[[Array], None]
) -> None:
    """Return when the arm rests at the trajectory's end. On any other outcome, cancel and raise."""
    path, limits = trajectory.spline(trajectory.fine_times_s()), profile.limits
    driver.check()
    if np.abs(driver.posture().joints - path[0]).max() > 2 * limits.goal_tolerance:
        raise FaultError("the arm is not where its next motion starts; did something else move it?")
    watch(path)
    force_n, progressed_s = driver.force_n(), driver.wait()
    command, furthest, stillness = driver.follow(trajectory), 0.0, Stillness(REST_RAD)
    try:
        while True:
            now_s = driver.wait()
            driver.check()
            _require_accepted(command, profile.arm.action)
            if command.status in (Status.ABORTED, Status.CANCELLED):
                raise FaultError(f"{profile.arm.action} ended the motion: {command.detail}")
            posture = driver.posture()
            index, along, stray = _locate(path, posture.joints)
            if stray > limits.path_tolerance:
                raise FaultError(f"the arm left its path by {stray:.2f} rad")
            if force_n is not None and (now_n := driver.force_n()) is not None:
                change_n = np.linalg.norm(now_n - force_n)
                if change_n > limits.force:
                    raise FaultError(f"an unexpected force of {change_n:.0f} N met the tool")
            watch(path[index:])
            at_rest = stillness.seconds(posture.joints, posture.time_s) >= REST_S
            arrived = np.abs(posture.joints - path[-1]).max() <= limits.goal_tolerance
            if arrived and at_rest and command.status == Status.SUCCEEDED:
                return
            if along > furthest + PROGRESS_RAD:
                furthest, progressed_s = along, now_s
            if now_s - progressed_s > STALL_S:
                what = "gave no result" if arrived else "has stopped short of its goal"
                raise FaultError(f"{UNKNOWN}{profile.arm.action} {what}")
    except Exception as cause:
        _halt(driver, command, cause)
        raise


def _halt(driver: Driver, command: Command, cause: Exception) -> None:
    command.cancel()
    try:
        await_rest(driver, "it is still moving", command.cancel)
        deadline_s = driver.wait() + HALT_S
        while command.status == Status.ACTIVE:
            command.cancel()
            if driver.wait() > deadline_s:
                raise FaultError("the controller did not confirm the cancel")
    except FaultError as doubt:
        if str(doubt) != str(cause):
            reason = str(cause).removeprefix(UNKNOWN)
            raise FaultError(f"{UNKNOWN}{reason}, and {doubt}") from cause


def move_fingers(
    driver: Driver, profile: Profile, width_m: float, keep_on: bool = False
) -> tuple[float, Status]:
    """Drive the fingers towards a gap, and return the one at which they settle, and the status.

    Drivers report a grasp as a success, a stall or an abort, some while the fingers still move,
    so only the settled width counts. With `keep_on` a stop does not cancel, which would let go.
    """
    driver.check()
    began, began_s = driver.posture(), driver.wait()
    command = driver.grip(profile.gripper.position_for(width_m), profile.limits.grip_force)
    stillness, way = Stillness(FINGERS_REST_M), np.sign(width_m - began.grip_width_m)
    try:
        while (now_s := driver.wait()) < began_s + FINGERS_DEADLINE_S:
            driver.check()
            _require_accepted(command, profile.gripper.action)
            posture = driver.posture()
            still_s = stillness.seconds(posture.grip_width_m, posture.time_s)
            opened = way > 0 and posture.grip_width_m > width_m - 0.001
            started = (posture.grip_width_m - began.grip_width_m) * way > FINGER_SLACK_M / 2
            started |= now_s - began_s > FINGERS_START_S
            answered = command.status != Status.ACTIVE or not profile.gripper.closing_grasps
            if answered and (opened or (started and still_s >= FINGERS_REST_S)):
                return posture.grip_width_m, command.status
        raise FaultError(f"the gripper did not settle in {FINGERS_DEADLINE_S:.0f} s")
    except Exception:
        if not keep_on:
            command.cancel()
        raise
