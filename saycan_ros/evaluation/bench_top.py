"""The whole robot in one process: the product's own perception and arm on the simulator."""

import numpy as np

from saycan_ros.camera.survey import Survey, surveying
from saycan_ros.camera.trust import too_close
from saycan_ros.core.frame import Frame, RobotView
from saycan_ros.core.geometry import Array
from saycan_ros.core.scene import Scene
from saycan_ros.core.skill import Skills
from saycan_ros.motion.arm import CheckedArm
from saycan_ros.motion.driver import Command, Policy, Sighting
from saycan_ros.motion.robot import Posture, Robot
from saycan_ros.motion.trajectory import Trajectory
from saycan_ros.perception import Perceiver, occupancy
from saycan_ros.sim.camera import Optics
from saycan_ros.sim.controllers import Rig, TrajectoryGoal
from saycan_ros.sim.layout import Layout
from saycan_ros.sim.mounted import MountedCamera
from saycan_ros.sim.world import World


class BenchTop:
    """The Driver and Eyes ports. Simulated time passes only while the arm waits for it."""

    def __init__(
        self,
        robot: Robot,
        layout: Layout,
        skills: Skills,
        seed: int = 0,
        frame_period_s: float = 1.0,
        policy: Policy | None = None,
        optics: Optics | None = None,
        start: Array | None = None,
    ) -> None:
        profile = self._profile = robot.profile
        self._robot, self._frame_period_s = robot, frame_period_s
        self.world = World(profile, layout, start)
        self.rig = Rig(self.world)
        self.camera = MountedCamera(self.world, self.rig.faults, optics=optics, seed=seed)
        zones = layout.zones or profile.named_zones()
        self.perceiver = surveying(profile, lambda: Perceiver(
            profile.watched_region(), profile.table.height, zones, layout.labels()
        ))  # fmt: skip
        self.phase = ""
        self._skills, self._policy = skills, policy
        self._sighting: Sighting | None = None
        self._sighted_s = 0.0

    @property
    def arm(self) -> CheckedArm:
        """Not kept: in a cycle, each world's 40 MB would wait for the garbage collector."""
        return CheckedArm(self._robot, self._skills, self, self, self._policy, self._announce)

    def _announce(self, phase: str) -> None:
        self.phase = phase

    def _frame(self) -> tuple[Frame, RobotView]:
        self._sighted_s = self.world.time_s
        return self.camera.render(self.world.data), self._robot.view(self.posture())

    def look(self) -> Scene:
        self._sighting = None
        return self.perceiver.see(*self._frame())

    def posture(self) -> Posture:
        return self.world.posture()

    def recent_joints(self, span_s: float) -> Array | None:
        """None: no history is kept, since waiting costs nothing here."""
        return None

    def force_n(self) -> Array | None:
        return self.world.force_n + self.rig.faults.push_n if self._profile.arm.wrench else None

    def sighting(self) -> Sighting | None:
        if isinstance(self.perceiver, Survey):
            self.perceiver.follow(self._robot.view(self.posture()))
        if self.world.time_s - self._sighted_s >= self._frame_period_s:
            region, height_m = self._profile.watched_region(), self._profile.table.height
            frame, view = self._frame()
            blind = too_close(frame, self._profile)
            points = np.zeros((0, 3)) if blind else occupancy(frame, view, region, height_m)
            self._sighting = Sighting(points.astype(float), self.world.joints)
        return self._sighting

    def follow(self, trajectory: Trajectory) -> Command:
        states = np.stack([trajectory.positions, trajectory.velocities], axis=1)
        return self.rig.arm.start(TrajectoryGoal(trajectory.times_s, states))

    def grip(self, position: float, effort: float) -> Command:
        return self.rig.gripper.start(position, effort)

    def check(self) -> None:
        """Nothing outside this process can ask for a stop."""

    def wait(self) -> float:
        self.rig.cycle()
        return self.world.time_s
