"""A simulated table, robot and camera, for perception's tests to rearrange and look at."""

import math
from functools import cache

import numpy as np
from scipy.spatial.transform import Rotation

from saycan_ros.core.shapes import SHAPES
from saycan_ros.evaluation.perception import REGION, Tally
from saycan_ros.motion.robot import Robot, heading, pointing_down
from saycan_ros.perception import Perceiver
from saycan_ros.settings.files import CONFIG_DIR, read_yaml
from saycan_ros.settings.profile import load_profile
from saycan_ros.sim.camera import RayCamera
from saycan_ros.sim.layout import Layout
from saycan_ros.sim.scene_file import parse_layout
from saycan_ros.sim.world import World

DEMO = read_yaml(CONFIG_DIR / "scenes" / "demo.yaml")


@cache
def robot_named(name):
    profile = load_profile(name)
    return Robot(World(profile, Layout()).urdf, profile)


def one(name, x=None, y=None, **keys):
    color, shape = name.split()[:2]
    return {"shape": shape, "color": color, **({} if x is None else {"at": [x, y]}), **keys}


def unrecognised(scene):
    """The boxes round everything that has no known shape."""
    return [*scene.obstacles, *(t.box.absolute(part) for t in scene.things for part in t.parts)]


class Bench:
    def __init__(self, *objects, robot="ur5e", layout=None, **sections):
        self.robot = robot_named(robot)
        layout = layout or parse_layout({"objects": list(objects), **sections}, "test")
        self.world = World(self.robot.profile, layout)
        self.camera = RayCamera(self.world.model, self.world.camera_pose)
        self.perceiver = Perceiver(REGION, 0.0, layout.zones)

    def sense(self):
        return self.camera.render(self.world.data), self.robot.view(self.world.posture())

    def see(self):
        return self.perceiver.see(*self.sense())

    def put(self, name, position, roll_deg=0.0, yaw=0.0, steps=150):
        joint = self.world.model.body(f"thing:{name}").jntadr[0]
        turn = Rotation.from_euler("xz", [math.radians(roll_deg), yaw]).as_quat()
        self.world.data.joint(joint).qpos = (*position, *np.roll(turn, 1))
        self.world.step(steps)

    def pull(self, opening_m):
        joint = self.world.data.joint("slide:drawer")
        for _ in range(1000):
            joint.qvel = np.clip(10 * (opening_m - joint.qpos), -0.15, 0.15)
            self.world.step(1)

    def grasp(self, name, yaw=0.0, offset=(0.0, 0.0)):
        """Close the fingers on a thing at the arm's home, pointing down."""
        world, size = self.world, SHAPES[name.split()[1]].size
        home = self.robot.tool_pose(self.robot.home)
        world.start_at(
            self.robot.solve(pointing_down(home[:3, 3], heading(home) + yaw), self.robot.home)
        )
        tool = self.robot.tool_pose(world.joints)
        aside = self.robot.grip_offset_m(size[1] + 0.002)
        center = tool @ (offset[0], offset[1] + aside, size[2] / 2 - 0.018, 1)
        world.model.opt.gravity[2] = 0
        self.put(name, center[:3], yaw=heading(tool), steps=1)
        world.command_gripper(world.profile.gripper.closed, world.profile.limits.grip_force)
        world.step(400)
        world.model.opt.gravity[2] = -9.81
        world.step(100)

    def check(self, scene=None, within_mm=2.5):
        scene, tally = scene or self.see(), Tally()
        tally.add(scene, self.world.truth())
        assert tally.faults == []
        assert max(map(max, tally.errors_mm.values())) < within_mm, tally.errors_mm
        return scene
