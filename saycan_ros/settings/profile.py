"""A robot profile: all that the nodes need to know about one arm and its table."""

from __future__ import annotations

import itertools
import math
from functools import reduce
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
from pydantic import Field, field_validator, model_validator

from saycan_ros.core.errors import BadInputError
from saycan_ros.core.geometry import Box, vec3
from saycan_ros.core.hand import Hand
from saycan_ros.core.scene import Zone
from saycan_ros.settings.camera import Camera
from saycan_ros.settings.files import CONFIG_DIR, read_yaml, user_path
from saycan_ros.settings.schema import Number, Strict, validated
from saycan_ros.settings.values import Pose, RosName, Volume, Xy, Xyz, Zones

SHIPPED = CONFIG_DIR / "robots"
SAME_POSTURE_RAD = 0.03
MAX_VOLUMES, MAX_TOOL_M = 500, 1.0


class ArmDriver(Strict):
    action: RosName = Field(description="The `FollowJointTrajectory` action.")
    joints: tuple[str, ...] = Field(min_length=5, description="Joint names, from the base out.")
    home: tuple[Number, ...] = Field(
        description="Joint positions in radians: tool down, in the camera's view, hiding nothing."
    )
    description: RosName = Field("/robot_description", description="The URDF topic.")
    joint_states: tuple[RosName, ...] = Field(
        ("/joint_states",), min_length=1, description="Topics with the arm's and gripper's joints."
    )
    wrench: RosName | None = Field(None, description="A `WrenchStamped` topic, if there is one.")

    @model_validator(mode="after")
    def _home_fits(self) -> Self:
        if len(self.home) != len(self.joints) or len(set(self.joints)) != len(self.joints):
            raise ValueError("joints must be distinct, and home needs one value for each")
        return self


class Tool(Strict):
    link: str = Field(description="The URDF link that the gripper is fixed to.")
    tcp: Pose = Field(
        description="From that link to the grasp point, 1 cm short of the fingertips. "
        "z points out of the hand, and the fingers close along y."
    )
    urdf: str | None = Field(None, description="The gripper's URDF, where the robot's lacks it.")
    urdf_joint: str | None = Field(None, description="That file's name for `gripper.joint`.")
    mount: Pose = Field(Pose(), description="From `link` to that file's root, for an adapter.")
    fixed_jaw: bool = Field(False, description="One jaw is fixed, at `tcp`; the other is at +y.")
    concave_links: tuple[str, ...] = Field((), description="Links to cut into convex slices.")

    @field_validator("tcp", "mount")
    @classmethod
    def _in_its_units(cls, pose: Pose) -> Pose:
        if math.hypot(*pose.xyz) > MAX_TOOL_M:
            raise ValueError(f"xyz is over {MAX_TOOL_M:g} m long; give it in metres")
        turns = [abs(angle) / (math.pi / 4) for angle in pose.rpy_deg if angle]
        if turns and all(0.5 < turn < 4.5 and abs(turn - round(turn)) < 0.01 for turn in turns):
            raise ValueError("rpy_deg holds fractions of pi; give it in degrees")
        return pose


class Gripper(Strict):
    action: RosName = Field(description="A `GripperCommand` or `ParallelGripperCommand` action.")
    joint: str = Field(description="The joint that reports the opening; goals are in its units.")
    open: Number = Field(description="That joint's value when open.")
    closed: Number = Field(description="That joint's value when shut.")
    width: Number = Field(gt=0.0, le=0.3, description="The gap when open, in metres.")
    halfway_width: Number | None = Field(
        None, description="The gap with the joint half way, where a linkage makes it uneven."
    )
    closing_grasps: bool = Field(
        False,
        description="Any closing goal grasps, and wants the object's width, as Franka's does.",
    )

    @model_validator(mode="after")
    def _moves(self) -> Self:
        if self.open == self.closed:
            raise ValueError("open and closed must differ")
        if abs(self._bulge) >= 1:
            raise ValueError("halfway_width must be between a quarter and three quarters of width")
        return self

    @property
    def _bulge(self) -> float:
        """b in: gap / width = u + b u (1 - u), where the joint goes from u = 0, shut, to 1."""
        return 0.0 if self.halfway_width is None else 4 * (self.halfway_width / self.width - 0.5)

    def position_for(self, width_m: float) -> float:
        gap, slope = width_m / self.width, 1 + self._bulge
        u = 2 * gap / (slope + math.sqrt(max(0.0, slope**2 - 4 * self._bulge * gap)))
        return self.closed + (self.open - self.closed) * u

    def width_at(self, position: float) -> float:
        u = (position - self.closed) / (self.open - self.closed)
        return self.width * (u + self._bulge * u * (1 - u))


class Table(Strict):
    height: Number = Field(0.0, ge=-2.0, le=2.0, description="The z of its top, in metres.")
    x: Xy = Field(description="Near and far edge of the area to work in.")
    y: Xy = Field(description="Right and left edge of that area.")

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if self.x[0] >= self.x[1] or self.y[0] >= self.y[1]:
            raise ValueError("x and y must each go from the lower value to the higher")
        return self


class Limits(Strict):
    tool_speed: Number = Field(0.1, ge=0.005, le=1.0, description="Of the tool, in m/s.")
    contact_speed: Number = Field(0.02, ge=0.005, le=0.25, description="Near contact, in m/s.")
    joint_speed: Number = Field(0.5, ge=0.05, le=3.0, description="Of each joint, in rad/s.")
    joint_acceleration: Number = Field(1.0, ge=0.1, le=10.0, description="In rad/s².")
    grip_force: Number = Field(20.0, gt=0.0, le=250.0, description="The gripper's effort, in N.")
    force: Number = Field(25.0, ge=2.0, le=150.0, description="A change that stops the arm, in N.")
    clearance: Number = Field(0.02, ge=0.008, le=0.1, description="Kept while travelling, in m.")
    path_tolerance: Number = Field(
        0.02, ge=0.005, le=0.2, description="How far a joint may stray from its path, in rad."
    )
    goal_tolerance: Number = Field(
        0.004, ge=0.0005, le=0.05, description="How near a joint must end to its goal, in rad."
    )
    carry_tilt_deg: Number = Field(20.0, ge=5.0, le=180.0, description="Of a held object.")
    joint_timeout: Number = Field(
        0.3, ge=0.05, le=1.0, description="Seconds without a joint state that stop the arm."
    )
    camera_timeout: Number = Field(
        1.0, ge=0.2, le=5.0, description="Seconds without a frame that stop the arm."
    )

    @property
    def same_posture_rad(self) -> float:
        return max(SAME_POSTURE_RAD, 2 * self.goal_tolerance)


class StopSignal(Strict):
    name: str = Field(description="What a stop calls it.")
    topic: RosName = Field(description="Where the driver publishes it.")
    type: str = Field(pattern=r"^\w+/msg/\w+$", description="Such as `std_msgs/msg/Bool`.")
    field: str = Field("data", description="The field to read.")
    normal: tuple[Number, Number] = Field(description="The range in which the arm may move.")
    latched: bool = Field(False, description="Published once per change, as transient-local.")


class Network(Strict):
    peer: str = Field("", description="The other machine's address. Empty: this host only.")


class Simulation(Strict):
    urdf: str = Field(description="The arm's URDF or xacro: a path or a `package://` address.")
    scene: Literal["demo", "small"] = Field("demo", description="The shipped scene to start with.")
    camera_at: Xyz = Field(description="Where a fixed camera is, with z from the table's top.")
    camera_aim: Xyz = Field(description="The point that it looks at.")
    camera_on_wrist: Pose | None = Field(
        None, description="For `camera.mount: wrist`: its optical frame in `tool.link`."
    )
    gripper_action: Literal["GripperCommand", "ParallelGripperCommand"] = Field(
        "ParallelGripperCommand", description="The action type to serve."
    )
    gripper_stall: Literal["aborts", "succeeds", "succeeds_early"] = Field(
        "aborts", description="How the gripper driver answers when its fingers meet something."
    )
    limits: Limits = Field(Limits(), description="In place of `limits`, in the simulator alone.")


class Profile(Strict):
    format: Literal[1] = Field(1, description="The version of this file's format.")
    base: str | None = Field(
        None, exclude=True, description="The profile to start from: a shipped name, or a path."
    )
    frame: str = Field(description="The URDF link that positions are given in. Its z points up.")
    arm: ArmDriver
    tool: Tool | None = None
    gripper: Gripper
    camera: Camera = Camera()
    table: Table
    zones: Zones = Field(
        {}, description="Named places, as x and y. Without any: corners, sides and middle."
    )
    workspace: Volume | None = Field(None, description="Every moving link stays inside it.")
    keep_out: tuple[Volume, ...] = Field(
        (), max_length=MAX_VOLUMES, description="Volumes that nothing may enter."
    )
    fixtures: tuple[Volume, ...] = Field(
        (), max_length=MAX_VOLUMES, description="Fixed things, seen by the camera or not."
    )
    limits: Limits = Limits()
    stop_signals: tuple[StopSignal, ...] = Field((), description="The driver's own stop states.")
    network: Network = Network()
    simulation: Simulation | None = None

    @model_validator(mode="after")
    def _viewpoints_fit(self) -> Self:
        if any(len(joints) != len(self.arm.joints) for joints in self.camera.look_from):
            raise ValueError("each of camera.look_from needs one value for each of arm.joints")
        for one, other in itertools.combinations(self.viewpoints(), 2):
            if np.abs(np.subtract(one, other)).max() <= 2 * self.limits.same_posture_rad:
                raise ValueError("camera.look_from repeats a posture, or arm.home")
        return self

    def viewpoints(self) -> tuple[tuple[float, ...], ...]:
        """Joint positions, in the order in which the arm visits them on its way home."""
        return (*self.camera.look_from, self.arm.home)

    def camera_link(self) -> str:
        """The link that the camera's pose is given in."""
        return self.require_tool().link if self.camera.on_wrist else self.frame

    def require_tool(self) -> Tool:
        if self.tool is None:
            raise BadInputError("the robot profile has no `tool`, so the fingers' place is unknown")
        return self.tool

    def require_workspace(self) -> Volume:
        if self.workspace is None:
            raise BadInputError("the robot profile has no `workspace` to keep the arm inside")
        return self.workspace

    def require_simulation(self) -> Simulation:
        if self.simulation is None:
            raise BadInputError("the robot profile has no `simulation` section")
        return self.simulation

    def hand(self) -> Hand:
        gripper, fixed_jaw = self.gripper, self.require_tool().fixed_jaw
        return Hand(gripper.joint, gripper.width, self.limits.grip_force, fixed_jaw)

    def scene_path(self, chosen: str) -> Path:
        default = CONFIG_DIR / "scenes" / f"{self.require_simulation().scene}.yaml"
        return user_path(chosen).absolute() if chosen else default

    def named_zones(self) -> tuple[Zone, ...]:
        if self.zones:
            return tuple(Zone(name, center) for name, center in self.zones.items())
        (near, far), (right, left) = self.table.x, self.table.y
        rows = {"top": far, "": (near + far) / 2, "bottom": near}
        columns = {"left": left, "": (left + right) / 2, "right": right}
        nouns = ("middle", "side", "corner")
        return tuple(
            Zone(" ".join(f"{row} {column} {nouns[bool(row) + bool(column)]}".split()), (x, y))
            for row, x in rows.items()
            for column, y in columns.items()
        )

    def watched_region(self) -> Box:
        """Where perception looks: the workspace and a little more, to see what is out of reach."""
        room = self.require_workspace().box
        return Box(room.center, vec3(np.multiply(room.size, (1.25, 1.1, 1.0))))

    def simulated(self) -> Profile:
        """With the simulator's limits, and its camera's pose left to TF."""
        plain = {"pose": None, "calibration": None, "depth_scale": 1.0}
        camera = self.camera.model_copy(update=plain)
        return self.model_copy(
            update={"limits": self.require_simulation().limits, "camera": camera}
        )


def profile_path(robot: str) -> Path:
    """A shipped profile by name, or a user's by path."""
    shipped = {path.stem: path for path in sorted(SHIPPED.glob("*.yaml"))}
    if robot.lower() in shipped:
        return shipped[robot.lower()]
    if not (path := user_path(robot)).is_file():
        raise BadInputError(
            f"unknown robot {robot!r}: give one of {', '.join(shipped)}, or a profile's path"
        )
    return path.resolve()


def _layers(path: Path, seen: tuple[Path, ...] = ()) -> dict[Path, dict[str, Any]]:
    """The keys of the file, after those of each profile that `base` leads to."""
    if path in seen:
        raise BadInputError(f"{path}: `base` leads back to this file")
    content = read_yaml(path)
    for name, key in (("tool", "urdf"), ("simulation", "urdf"), ("camera", "calibration")):
        section = content.get(name)
        if isinstance(section, dict) and "://" not in str(section.get(key) or "://"):
            section[key] = str(path.parent / user_path(str(section[key])))
    if "base" not in content:
        return {path: content}
    base = str(content.pop("base") or "")
    beside = path.parent / base
    try:
        parent = profile_path(str(beside) if beside.is_file() else base)
    except BadInputError as error:
        raise BadInputError(f"{path}: base: {error}") from error
    return _layers(parent, (*seen, path)) | {path: content}


def _merged(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    both = {
        key: _merged(under[key], value)
        for key, value in over.items()
        if isinstance(value, dict) and isinstance(under.get(key), dict)
    }
    return under | over | both


def load_profile(robot: str) -> Profile:
    layers = _layers(path := profile_path(robot))
    own = [layer for layer in layers if layer == path or layer.parent != SHIPPED]
    return validated(Profile, reduce(_merged, layers.values()), " or ".join(map(str, own[::-1])))
