"""Each node's ROS parameters, declared once. Launch arguments and `--set` come from here too."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from saycan_ros.core.defaults import DEFAULT_MODEL
from saycan_ros.settings.schema import Number, Strict, Whole


def _listed(value: object) -> object:
    """`--set` and launch arguments give a list as text: `a,b` or `[a, b]`."""
    if not isinstance(value, str):
        return value
    # An empty list is refused, since ROS cannot carry one.
    return [item for part in value.split(",") if (item := part.strip("[]'\" "))] or value


LISTED = BeforeValidator(_listed)
Words = Annotated[tuple[str, ...], LISTED]


class RobotParameters(Strict):
    robot: str = Field("ur5e", description="A shipped profile's name, or a profile's path.")


class SimParameters(RobotParameters):
    scene: str = Field("", description="A scene file. Empty: the robot's demo scene.")
    seed: Whole = Field(0, ge=0, le=2**31 - 1, description="For sampling and the camera's noise.")
    fast: bool = Field(False, description="Run motion up to five times as fast.")
    rehearse: bool = Field(
        False, description="As with a real arm: it starts disabled, and keeps the real limits."
    )
    camera_rate: Number = Field(5.0, ge=2.0, le=30.0, description="Frames a second.")
    camera_width: Whole = Field(640, ge=320, le=1920, description="In pixels.")
    camera_height: Whole = Field(480, ge=240, le=1080, description="In pixels.")
    joint_rate: Number = Field(62.5, ge=20.0, le=500.0, description="Joint states a second.")
    best_effort: bool = Field(False, description="Publish images and joint states best-effort.")


class PerceptionParameters(RobotParameters):
    zone_names: Words = Field((), description="Zones, in place of the profile's.")
    zone_centers: Annotated[tuple[Number, ...], LISTED] = Field(
        (), description="x and y for each of those."
    )
    labels: Words = Field(
        (), description="Names for what the camera sees, each as `COLOR SHAPE=NAME`."
    )
    names: str = Field(
        "auto", description="The file of taught names. `auto`: the usual one; a simulator's own."
    )
    detector: str = Field("", description="A transformers detector's id or folder, for names.")
    vocabulary: Words = Field(
        (),
        description="The names that the detector may give, as `a,b`. A zero-shot one needs them.",
    )
    watch_rate: Number = Field(
        15.0, ge=5.0, le=60.0, description="The most frames a second checked for intruders."
    )


class ReaderParameters(Strict):
    model: str = Field(DEFAULT_MODEL, description="A Hugging Face id, a folder, or a server's URL.")
    adapter: str = Field(
        "auto",
        description="A folder, `shipped` or `none`. `auto`: the shipped one, if it fits.",
    )
    seed: Whole = Field(0, ge=0, le=2**31 - 1, description="For sampling and the camera's noise.")


class LanguageParameters(ReaderParameters):
    candidates: Literal["scored", "sampled"] = Field(
        "scored", description="`scored`: all declared options. `sampled`: those the model suggests."
    )
    samples: Whole = Field(5, ge=1, le=100, description="Phrases sampled at a time.")
    temperature: Number = Field(0.7, gt=0.0, le=2.0, description="For sampling.")


class ValueParameters(RobotParameters):
    value: str = Field(
        "auto",
        description="A value model's file, `shipped`, or `rules` for the hard checks alone. "
        "`auto`: for a real arm the one from `finetune`, if there is one; else the shipped one.",
    )


class LibraryParameters(RobotParameters):
    library: str = Field(
        "auto", description="The folder of learned skills, or `none`. `auto`: the usual one."
    )


class LearnerParameters(LibraryParameters, ValueParameters, ReaderParameters):
    teacher: str = Field(DEFAULT_MODEL, description="The model that proposes practice tasks.")
    writer: str = Field(DEFAULT_MODEL, description="The model that writes skills.")
    writing: Literal["auto", "guided", "free"] = Field(
        "auto", description="`auto`: a server's model writes freely, and a local one is guided."
    )
    workers: Whole = Field(
        0, ge=0, le=4096, description="That verify skills. 0: one for each core."
    )
    ray: str = Field("", description="A Ray cluster to verify skills on, or `auto`.")


class PlannerParameters(LibraryParameters):
    can_threshold: Number = Field(0.3, gt=0.0, le=1.0, description="Options below it are out.")
    progress_weight: Number = Field(
        0.0, ge=0.0, le=1.0, description="Of the value model's progress head, in the choice."
    )
    trials: str = Field(
        "auto", description="A file for each step's trial, or `none`. `auto`: a real arm's alone."
    )
    max_tries: Whole = Field(3, ge=1, le=10, description="Failures after which a step is given up.")
    max_steps: Whole = Field(25, ge=1, le=200, description="The most steps in one task.")
    answer_timeout: Number = Field(
        120.0, ge=0.0, le=3600.0, description="Seconds that a question waits for its answer."
    )
    think_ahead: bool = Field(True, description="Decide the next step while the arm moves.")
    await_enable: Number = Field(
        0.0, ge=0.0, le=120.0, description="Seconds that the first task waits for an enable."
    )


class ArmParameters(RobotParameters):
    heartbeat_timeout: Number = Field(
        0.35, ge=0.15, le=1.0, description="Seconds of silence from a task that stop the arm."
    )


class RecorderParameters(Strict):
    record: str = Field("", description="A new folder to write a bag to. Empty: none is written.")


class PlayerParameters(Strict):
    bag: str = Field("", description="The bag to show.")
    speed: Number = Field(1.0, ge=0.1, le=100.0, description="At which it is played.")


class RvizParameters(Strict):
    rviz: bool = Field(False, description="Start RViz 2. For a replay, the default is true.")


NODE_PARAMETERS: dict[str, type[Strict]] = {
    "sim": SimParameters,
    "perception": PerceptionParameters,
    "arm": ArmParameters,
    "language": LanguageParameters,
    "value": ValueParameters,
    "planner": PlannerParameters,
    "learner": LearnerParameters,
    "monitor": RobotParameters,
    "recorder": RecorderParameters,
    "player": PlayerParameters,
    "rviz": RvizParameters,
}
