"""Objects of no known shape, in the simulator with a stereo camera's flaws."""

from dataclasses import replace

import mujoco
import numpy as np
import pytest
from perception_bench import Bench, one, robot_named

from saycan_ros.core.errors import BadInputError, FaultError, RefusedError
from saycan_ros.core.geometry import Box, pose_at, transform
from saycan_ros.core.goal import relation
from saycan_ros.core.scene import Thing
from saycan_ros.evaluation import household
from saycan_ros.evaluation.bench_top import BenchTop
from saycan_ros.evaluation.perception import REGION
from saycan_ros.language.grounding import PERHAPS, Grounder, Referent
from saycan_ros.motion.checks import HardChecks
from saycan_ros.motion.robot import pointing_down
from saycan_ros.perception import Perceiver
from saycan_ros.perception.covering import cover
from saycan_ros.sim.camera import RayCamera
from saycan_ros.sim.scene_file import parse_layout
from saycan_ros.skills import load_skills


def noisy(*objects, **sections):
    bench = Bench(*objects, **sections)
    bench.camera = RayCamera(bench.world.model, bench.world.camera_pose, optics=household.OPTICS)
    return bench


def name_at(scene, x, y):
    (name,) = [
        t.name for t in scene.things if np.hypot(*np.subtract(t.box.center[:2], (x, y))) < 0.02
    ]
    return name


def check_pick(bench, scene, name):
    skills = load_skills()
    HardChecks(bench.robot, skills, scene).quick(skills["pick"].step(name))


def test_crowded_tables_are_divided_into_their_objects():
    robot, finds = robot_named("ur5e"), household.Finds()
    for seed in range(3):
        random = np.random.default_rng([5, seed])
        finds.add(household.cluttered(robot.profile, random, household.TUNING, 10), robot, seed)
    assert finds.counts["found"] >= 0.9 * finds.counts["visible"] > 20, finds.notes
    assert finds.counts["false"] <= 3, finds.notes
    assert np.median(finds.errors_mm) < 3


def test_things_that_touch_or_are_stacked_are_told_apart():
    scene = noisy(
        one("green apple", 0.5, -0.2), one("green apple", 0.5, -0.1359),
        one("blue book", 0.55, 0.1), one("yellow apple", above="blue book"),
    ).see()  # fmt: skip
    assert name_at(scene, 0.5, -0.2) != name_at(scene, 0.5, -0.136)
    book = scene.thing(scene.thing("yellow object").on)
    assert (max(book.box.size), len(scene.things)) == (pytest.approx(0.17, abs=0.008), 4)


def test_a_tool_is_one_thing_and_a_ring_is_no_bowl():
    spots = {"red hammer": (0.55, -0.2), "blue drill": (0.5, 0.0), "green tape": (0.55, 0.2)}
    scene = noisy(*(one(name, *at, yaw=40) for name, at in spots.items())).see()
    assert [thing.shape for thing in scene.things] == [""] * 3


def test_the_hidden_side_of_a_rounded_thing_is_in_its_box():
    (lemon,) = noisy(one("yellow lemon", 0.4, 0, yaw=90)).see().things
    assert lemon.box.center[:2] == pytest.approx((0.4, 0), abs=0.0035)


def test_a_mug_is_not_taken_by_the_rim_at_its_handle():
    (mug,) = noisy(one("red mug", 0.55, 0, yaw=90)).see().things
    rims = [mug.box.absolute(grip).center for grip in mug.grips if grip.size[1] < 0.01]
    assert len(rims) >= 4
    assert not any(abs(x - 0.55) < 0.02 and y > 0 for x, y, _ in rims)


@pytest.mark.parametrize("yaw", [0.0, 0.4, 1.0])
def test_the_boxes_round_a_cross_hold_all_of_it_and_leave_room_between_its_arms(yaw):
    arm = np.random.default_rng(0).uniform((-0.07, -0.012, 0.02), (0.07, 0.012, 0.03), (600, 3))
    pose = pose_at((0.5, 0.1, 0), yaw)
    points = transform(pose, np.vstack([arm, arm[:, [1, 0, 2]]]))
    gaps = transform(pose, [(x, y, 0.01) for x in (-0.03, 0.03) for y in (-0.03, 0.03)])
    boxes = cover(points, 0.0, most=6)
    assert len(boxes) <= 6
    assert np.any([box.contains(points) for box in boxes], axis=0).all()
    assert not np.any([box.contains(gaps) for box in boxes])


@pytest.mark.parametrize(
    ("shape", "how", "target"),
    [("mug", "at", "middle"), ("marker", "at", "middle"), ("carton", "in", "blue tray")],
)
def test_an_unknown_thing_is_moved_and_keeps_its_name(shape, how, target):
    objects = [one(f"red {shape}", 0.5, -0.18, yaw=70), one("blue tray", 0.5, 0.25)]
    layout = parse_layout({"objects": objects, "zones": {"middle": [0.5, 0]}}, "test")
    bench = BenchTop(robot_named("ur5e"), layout, skills := load_skills(), optics=household.OPTICS)
    name = name_at(bench.look(), 0.5, -0.18)
    bench.arm.perform(skills[f"put_{how}"].step(name, target))
    assert relation(how, f"red {shape}", target).holds(bench.world.truth())
    assert relation(how, name, target).holds(bench.look())


def test_a_thing_too_wide_for_the_gripper_is_refused():
    bench = noisy(one("blue book", 0.5, 0))
    scene = bench.see()
    with pytest.raises(RefusedError, match="cm wide"):
        check_pick(bench, scene, scene.things[0].name)


def test_the_space_behind_a_tall_thing_is_not_free():
    scene = noisy(
        one("red carton", 0.55, 0, yaw=90), one("green marker", 0.5, 0, yaw=90, scale=0.6)
    ).see()
    assert len(scene.things) == 1
    assert any(box.contains((0.5, 0, 0.01)) for box in scene.obstacles)
    assert not any(box.contains((0.6, 0, 0.01)) for box in scene.obstacles)


def test_look_alikes_keep_their_names_when_moved_hidden_and_taken_away():
    bench = noisy(
        one("red apple", 0.45, -0.15), one("red apple", 0.6, 0.1), one("blue can", 0.45, 0.2)
    )
    scene = bench.see()
    first, second, can = (name_at(scene, *at) for at in ((0.45, -0.15), (0.6, 0.1), (0.45, 0.2)))
    bench.put("red apple", (0.68, 0.2, 0.028))
    bench.put("blue can", (0.45, -0.15, 0.05))
    scene = bench.see()
    assert [name_at(scene, *at) for at in ((0.68, 0.2), (0.6, 0.1), (0.45, -0.15))] == [
        first,
        second,
        can,
    ]
    for x in (0.64, 0.72):
        bench.world.start_at(bench.robot.solve(pointing_down((x, 0.08, 0.14), 0), bench.robot.home))
        hidden = bench.see()
        assert (name_at(hidden, 0.6, 0.1), len(hidden.things)) == (second, 3)
    bench.world.start_at(bench.robot.home)
    bench.put("red apple 2", (1.3, 0.8, 0.028))
    assert {thing.name for thing in bench.see().things} == {first, can}
    bench.put("red apple 2", (0.4, 0.1, 0.028))
    assert name_at(bench.see(), 0.4, 0.1) == second


def test_a_small_shift_is_not_mistaken_for_an_unchanged_table():
    bench = noisy(one("red can", 0.5, 0), one("blue block", 0.5, 0.15))
    for _ in range(4):
        bench.see()
    bench.put("blue block", (0.5, 0.156, 0.02))
    assert bench.see().thing("blue block").box.center[1] == pytest.approx(0.156, abs=0.002)


@pytest.mark.parametrize("name", ["red block", "red apple"])
def test_a_moving_thing_is_not_grasped_until_it_is_still(name):
    bench = noisy(one(name, 0.5, 0), one("blue can", 0.5, 0.2))

    def slid():
        bench.put(name, (0.5, 0.012, bench.world.layout.items[0].box.center[2]), steps=1)
        return bench.sense()[0]

    scene = bench.perceiver.see(*bench.sense(), slid)
    seen = name_at(scene, 0.5, 0)
    assert [thing.name for thing in scene.things if thing.moving] == [seen]
    with pytest.raises(RefusedError, match="moving"):
        check_pick(bench, scene, seen)
    check_pick(bench, bench.perceiver.see(*bench.sense(), lambda: bench.sense()[0]), seen)


def test_what_reaches_in_is_an_obstacle_and_what_it_touches_is_not_grasped():
    arm = {"at": [0.5, 0.5], "size": [0.06, 0.6, 0.04]}
    bench = Bench(one("red block", 0.5, 0.18), one("blue block", 0.5, 0), obstacles=[arm])
    scene = bench.see()
    assert {thing.name: thing.moving for thing in scene.things} == {
        "red block": True,
        "blue block": False,
    }
    assert any(box.contains((0.5, 0.4, 0.03)) for box in scene.obstacles)


def test_what_hangs_in_the_air_or_is_a_fixture_is_no_thing():
    bench = noisy(obstacles=[{"at": [0.5, -0.2], "size": [0.1, 0.1, 0.1]}])
    bench.perceiver = Perceiver(REGION, 0.0, (), fixtures=[Box((0.5, -0.2, 0.05), (0.1, 0.1, 0.1))])
    bench.world.data.mocap_pos[0] = (0.6, 0.2, 0.2)
    mujoco.mj_forward(bench.world.model, bench.world.data)
    scene = bench.see()
    assert scene.things == ()
    assert any(box.contains((0.6, 0.2, 0.2)) for box in scene.obstacles)


def test_depth_that_is_shifted_against_the_colour_is_a_fault():
    bench = noisy(one("red can", 0.5, 0), one("blue book", 0.6, 0.2), one("green mug", 0.45, -0.2))
    frame, view = bench.sense()
    with pytest.raises(FaultError, match="not aligned"):
        bench.perceiver.see(replace(frame, color=np.roll(frame.color, 24, axis=1)), view)


def test_an_unnamed_or_unsure_thing_is_never_taken_outright_for_a_named_one():
    things = [
        Thing("red object", color="red", perhaps="my mug"),
        Thing("blue object", color="blue"),
    ]
    among = [Referent.of(thing) for thing in things]
    grounder = Grounder(lambda _, names: [1.0] * len(names), lambda _: True)
    assert grounder.fits("blue thing", among, False) == {"blue object": 1.0}
    assert grounder.fits("mug", among, False) == {"red object": PERHAPS}
    assert grounder.fits("blue bottle", among, False) == {"blue object": PERHAPS}
    assert grounder.fits("bottle", among, False) == {}


def test_only_household_objects_take_a_scale():
    with pytest.raises(BadInputError, match="only a household object has a scale"):
        parse_layout({"objects": [one("red cup", 0.5, 0, scale=1.2)]}, "test")
