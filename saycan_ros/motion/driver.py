"""What the arm's executor needs from drivers and sensors, real or simulated."""

from dataclasses import dataclass
from typing import Protocol

from saycan_ros.core.geometry import Array
from saycan_ros.core.moves import Delegate, Stroke
from saycan_ros.core.scene import Scene
from saycan_ros.core.skill import Step
from saycan_ros.motion.robot import Posture
from saycan_ros.motion.status import Status
from saycan_ros.motion.trajectory import Trajectory


class Command(Protocol):
    """A goal at a controller. Its status is a hint: only the joints say what really happened."""

    status: Status
    detail: str

    def cancel(self) -> None: ...


@dataclass(frozen=True, eq=False)
class Sighting:
    """Occupied space in one depth frame, the robot left out."""

    points: Array
    joints: Array


class Driver(Protocol):
    def posture(self) -> Posture:
        """The latest measurement. Raises FaultError if it is stale."""

    def recent_joints(self, span_s: float) -> Array | None:
        """Every measurement of the last `span_s`, if they were being received all that time."""

    def force_n(self) -> Array | None:
        """At the wrist, where there is a sensor."""

    def sighting(self) -> Sighting | None:
        """The newest one since the step began, if any."""

    def follow(self, trajectory: Trajectory) -> Command: ...

    def grip(self, position: float, effort: float) -> Command: ...

    def check(self) -> None:
        """Raise FaultError or CancelledError if the arm must not go on."""

    def wait(self) -> float:
        """Let about 10 ms pass. Returns a steady time in seconds, for deadlines."""


class Policy(Protocol):
    def propose(self, move: Delegate, step: Step, scene: Scene) -> Stroke | None:
        """The next stroke, or None when the policy has finished."""
