"""What is published for bags and displays. Nothing that moves an arm listens to any of it."""

from dataclasses import dataclass

from saycan_ros.core.decision import Attempt, Decision, Situation, TaskResult
from saycan_ros.core.geometry import Vec3
from saycan_ros.core.reading import Question
from saycan_ros.core.scene import Scene
from saycan_ros.core.snapshot import Snapshot

FORMAT = 1


@dataclass(frozen=True)
class Hearing:
    """The scene in which the instruction was read, and what the user was asked and answered."""

    scene: Scene
    question: Question | None = None
    answer: str = ""


@dataclass(frozen=True)
class Record:
    """One decision with all that it depended on, or else the end of a task."""

    situation: Situation
    hearing: Hearing | None = None
    ahead: Situation | None = None
    """What was expected, where the step was first decided while the arm moved."""
    decision: Decision | None = None
    result: TaskResult | None = None
    task: str = ""
    began_s: float = 0.0
    stamp_s: float = 0.0
    waited_s: float = 0.0
    """Since the arm came to rest, or the task began."""
    real: bool = False
    dry_run: bool = False
    setup: str = "{}"
    """JSON: each node's settings, and the versions of models and skills."""
    format: int = FORMAT

    @property
    def steps(self) -> tuple[Attempt, ...]:
        return self.result.steps if self.result else self.situation.history


def sequel(record: Record, following: Record | None) -> tuple[Attempt | None, Scene | None]:
    """How the step that `record` chose went, and the scene after it, as far as the next tells."""
    count = len(record.steps)
    if not (following and following.task == record.task and following.steps[count:]):
        return None, None
    seen = len(following.situation.history) > count
    return following.steps[count], following.situation.scene if seen else None


@dataclass(frozen=True)
class Grip:
    position: Vec3
    yaw: float
    width_m: float


@dataclass(frozen=True)
class Route:
    path: tuple[float, ...]
    """x, y and z of each point that the tool will pass."""
    grips: tuple[Grip, ...]


@dataclass(frozen=True)
class Exposure:
    """The whole frame that a scene was made from, for trying perception again."""

    frame: Snapshot
    joints: tuple[float, ...]
    grip_width_m: float
    key: int
    """That of the scene's own snapshot."""
