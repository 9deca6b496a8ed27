"""Perception on rendered physics scenes, with the robot in view, against the simulator's truth."""

import math
from dataclasses import replace
from functools import cache

import mujoco
import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from saycan_ros.core.errors import FaultError
from saycan_ros.core.geometry import pose_at
from saycan_ros.core.goal import relation
from saycan_ros.core.shapes import COLORS, SHAPES
from saycan_ros.evaluation.perception import REGION, Tally, random_layout
from saycan_ros.motion.robot import Robot, heading, pointing_down
from saycan_ros.perception import Perceiver, occupancy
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


@pytest.mark.parametrize("robot", ["ur5e", "fr3"])
def test_demo_scene_is_seen_as_it_is(robot):
    scene = Bench(*DEMO["objects"], robot=robot).check()
    assert {thing.name for thing in scene.things} == {
        "red cup", "blue tray", "green bowl", "yellow block", "pink block", "drawer",
    }  # fmt: skip


@pytest.mark.parametrize("robot", ["ur5e", "fr3", "so101"])
def test_the_robot_alone_is_an_empty_scene(robot):
    bench = Bench(robot=robot)
    scene = bench.see()
    assert (scene.things, scene.obstacles, scene.held) == ((), (), "")
    assert occupancy(*bench.sense(), REGION, 0.0).shape == (0, 3)


@pytest.mark.parametrize(("robot", "count"), [("ur5e", 8), ("fr3", 8), ("so101", 4)])
def test_random_scenes_hold_nothing_false_and_miss_little(robot, count):
    tally = Tally()
    for seed in range(8):
        layout = random_layout(load_profile(robot), np.random.default_rng(seed), count)
        bench = Bench(robot=robot, layout=layout)
        tally.add(bench.see(), bench.world.truth())
    assert tally.counts["false"] == tally.counts["wrong relation"] == 0, tally.faults
    assert tally.counts["missed"] <= 0.05 * tally.counts["things"], tally.faults
    assert np.percentile(tally.errors_mm["centre"], 90) < 2


@pytest.mark.parametrize("shape", ["block", "cup"])
def test_every_colour_gets_its_name(shape):
    spots = [(x, y) for x in (0.4, 0.55, 0.7) for y in (-0.3, -0.1, 0.1, 0.3)]
    Bench(*(one(f"{c} {shape}", *spot) for c, spot in zip(COLORS, spots, strict=True))).check()


CROWDS = {
    "tower": [one("red block", 0.5, 0.1, yaw=20), one("red block", above="red block"),
              one("red block", above="red block 2", yaw=50), one("red block", above="red block 3")],
    "in a bowl": [one("red bowl", 0.5, 0), *[one("red block", inside="red bowl")] * 2],
    "nested": [one("red tray", 0.5, 0), one("red bowl", inside="red tray"),
               one("red cup", inside="red bowl")],
    "touching": [one("red block", 0.5, 0), one("red block", 0.51, 0.04),
                 one("red cup", 0.5, -0.05)],
    "in a drawer": [one("red drawer", 0.5, -0.3, open=True), one("red block", inside="drawer"),
                    one("red cup", above="drawer")],
}  # fmt: skip


@pytest.mark.parametrize("crowd", CROWDS)
def test_things_of_one_colour_are_told_apart(crowd):
    Bench(*CROWDS[crowd]).check(within_mm=6 if crowd == "in a bowl" else 2.5)


@pytest.mark.parametrize("is_open", [False, True])
@pytest.mark.parametrize("yaw", [0, 50, 90, 180, 250])
def test_a_drawer_is_found_at_any_yaw(yaw, is_open):
    Bench(one("brown drawer", 0.55, -0.25, yaw=yaw, open=is_open)).check(within_mm=3)


@pytest.mark.parametrize(("shape", "scale"), [("block", 0.8), ("block", 1.25), ("cup", 1.2),
                                              ("bowl", 0.85), ("tray", 1.2)])  # fmt: skip
def test_sizes_are_measured_not_assumed(shape, scale):
    (item,) = parse_layout({"objects": [one(f"red {shape}", 0.5, 0.1, yaw=25)]}, "test").items
    size = tuple(scale * side for side in item.box.size)
    box = replace(item.box, center=(0.5, 0.1, size[2] / 2), size=size)
    scene = Bench(layout=Layout((replace(item, box=box),))).see()
    assert scene.thing(f"red {shape}").box.size == pytest.approx(size, abs=0.0025)
    assert scene.obstacles == ()


@pytest.mark.parametrize(
    ("name", "position", "roll_deg"),
    [
        ("red cup", (0.55, 0.0, 0.035), 90),
        ("red cup", (0.55, 0.0, 0.045), 180),
        ("red cup", (0.55, 0.07, 0.056), 22),
        ("red bowl", (0.55, 0.0, 0.028), 180),
        ("red block", (0.55, 0.072, 0.034), 35),
        ("red block", (0.55, 0.0, 0.028), 12),
    ],
)
@pytest.mark.parametrize("remembered", [False, True])
def test_a_toppled_or_tilted_thing_is_an_obstacle_and_not_placed(
    name, position, roll_deg, remembered
):
    bench = Bench(one("blue tray", 0.55, 0.0), one(name, inside="blue tray"))
    if remembered:
        bench.see()
    bench.put(name, position, roll_deg, steps=1)
    scene = bench.see()
    assert [thing.name for thing in scene.things if thing.visible] == ["blue tray"]
    assert not relation("in", name, "blue tray").holds(scene)
    assert any(box.contains(position, 0.01) for box in scene.obstacles)


@pytest.mark.parametrize(
    "size",
    [(0.1, 0.1, 0.04), (0.05, 0.3, 0.2), (0.2, 0.22, 0.08), (0.14, 0.2, 0.025), (0.01, 0.01, 0.3)],
)
def test_clutter_is_covered_by_obstacles(size):
    bench = Bench(obstacles=[{"at": [0.55, 0.2], "size": size}])
    scene, (true,) = bench.see(), bench.world.layout.obstacles
    assert scene.things == ()
    assert all(any(box.contains(p, 0.004) for box in scene.obstacles) for p in true.corners())
    assert all(true.contains(box.corners(), 0.012).all() for box in scene.obstacles)


def test_a_block_shut_in_the_drawer_is_remembered_and_keeps_its_name():
    bench = Bench(one("brown drawer", 0.35, -0.35, open=True), one("cyan block", inside="drawer"),
                  one("cyan block", 1.2, 0.8))  # fmt: skip
    bench.see()
    bench.pull(0.07)
    assert bench.see().thing("drawer").state == "ajar"
    bench.pull(0.0)
    bench.put("cyan block 2", (0.6, 0.1, 0.02))
    scene = bench.check()
    block, true = scene.thing("cyan block"), bench.world.truth().thing("cyan block")
    assert (block.visible, block.inside, scene.thing("drawer").interior) == (False, "drawer", None)
    assert block.box.center == pytest.approx(true.box.center, abs=0.005)
    bench.pull(0.15)
    assert bench.check().thing("cyan block").inside == "drawer"


def test_names_follow_things_that_move_leave_and_return():
    bench = Bench(one("red block", 0.45, -0.1), one("red block", 0.6, 0.1))
    bench.see()
    bench.put("red block", (0.68, 0.2, 0.02))
    assert bench.see().thing("red block").box.center[0] == pytest.approx(0.68, abs=0.002)
    bench.put("red block", (1.3, 0.8, 0.02))
    assert [thing.name for thing in bench.see().things] == ["red block 2"]
    bench.put("red block", (0.4, 0.0, 0.02))
    assert bench.see().thing("red block").box.center[0] == pytest.approx(0.4, abs=0.002)
    bench.put("red block", (1.3, 0.8, 0.02))
    bench.perceiver.forget()
    assert [thing.name for thing in bench.see().things] == ["red block"]


def test_the_arm_passing_over_things_changes_none_of_them():
    bench = Bench(*DEMO["objects"])
    before = {thing.name: thing for thing in bench.see().things}
    for x, y in [
        (0.45, -0.4),
        (0.55, -0.35),
        (0.55, -0.15),
        (0.65, -0.05),
        (0.62, 0.15),
        (0.45, 0.2),
    ]:
        bench.world.start_at(bench.robot.solve(pointing_down((x, y, 0.13), 0), bench.robot.home))
        scene = bench.see()
        assert {thing.name for thing in scene.things} == set(before)
        for thing in scene.things:
            assert (thing.on, thing.state) == (before[thing.name].on, before[thing.name].state)
            assert thing.box.center == pytest.approx(before[thing.name].box.center, abs=0.004)
        assert scene.obstacles == ()


@pytest.mark.parametrize(("yaw", "remembered"), [(0.0, False), (0.7, True)])
@pytest.mark.parametrize(
    ("robot", "name"),
    [("ur5e", "red block"), ("ur5e", "black cup"), ("fr3", "gray block"), ("fr3", "red cup"),
     ("so101", "blue block")],
)  # fmt: skip
def test_a_held_thing_is_named_and_its_bottom_measured(robot, name, yaw, remembered):
    bench = Bench(one(name, 0.3 if robot == "so101" else 0.5, 0.1), robot=robot)
    if remembered:
        bench.see()
    bench.grasp(name, yaw)
    scene, true = bench.see(), bench.world.truth().thing(name)
    assert (scene.held, len(scene.things), scene.obstacles) == (name, 1, ())
    assert scene.thing(name).on == true.on == ""
    assert scene.thing(name).box.bottom == pytest.approx(true.box.bottom, abs=0.002)
    assert scene.thing(name).box.center == pytest.approx(true.box.center, abs=0.003)


def test_a_held_thing_of_no_known_shape_gets_a_box_round_it():
    (item,) = parse_layout({"objects": [one("red block", 0.5, 0.1)]}, "test").items
    bench = Bench(layout=Layout((replace(item, box=replace(item.box, size=(0.12, 0.04, 0.04))),)))
    bench.grasp("red block")
    scene = bench.see()
    body = bench.world.data.body("thing:red block")
    ends = body.xpos + np.outer([-0.06, 0.06], body.xmat[::3]) - (0, 0, 0.02)
    assert scene.held == "held object"
    assert scene.thing(scene.held).box.contains(ends).all()


@pytest.mark.parametrize("robot", ["ur5e", "fr3", "so101"])
def test_half_shut_empty_fingers_hold_nothing(robot):
    bench = Bench(robot=robot)
    bench.world.command_gripper(bench.world.profile.gripper.position_for(0.04), 20)
    bench.world.step(300)
    frame, view = bench.sense()
    assert view.gripping
    assert bench.perceiver.see(frame, view).held == ""


@pytest.mark.parametrize(
    ("size", "eye", "noise_m"),
    [((1280, 720), (1.1, 0, 0.95), 0.001), ((640, 480), (0.8, 0.7, 0.7), 0.001),
     ((640, 480), (0.2, -0.8, 1.0), 0.001), ((640, 480), (1.1, 0, 0.95), 0.002)],
)  # fmt: skip
def test_other_cameras_and_table_colours(size, eye, noise_m):
    bench = Bench(*DEMO["objects"])
    forward = np.subtract((0.5, -0.05, 0), eye)
    right = np.cross(forward, (0, 0, 1))
    axes, pose = np.array([right, np.cross(forward, right), forward]), pose_at(eye)
    pose[:3, :3] = (axes / np.linalg.norm(axes, axis=1, keepdims=True)).T
    bench.world.model.geom("table").rgba = (0.45, 0.3, 0.15, 1)
    bench.camera = RayCamera(bench.world.model, pose, *size, depth_noise_m=noise_m)
    bench.check(within_mm=4)


def test_scattered_holes_and_speckle_change_nothing():
    bench = Bench(*DEMO["objects"])
    frame, view = bench.sense()
    luck = np.random.default_rng(0).random(frame.depth_m.shape)
    frame.depth_m[luck < 0.1] = np.nan
    frame.depth_m[luck > 0.995] *= np.random.default_rng(1).uniform(0.6, 0.98, (luck > 0.995).sum())
    bench.check(bench.perceiver.see(frame, view))
    assert occupancy(frame, view, REGION, 0.0)[:, 2].max() < 0.09


@pytest.mark.parametrize("missing", [0.85, 1.0])
def test_a_thing_without_depth_is_an_obstacle_with_no_name(missing):
    bench = Bench(one("red cup", 0.5, 0.1))
    frame, view = bench.sense()
    red = frame.color[..., 0] > 2 * frame.color[..., 1].astype(int)
    frame.depth_m[red & (np.random.default_rng(0).random(red.shape) < missing)] = 0
    scene = bench.perceiver.see(frame, view)
    assert scene.things == ()
    assert any(box.contains((0.5, 0.1, 0.07)) for box in scene.obstacles)


RUBBLE_M = 0.5 + np.random.default_rng(0).random((480, 640), np.float32)


def tipped(pose, degrees):
    turn = np.eye(4)
    turn[:3, :3] = Rotation.from_euler("x", degrees, degrees=True).as_matrix()
    return turn @ pose


@pytest.mark.parametrize(
    ("cause", "spoil"),
    [
        ("empty", lambda f: replace(f, depth_m=f.depth_m * 0)),
        ("empty", lambda f: replace(f, depth_m=f.depth_m * np.nan)),
        ("wrong unit", lambda f: replace(f, depth_m=f.depth_m * 1000)),
        ("wrong unit", lambda f: replace(f, depth_m=f.depth_m / 1000)),
        ("not aligned", lambda f: replace(f, depth_m=f.depth_m[:240])),
        ("30 mm higher", lambda f: replace(f, camera_pose=pose_at((0, 0, 0.03)) @ f.camera_pose)),
        ("tilted by 5", lambda f: replace(f, camera_pose=tipped(f.camera_pose, 5))),
        ("no table", lambda f: replace(f, camera_pose=pose_at((1.1, 0, 0.95)))),
        ("no table", lambda f: replace(f, depth_m=RUBBLE_M)),
    ],
)  # fmt: skip
def test_a_frame_that_cannot_be_trusted_is_a_fault_that_names_its_cause(cause, spoil):
    bench = Bench()
    frame, view = bench.sense()
    with pytest.raises(FaultError, match=cause):
        bench.perceiver.see(spoil(frame), view)


def test_a_small_calibration_error_is_taken_out_by_the_table():
    bench = Bench(*DEMO["objects"])
    frame, view = bench.sense()
    off = replace(frame, camera_pose=pose_at((0, 0, 0.012)) @ tipped(frame.camera_pose, 1))
    bench.check(bench.perceiver.see(off, view))


def test_occupancy_shows_an_intruder_and_refuses_empty_depth():
    bench = Bench()
    bench.world.data.mocap_pos[0] = (0.6, 0.2, 0.25)
    mujoco.mj_forward(bench.world.model, bench.world.data)
    frame, view = bench.sense()
    points = occupancy(frame, view, REGION, 0.0)
    assert points.dtype == np.float32
    assert len(points) > 10
    assert np.linalg.norm(points - (0.6, 0.2, 0.25), axis=1).max() < 0.046
    with pytest.raises(FaultError, match="empty"):
        occupancy(replace(frame, depth_m=frame.depth_m * 0), view, REGION, 0.0)
