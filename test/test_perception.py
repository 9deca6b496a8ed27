"""Perception on rendered physics scenes, with the robot in view, against the simulator's truth."""

from dataclasses import replace

import numpy as np
import pytest
from perception_bench import DEMO, Bench, one, unrecognised

from saycan_ros.core.goal import relation
from saycan_ros.core.shapes import COLORS
from saycan_ros.evaluation.perception import REGION, Tally, random_world
from saycan_ros.motion.robot import pointing_down
from saycan_ros.perception import occupancy
from saycan_ros.settings.profile import load_profile
from saycan_ros.sim.layout import Layout
from saycan_ros.sim.scene_file import parse_layout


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
        layout = random_world(load_profile(robot), np.random.default_rng(seed), count).layout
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
def test_a_toppled_or_tilted_thing_loses_its_name_but_is_kept_clear_of(
    name, position, roll_deg, remembered
):
    bench = Bench(one("blue tray", 0.55, 0.0), one(name, inside="blue tray"))
    if remembered:
        bench.see()
    bench.put(name, position, roll_deg, steps=1)
    scene = bench.see()
    assert [thing.name for thing in scene.things if thing.visible and thing.shape] == ["blue tray"]
    assert not relation("in", name, "blue tray").holds(scene)
    assert any(box.contains(position, 0.01) for box in unrecognised(scene))


@pytest.mark.parametrize(
    "size",
    [(0.1, 0.1, 0.04), (0.05, 0.3, 0.2), (0.2, 0.22, 0.08), (0.14, 0.2, 0.025), (0.01, 0.01, 0.3)],
)
def test_clutter_is_an_unnamed_thing_in_tight_boxes(size):
    bench = Bench(obstacles=[{"at": [0.55, 0.2], "size": size}])
    scene, (true,) = bench.see(), bench.world.layout.obstacles
    assert [(thing.name, thing.shape) for thing in scene.things] == [("gray object", "")]
    parts = unrecognised(replace(scene, obstacles=()))
    assert all(any(box.contains(p, 0.004) for box in parts) for p in true.corners())
    assert all(true.contains(box.corners(), 0.012).all() for box in parts)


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
