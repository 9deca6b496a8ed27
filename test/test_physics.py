"""The loop in one process, through the camera and physics, judged by the simulator's true state."""

import gc
import weakref
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.scripted import ScriptedLanguage, Silent
from saycan_ros.core.errors import BadInputError, FaultError, RefusedError
from saycan_ros.core.goal import relation
from saycan_ros.evaluation.bench_top import BenchTop
from saycan_ros.evaluation.scenes import cup_task
from saycan_ros.motion import paths
from saycan_ros.motion.robot import pointing_down
from saycan_ros.planning.decide import Decider
from saycan_ros.planning.loop import Task
from saycan_ros.settings.files import CONFIG_DIR
from saycan_ros.sim.disturbances import disturb
from saycan_ros.sim.scene_file import load_layout, parse_layout
from saycan_ros.value.rules import RuleValue

DEMO = load_layout(CONFIG_DIR / "scenes/demo.yaml")
CUP = relation("in", "red cup", "blue tray")


class Bench(BenchTop):
    """`hooks` maps a phase to what happens, once, when the arm reaches it."""

    def __init__(self, robot, layout, skills, **options):
        super().__init__(robot, layout, skills, **options)
        self.robot, self.skills, self.hooks = robot, skills, {}

    def wait(self):
        if hook := self.hooks.pop(self.phase, None):
            hook()
        return super().wait()

    def run(self, *goal):
        decider = Decider(
            ScriptedLanguage(), RuleValue(self.robot, self.skills), self.skills, 0.3, 3
        )
        return Task(self, self.arm, decider, Silent(), 25).run("; ".join(map(str, goal)))

    def do(self, skill, *args, **options):
        self.arm.perform(self.skills[skill].step(*args, **options))

    def robot_touched(self):
        return {pair for pair in self.world.touches if {"arm", "fingers"} & set(pair)}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", ["ur5e", "fr3", "so101"])
def test_the_cup_task_succeeds_with_only_intended_contacts(robot_named, skills, name, seed):
    task = cup_task(robot_named(name).profile, seed)
    bench = Bench(robot_named(name), task.layout, skills, seed=seed)
    result = bench.run(task.goal)
    assert (result.outcome, len(result.steps)) == ("succeeded", 1), result
    assert task.goal.holds(bench.world.truth())
    assert not task.unintended(bench.world.touches)


@pytest.mark.parametrize("name", ["ur5e", "fr3"])
def test_an_unseen_block_is_looked_for_in_the_shut_drawer(robot_named, skills, name):
    bench, goal = Bench(robot_named(name), DEMO, skills), relation("in", "cyan block", "green bowl")
    assert bench.look().find("cyan block") is None
    result = bench.run(goal, relation("closed", "drawer"))
    assert [attempt.step.skill for attempt in result.steps] == ["open", "put_in", "close"], result
    assert result.outcome == "succeeded"
    assert goal.holds(bench.world.truth())
    assert bench.robot_touched() == {("drawer", "fingers"), ("cyan block", "fingers")}


def test_a_tower_is_turned_over_and_things_come_out_of_a_bowl_again(ur5e, skills):
    bench = Bench(ur5e, DEMO, skills)
    for goal in (
        (relation("on", "yellow block", "pink block"), relation("in", "pink block", "green bowl")),
        (relation("at", "pink block", "loading area"),),
    ):
        result = bench.run(*goal)
        assert result.outcome == "succeeded", result
        assert all(wanted.holds(bench.world.truth().with_zones(DEMO.zones)) for wanted in goal)
    assert bench.robot_touched() == {("fingers", "pink block"), ("fingers", "yellow block")}


def test_an_offset_moves_the_spot(ur5e, skills):
    bench = Bench(ur5e, DEMO, skills)
    bench.do("put_in", "pink block", "blue tray", offset=(0.0, 0.05))
    assert bench.world.truth().thing("pink block").box.center[:2] == pytest.approx(
        (0.55, 0.2), abs=0.006
    )


@pytest.mark.parametrize("phase", ["lift", "carry"])
def test_a_grasp_that_slips_is_noticed_and_retried(ur5e, skills, phase):
    bench, goal = Bench(ur5e, DEMO, skills), relation("in", "pink block", "blue tray")
    bench.hooks[phase] = lambda: disturb(bench.rig, "friction", "pink block", [0.002])
    bench.hooks["go home"] = lambda: disturb(bench.rig, "friction", "pink block", [0.8])
    result = bench.run(goal)
    assert "slipped out of the gripper" in result.steps[0].reason
    assert (result.outcome, [attempt.ok for attempt in result.steps]) == (
        "succeeded",
        [False, True],
    )
    assert goal.holds(bench.world.truth())


@pytest.mark.parametrize("name", ["ur5e", "fr3"])
def test_the_hand_does_not_come_down_on_a_cup_that_has_just_slipped(robot_named, skills, name):
    bench = Bench(robot_named(name), DEMO, skills)

    def slip():
        disturb(bench.rig, "friction", "red cup", [0.002])
        for _ in range(20):
            bench.rig.cycle()
        disturb(bench.rig, "friction", "red cup", [0.8])

    bench.hooks["lower"] = slip
    result = bench.run(CUP)
    assert "slipped out of the gripper" in result.steps[0].reason
    assert bench.robot_touched() == {("fingers", "red cup")}
    assert (result.outcome == "succeeded") == CUP.holds(bench.world.truth()), result


def test_a_thing_too_slippery_to_hold_ends_in_failure(ur5e, skills):
    objects = [
        {"shape": "cup", "color": "red", "at": [0.45, -0.15], "friction": 0.02, "mass": 0.4},
        {"shape": "tray", "color": "blue", "at": [0.55, 0.15]},
    ]
    result = Bench(ur5e, parse_layout({"objects": objects}, "test"), skills).run(CUP)
    assert (result.outcome, len(result.steps)) == ("failed", 3), result


@pytest.mark.parametrize("name", ["ur5e", "fr3"])
def test_a_grasp_that_closes_on_air_is_a_miss_whatever_the_driver_reports(
    robot_named, skills, name
):
    bench = Bench(robot_named(name), DEMO, skills)

    def snatch():
        bench.world.data.joint(bench.world.model.body("thing:red cup").jntadr[0]).qpos[:2] = (
            0.7,
            -0.2,
        )

    bench.hooks["grasp"] = snatch
    result = bench.run(CUP)
    assert "closed on nothing" in result.steps[0].reason
    assert result.outcome == "succeeded"


def test_frankas_hand_grasps_again_when_the_width_was_misjudged(robot_named, skills):
    bench = Bench(robot_named("fr3"), DEMO, skills)
    see = bench.look

    def misjudge():
        block = (scene := see()).thing("pink block")
        box = replace(block.box, size=(0.0465, 0.0465, 0.04))
        return scene.with_thing(replace(block, box=box))

    bench.look = misjudge
    bench.do("pick", "pink block")
    assert bench.world.truth().thing("pink block").box.bottom > 0.2


@pytest.mark.parametrize("name", ["ur5e", "fr3"])
def test_a_held_thing_that_the_camera_misses_is_not_dropped(robot_named, skills, name):
    bench = Bench(robot_named(name), DEMO, skills)
    bench.do("pick", "pink block")
    scene = bench.look()
    things = tuple(thing for thing in scene.things if thing.name != "pink block")
    bench.look = lambda: replace(scene, things=things, held="")
    with pytest.raises(RefusedError, match="holds something that I cannot see"):
        bench.do("pick", "red cup")
    for _ in range(100):
        bench.wait()
    assert bench.world.truth().thing("pink block").box.bottom > 0.2


def test_a_gripper_that_aborts_on_a_stall_has_still_grasped(robot_named, skills, tmp_path):
    (path := tmp_path / "robot.yaml").write_text("base: ur5e\nsimulation: {gripper_stall: aborts}")
    assert Bench(robot_named(path), DEMO, skills).run(CUP).outcome == "succeeded"


def test_a_raised_base_in_a_turned_frame_needs_only_a_profile(robot_named, skills, tmp_path):
    (path := tmp_path / "robot.yaml").write_text("""
        base: ur5e
        frame: base
        arm: {home: [2.68, -2.0, 2.35, -1.92, -1.571, -0.46]}
        table: {height: -0.15}
        workspace: {min: [-0.45, -0.75, -0.2], max: [0.95, 0.75, 0.8]}
        fixtures: [{name: pedestal, min: [-0.1, -0.1, -0.15], max: [0.1, 0.1, 0.0]}]
    """)
    bench = Bench(robot_named(path), DEMO, skills)
    assert "robotiq" not in bench.world.urdf
    result = bench.run(CUP)
    assert result.outcome == "succeeded", result
    assert bench.world.truth().thing("red cup").box.bottom == pytest.approx(-0.146, abs=0.002)


def test_a_table_that_is_not_where_the_profile_says_stops_everything(ur5e, skills):
    bench = Bench(ur5e, DEMO, skills)
    frame = bench.camera.render(bench.world.data)
    frame.camera_pose[2, 3] += 0.04
    with pytest.raises(FaultError, match="table"):
        bench.perceiver.see(frame, ur5e.view(bench.posture()))


def test_an_intruder_in_the_path_stops_the_arm_short_of_it(ur5e, skills):
    bench = Bench(ur5e, DEMO, skills, frame_period_s=0.1)
    bench.hooks["carry"] = lambda: disturb(bench.rig, "visitor", "", [0.55, 0.15, 0.12])
    result = bench.run(CUP)
    assert result.outcome == "failed"
    assert "something new is in the arm's path" in result.reason
    assert bench.world.touches == {("fingers", "red cup")}
    for _ in range(200):
        bench.wait()
    assert bench.world.truth().thing("red cup").box.bottom > 0.02


def test_a_visitor_far_from_the_path_is_no_reason_to_stop(ur5e, skills):
    bench = Bench(ur5e, DEMO, skills, frame_period_s=0.2)
    bench.hooks["reach"] = lambda: disturb(bench.rig, "visitor", "", [0.85, -0.4, 0.1])
    assert bench.run(CUP).outcome == "succeeded"


def test_a_new_perceiver_notices_a_held_thing_and_it_is_placed(ur5e, skills):
    bench = Bench(ur5e, DEMO, skills)
    bench.do("pick", "red cup")
    bench.perceiver.forget()
    result = bench.run(CUP)
    assert [attempt.step.text for attempt in result.steps] == ["place the red cup in the blue tray"]
    assert CUP.holds(bench.world.truth())


@pytest.mark.parametrize("phase", ["approach", "lift", "carry", "lower", "withdraw"])
@pytest.mark.parametrize("name", ["ur5e", "fr3"])
def test_a_task_can_be_finished_from_wherever_a_stop_left_it(robot_named, skills, name, phase):
    bench = Bench(robot_named(name), DEMO, skills)

    def stop_soon():
        for _ in range(30):
            bench.rig.cycle()
        raise FaultError("stop")

    bench.hooks[phase] = lambda: bench.hooks.update({phase: stop_soon})
    assert bench.run(CUP).reason == "stop"
    result = bench.run(CUP)
    assert result.outcome == "succeeded", result
    assert bench.robot_touched() == {("fingers", "red cup")}


def test_a_start_too_close_to_the_table_needs_a_retreat_first(ur5e, skills):
    bench = Bench(ur5e, DEMO, skills)
    bench.world.start_at(paths.reach(ur5e, pointing_down((0.72, -0.25, 0.002), 0.0), ur5e.home))
    with pytest.raises(RefusedError, match="saycan do retreat"):
        bench.do("home")
    assert bench.world.travelled_rad < 0.001
    bench.do("retreat")
    bench.do("home")
    assert np.allclose(bench.world.joints, ur5e.home, atol=0.004)
    assert not bench.world.touches


def test_going_home_with_the_drawers_handle_in_hand_is_refused_until_it_is_released(ur5e, skills):
    bench = Bench(ur5e, DEMO, skills)

    def stop():
        raise FaultError("stop")

    bench.hooks["slide"] = stop
    assert bench.run(relation("open", "drawer")).reason == "stop"
    before = bench.world.travelled_rad
    for skill in ("home", "retreat"):
        with pytest.raises(RefusedError, match="saycan do release"):
            bench.do(skill)
    assert bench.world.travelled_rad - before < 0.001
    bench.do("release")
    result = bench.run(relation("open", "drawer"))
    assert result.outcome == "succeeded", result


def test_a_scene_that_overlaps_the_robot_is_bad_input(ur5e, skills):
    layout = parse_layout({"objects": [{"shape": "cup", "color": "red", "at": [0.03, 0]}]}, "test")
    with pytest.raises(BadInputError, match="red cup is where the robot"):
        Bench(ur5e, layout, skills)


def test_a_world_is_freed_as_soon_as_it_is_dropped(ur5e, skills):
    bench = BenchTop(ur5e, DEMO, skills)
    bench.arm.perform(skills["pick"].step("red cup"))
    world = weakref.ref(bench.world)
    gc.disable()
    del bench
    freed = world() is None
    gc.enable()
    assert freed
