"""The robot's kinematics. A Robot keeps scratch state, so each thread needs its own `copy`."""

from __future__ import annotations

import copy
from dataclasses import dataclass

import mujoco
import numpy as np
from numpy.typing import ArrayLike

from saycan_ros.core.errors import BadInputError
from saycan_ros.core.frame import RobotView
from saycan_ros.core.geometry import Array, pose_at
from saycan_ros.motion.model import TCP, body_pose, build_robot
from saycan_ros.motion.urdf import read as read_urdf
from saycan_ros.settings.profile import Profile

FINGER_SLACK_M = 0.004
"""Fingers this near to an end of their stroke count as fully open or shut."""
JOINT_MARGIN_RAD = 0.02
IK_POSITION_M, IK_ANGLE_RAD = 2e-4, 5e-3
IK_ROUNDS, IK_STRIDE = 60, 0.5
ANGLE_WEIGHT_M = 0.2


@dataclass(frozen=True, eq=False)
class Posture:
    joints: Array
    grip_width_m: float
    time_s: float = 0.0
    """On the driver's clock."""


def pointing_down(position: ArrayLike, yaw: float) -> Array:
    """The tool pose at `position` whose x axis has the heading `yaw`."""
    return pose_at(position, yaw) @ np.diag([1.0, -1.0, -1.0, 1.0])


def heading(pose: Array) -> float:
    return float(np.arctan2(pose[1, 0], pose[0, 0]))


def viewpoint_at(profile: Profile, joints: ArrayLike) -> int | None:
    """Which of the profile's viewpoints the arm is at, if any. The last is home."""
    apart_rad = np.abs(np.subtract(profile.viewpoints(), joints)).max(axis=1)
    return int(apart_rad.argmin()) if apart_rad.min() < profile.limits.same_posture_rad else None


class Robot:
    def __init__(self, urdf: str, profile: Profile) -> None:
        self.profile = profile
        built = build_robot(urdf, profile)
        count = len(built.spec.geoms)
        # Distance queries resize and move these: one pair for an obstacle, one for a held thing.
        for role in ("obstacle", "held"):
            for kind in (mujoco.mjtGeom.mjGEOM_BOX, mujoco.mjtGeom.mjGEOM_CYLINDER):
                name = f"{role}{int(kind)}"
                built.spec.worldbody.add_geom(name=name, type=kind, size=[1, 1, 1], group=1)
        model = self.model = built.spec.compile()
        self.data = mujoco.MjData(model)
        self.parts = np.flatnonzero(model.geom_type == mujoco.mjtGeom.mjGEOM_MESH)
        joints = [model.joint(name) for name in profile.arm.joints]
        self._qpos = np.array([joint.qposadr[0] for joint in joints])
        self._dof = np.array([joint.dofadr[0] for joint in joints])
        self._finger_qpos = np.array([model.joint(j.name).qposadr[0] for j in built.finger_joints])
        self._finger_line = np.array([(j.multiplier, j.offset) for j in built.finger_joints]).T
        self._site = model.site(TCP).id
        ranges = np.array([j.range if j.limited[0] else (-4 * np.pi, 4 * np.pi) for j in joints])
        self.lower, self.upper = ranges.T
        self.speed_limits = np.minimum(built.speed_limits, profile.limits.joint_speed)
        self.home = np.array(profile.arm.home)

        self._welds = {model.body(b).name: model.body_weldid[b] for b in range(1, model.nbody)}
        bodies = model.geom_bodyid[self.parts]
        self.links = np.array([np.isin(self._ancestors(b), [j.bodyid[0] for j in joints]).sum()
                               for b in bodies])  # fmt: skip
        """For each part, how many of the arm's joints move it. The tool's parts have them all."""
        self.in_tool = self.links == len(joints)
        bare = set(range(1, len(joints) + 1)) - set(self.links)
        if count == 0 or len(bare) > 1 or not self.in_tool.any():
            raise BadInputError("the URDF lacks collision geometry, so no motion can be checked")
        if not self.within_limits(self.home):
            raise BadInputError("the profile's arm.home is outside the joint limits; use radians")
        if not all(self.within_limits(np.array(joints)) for joints in profile.camera.look_from):
            raise BadInputError("camera.look_from is outside the joint limits; use radians")
        self.set(self.home, profile.gripper.width)
        self.levers_m = self._levers([joint.id for joint in joints])
        """For each joint, an upper bound on the distance to any point that it moves."""

    def _ancestors(self, body: int) -> list[int]:
        return [body, *self._ancestors(self.model.body_parentid[body])] if body else []

    def _levers(self, joint_ids: list[int]) -> Array:
        anchors = self.data.xanchor[joint_ids]
        spans = np.linalg.norm(np.diff(anchors, axis=0), axis=1)
        tool = self.parts[self.in_tool]
        reach = np.linalg.norm(self.data.geom_xpos[tool] - anchors[-1], axis=1)
        held_m = 0.1
        end = (reach + self.model.geom_rbound[tool]).max() + held_m
        return np.asarray(np.cumsum(np.append(spans, end)[::-1])[::-1])

    def copy(self) -> Robot:
        twin = copy.copy(self)
        twin.model = copy.copy(self.model)
        twin.data = mujoco.MjData(twin.model)
        return twin

    def part_name(self, index: int) -> str:
        if self.in_tool[index]:
            return "gripper"
        return str(self.model.body(self.model.geom_bodyid[self.parts[index]]).name)

    def within_limits(self, joints: Array) -> bool:
        return bool(((joints >= self.lower) & (joints <= self.upper)).all())

    def set(self, joints: ArrayLike, grip_width_m: float | None = None) -> None:
        self.data.qpos[self._qpos] = joints
        if grip_width_m is not None:
            position = self.profile.gripper.position_for(grip_width_m)
            self.data.qpos[self._finger_qpos] = (position, 1.0) @ self._finger_line
        mujoco.mj_kinematics(self.model, self.data)

    def tool_pose(self, joints: ArrayLike | None = None) -> Array:
        """Of `joints`, or else of the posture last set."""
        if joints is not None:
            self.set(joints)
        pose = np.eye(4)
        pose[:3, :3] = self.data.site_xmat[self._site].reshape(3, 3)
        pose[:3, 3] = self.data.site_xpos[self._site]
        return pose

    def has_link(self, link: str) -> bool:
        return link in self._welds

    def are_joined(self, link: str, other: str) -> bool:
        """No joint between them can move."""
        return bool(self._welds[link] == self._welds[other])

    def link_pose(self, link: str, joints: ArrayLike) -> Array:
        self.set(joints)
        return body_pose(self.data, link)

    def grip_offset_m(self, width_m: float) -> float:
        """From the tool point to the middle of a thing of this width, along the tool's y."""
        return width_m / 2 if self.profile.require_tool().fixed_jaw else 0.0

    def is_parked(self, joints: Array) -> bool:
        return viewpoint_at(self.profile, joints) == len(self.profile.camera.look_from)

    def is_gripping(self, width_m: float) -> bool:
        return FINGER_SLACK_M < width_m < self.profile.gripper.width - FINGER_SLACK_M

    def view(self, posture: Posture) -> RobotView:
        self.set(posture.joints, posture.grip_width_m)
        poses = np.tile(np.eye(4), (len(self.parts), 1, 1))
        axes = poses[:, :3, :3] = self.data.geom_xmat[self.parts].reshape(-1, 3, 3)
        bounds = self.model.geom_aabb[self.parts]
        poses[:, :3, 3] = self.data.geom_xpos[self.parts] + (axes @ bounds[:, :3, None])[..., 0]
        between = self.tool_pose() @ pose_at((0.0, self.grip_offset_m(posture.grip_width_m), 0.0))
        return RobotView(
            poses, 2 * bounds[:, 3:], between, tuple(posture.joints.tolist()),
            posture.grip_width_m, self.is_gripping(posture.grip_width_m),
            self.is_parked(posture.joints), self.profile.hand(),
        )  # fmt: skip

    def solve(self, pose: Array, seed: Array, lean_rad: float = 0.0) -> Array | None:
        """Inverse kinematics by damped least squares. It stays on the branch of `seed`.

        With `lean_rad`, the position comes first and the tool may turn that far from `pose`.
        """
        weight_m = ANGLE_WEIGHT_M / 50 if lean_rad else ANGLE_WEIGHT_M
        joints, jacobian = seed.copy(), np.zeros((6, self.model.nv))
        low = np.minimum(self.lower + JOINT_MARGIN_RAD, seed)
        high = np.maximum(self.upper - JOINT_MARGIN_RAD, seed)
        turn, angle, best = np.zeros(4), np.zeros(3), np.inf
        for done in range(IK_ROUNDS):
            now = self.tool_pose(joints)
            mujoco.mju_mat2Quat(turn, (pose[:3, :3] @ now[:3, :3].T).ravel())
            mujoco.mju_quat2Vel(angle, turn, 1.0)
            shift = pose[:3, 3] - now[:3, 3]
            if shift @ shift < IK_POSITION_M**2 and angle @ angle < (IK_ANGLE_RAD + lean_rad) ** 2:
                return joints
            error = np.concatenate([shift, weight_m * angle])
            if done % 8 == 0:
                if error @ error > 0.9 * best:
                    return None
                best = float(error @ error)
            mujoco.mj_comPos(self.model, self.data)
            mujoco.mj_jacSite(self.model, self.data, jacobian[:3], jacobian[3:], self._site)
            rows = jacobian[:, self._dof]
            rows[3:] *= weight_m
            wish = rows.T @ error
            rows[:, ((joints <= low) & (wish < 0)) | ((joints >= high) & (wish > 0))] = 0.0
            damping = (1e-5 + 0.05 * error @ error) * np.eye(len(joints))
            step = np.linalg.solve(rows.T @ rows + damping, rows.T @ error)
            joints = np.clip(joints + step * min(1.0, IK_STRIDE / (np.abs(step).max() + 1e-9)),
                             low, high)  # fmt: skip
        return None


def simulated_robot(profile: Profile) -> Robot:
    """From the simulator's URDF, for work that has no driver to ask."""
    return Robot(read_urdf(profile.require_simulation().urdf), profile)
