"""The physics: a robot under position servos, and things that only contact and friction move."""

import mujoco
import numpy as np
from numpy.typing import ArrayLike

from saycan_ros.core.errors import BadInputError
from saycan_ros.core.geometry import Array, looking_from
from saycan_ros.core.scene import TABLE, Scene
from saycan_ros.motion import urdf
from saycan_ros.motion.model import TCP, RobotSpec, body_pose, build_robot
from saycan_ros.motion.robot import Posture
from saycan_ros.settings.profile import Profile
from saycan_ros.sim.layout import Layout
from saycan_ros.sim.objects import THING_PREFIX, add_layout
from saycan_ros.sim.truth import true_scene

TIMESTEP_S = 0.002
SERVO_RANGE_RAD = 0.005
"""The error at which a joint's servo gives its full effort."""
SERVO_LEAD_S = 0.02
GRIP_RANGE_M = 0.003
ARM, FINGERS, VISITOR = "arm", "fingers", "visitor"
BLOW, BLOW_N = "something, hard", 100.0
"""Even what the fingers may touch, they may not strike."""
AWAY = (0.0, 0.0, -5.0)


def _add_servos(robot: RobotSpec, profile: Profile) -> None:
    spec = robot.spec
    for body in spec.bodies[1:]:
        body.gravcomp = 1.0
    for name, effort in zip(profile.arm.joints, robot.effort_limits, strict=True):
        spec.joint(name).armature = effort / 100
        _add_servo(spec, name, effort, effort / SERVO_RANGE_RAD)
    gripper = profile.gripper
    lever_m = gripper.width / abs(gripper.open - gripper.closed)
    effort = profile.limits.grip_force * lever_m
    _add_servo(spec, gripper.joint, effort, effort * lever_m / GRIP_RANGE_M)
    for finger in robot.finger_joints:
        joint = spec.joint(finger.name)
        joint.armature, joint.limited = 0.5 * lever_m**2, False
        joint.damping[0] = 20 * lever_m**2
        if finger.name != gripper.joint:
            link = spec.add_equality(type=mujoco.mjtEq.mjEQ_JOINT, name1=finger.name,
                                     name2=gripper.joint, solref=[2 * TIMESTEP_S, 1.0])  # fmt: skip
            link.data[:5] = finger.offset, finger.multiplier, 0, 0, 0
            link.solimp[:2] = 0.99, 0.999


def _add_servo(spec: mujoco.MjSpec, joint: str, effort: float, stiffness: float) -> None:
    servo = spec.add_actuator(name=joint, target=joint, trntype=mujoco.mjtTrn.mjTRN_JOINT)
    servo.set_to_position(kp=stiffness, kv=stiffness * SERVO_LEAD_S)
    servo.forcelimited, servo.forcerange = True, (-effort, effort)


def _dress(robot: RobotSpec, profile: Profile) -> None:
    """Rubber on the fingers, and no contact among the robot's own parts, whose hulls overlap."""
    for geom in robot.spec.geoms:
        geom.rgba, geom.contype, geom.conaffinity = (0.62, 0.66, 0.72, 1.0), 0, 1
    for geom in robot.spec.body(profile.require_tool().link).find_all("geom"):
        # A contact takes the larger of two frictions, so that each object's own decides its grasp.
        geom.rgba, geom.condim, geom.friction = (0.2, 0.2, 0.22, 1.0), 4, (0.001, 0.01, 0.0001)
        geom.solref, geom.solimp[:2] = (2 * TIMESTEP_S, 1.0), (0.97, 0.995)


class World:
    def __init__(self, profile: Profile, layout: Layout, start: ArrayLike | None = None) -> None:
        self.profile, self.layout = profile, layout
        self.urdf = urdf.read(profile.require_simulation().urdf)
        robot = build_robot(self.urdf, profile)
        spec = robot.spec
        self._finger_joints = robot.finger_joints
        _add_servos(robot, profile)
        _dress(robot, profile)
        spec.add_sensor(type=mujoco.mjtSensor.mjSENS_FORCE, objtype=mujoco.mjtObj.mjOBJ_SITE,
                        objname=TCP)  # fmt: skip
        add_layout(spec, layout, profile.table.height)
        visitor = spec.worldbody.add_body(name=VISITOR, mocap=True, pos=AWAY)
        visitor.add_geom(size=[0.04, 0, 0], rgba=(0.85, 0.65, 0.55, 1.0))
        spec.option.timestep, spec.option.impratio = TIMESTEP_S, 10
        spec.option.cone = mujoco.mjtCone.mjCONE_ELLIPTIC
        spec.option.integrator = mujoco.mjtIntegrator.mjINT_IMPLICITFAST
        model = self.model = spec.compile()
        self.data = mujoco.MjData(model)
        self._qpos = [model.joint(name).qposadr[0] for name in profile.arm.joints]
        self._dof = [model.joint(name).dofadr[0] for name in profile.arm.joints]
        self._owners = [self._owner(geom) for geom in range(model.ngeom)]
        self.touches: set[tuple[str, str]] = set()
        """Each pair that has come into contact since the start, by name, in sorted order."""
        self.travelled_rad = 0.0
        self._resting: set[tuple[str, str]] = set()
        self.start_at(profile.arm.home if start is None else start)

    def _owner(self, geom: int) -> str:
        body = self.model.body(self.model.geom_bodyid[geom])
        while body.id:
            if body.name == self.profile.require_tool().link:
                return FINGERS
            if body.name.startswith(THING_PREFIX) or body.name == VISITOR:
                return str(body.name.removeprefix(THING_PREFIX))
            body = self.model.body(body.parentid[0])
        if self.model.geom_contype[geom] == 0:
            return ARM
        return TABLE if self.model.geom(geom).name == TABLE else "obstacle"

    def start_at(self, joints: ArrayLike) -> None:
        """Set the robot's starting posture, with the gripper open, and let the scene settle."""
        self.data.qpos[self._qpos] = self.data.ctrl[:-1] = joints
        self.data.ctrl[-1] = self.profile.gripper.open
        for finger in self._finger_joints:
            position = finger.offset + finger.multiplier * self.profile.gripper.open
            self.data.joint(finger.name).qpos = position
        for _ in range(20):
            self.step(5)
        for pair in self.touches:
            for other in (
                set(pair) - {ARM, FINGERS, TABLE, BLOW} if {ARM, FINGERS} & set(pair) else ()
            ):
                raise BadInputError(f"the scene's {other} is where the robot stands or starts")
        self._resting, self.touches, self.travelled_rad = self._resting | self.touches, set(), 0.0

    def command_arm(self, positions: ArrayLike, velocities: ArrayLike = 0.0) -> None:
        self.data.ctrl[:-1] = np.add(positions, np.multiply(velocities, SERVO_LEAD_S))

    def command_gripper(self, position: float, force_n: float) -> None:
        gripper = self.profile.gripper
        effort = force_n * gripper.width / abs(gripper.open - gripper.closed)
        self.data.ctrl[-1], self.model.actuator_forcerange[-1] = position, (-effort, effort)

    def step(self, count: int) -> None:
        before = self.joints
        mujoco.mj_step(self.model, self.data, count)
        self.travelled_rad += float(np.abs(self.joints - before).sum())
        if np.linalg.norm(self.force_n) > BLOW_N:
            self.touches.add((FINGERS, BLOW))
        touching = self.data.contact.geom[self.data.contact.dist <= 0].tolist()
        for first, second in set(map(tuple, touching)):
            low, high = sorted((self._owners[first], self._owners[second]))
            if low != high and (low, high) not in self._resting:
                self.touches.add((low, high))

    @property
    def time_s(self) -> float:
        return float(self.data.time)

    @property
    def joints(self) -> Array:
        return np.asarray(self.data.qpos[self._qpos])

    @property
    def velocities(self) -> Array:
        return np.asarray(self.data.qvel[self._dof])

    @property
    def gripper_position(self) -> float:
        return float(self.data.joint(self.profile.gripper.joint).qpos[0])

    @property
    def force_n(self) -> Array:
        """At the tool's mount, in the tool's frame."""
        return np.array(self.data.sensordata[:3])

    @property
    def camera_pose(self) -> Array:
        return self.camera_pose_in(self.data)

    def speed_in(self, data: mujoco.MjData) -> float:
        """Of the arm's fastest joint, in rad/s."""
        return float(np.abs(data.qvel[self._dof]).max())

    def camera_pose_in(self, data: mujoco.MjData) -> Array:
        simulation = self.profile.require_simulation()
        if self.profile.camera.on_wrist:
            if simulation.camera_on_wrist is None:
                raise BadInputError("`camera.mount: wrist` needs simulation.camera_on_wrist here")
            link = body_pose(data, self.profile.camera_link())
            return link @ urdf.pose_matrix(simulation.camera_on_wrist)
        top = (0.0, 0.0, self.profile.table.height)
        return looking_from(np.add(simulation.camera_at, top), np.add(simulation.camera_aim, top))

    def posture(self) -> Posture:
        return Posture(
            self.joints, self.profile.gripper.width_at(self.gripper_position), self.time_s
        )

    def truth(self) -> Scene:
        return true_scene(self.model, self.data, self.layout, self.profile.table.height)
