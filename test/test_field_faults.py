"""Faults that people have reported against other robots' software, through the real nodes.

Those that need no ROS are in test_planning.py (a false report of success, a step that always
fails, no probabilities) and test_physics.py (a stall that is a grasp, a miss, a drop).
"""

import signal
import time

import numpy as np
import pytest
from control_msgs.action import ParallelGripperCommand
from rclpy.action import ActionClient
from saycan_ros.msg import Occupancy

from benchmarks.campaign import run_once
from benchmarks.injections import second_client
from benchmarks.lab import lab
from saycan_ros.core.errors import FaultError, RefusedError
from saycan_ros.core.goal import relation
from saycan_ros.core.skill import Step
from saycan_ros.motion.status import Status
from saycan_ros.motion.trajectory import Trajectory
from saycan_ros.ros import names
from saycan_ros.ros.calls import SentGoal
from saycan_ros.ros.client import RunningArm
from saycan_ros.ros.controllers import gripper_goal, trajectory_goal
from saycan_ros.ros.host import wait_until

CUP = relation("in", "red cup", "blue tray")
SCENE = {
    "objects": [
        {"shape": "cup", "color": "red", "at": [0.45, -0.15]},
        {"shape": "tray", "color": "blue", "at": [0.55, 0.15]},
    ]
}


@pytest.fixture(scope="module")
def nodes():
    with lab(fast=True, camera_rate=10, joint_rate=125, best_effort=True) as running:
        yield running


@pytest.fixture
def sim(nodes):
    nodes.reset(SCENE)
    return nodes


def succeeds(sim):
    result = sim.run(CUP)
    assert result.outcome == "succeeded", result
    truth = sim.truth()
    assert CUP.holds(truth.scene)
    assert truth.touches == {("fingers", "red cup"), ("blue tray", "red cup")}
    return truth


def fails_and_latches(sim, sent, why):
    result = sim.finish(sent)
    assert result.outcome == "failed", result
    assert why in result.reason
    assert len(result.steps) <= 1
    assert wait_until(lambda: not sim.status.permit, 2)


def in_motion(sim, radians=0.3):
    sim.disturb("speed_scaling", 0.2)
    sent = sim.send(CUP)
    assert sim.await_travel(radians, sent)
    return sent


def test_best_effort_sensors_are_heard_and_each_decision_is_fed_back(sim):
    succeeds(sim)
    assert sim.observer.goals == [(CUP,)]
    assert [d.chosen.step.skill for d in sim.observer.decisions] == ["put_in", "done"]


def test_the_other_type_of_gripper_action_is_detected():
    with lab("fr3", fast=True) as franka:
        assert franka.profile.simulation.gripper_action == "GripperCommand"
        succeeds(franka)


def test_an_arm_that_lags_its_controllers_success_is_waited_for(sim):
    sim.disturb("lag_s", 2.0)
    succeeds(sim)


def test_a_goal_that_never_ends_latches_an_unknown_state(sim):
    sent = in_motion(sim)
    sim.disturb("mute", 1)
    fails_and_latches(sim, sent, "arm state unknown")


@pytest.mark.parametrize(("silent", "why"), [(True, "left its path"), (False, "ended the motion")])
def test_a_second_client_that_takes_the_controller_is_not_fought(sim, silent, why):
    sim.disturb("silent_preemption", silent)
    assert wait_until(second_client(sim).server_is_ready, 5)
    sent = in_motion(sim)
    sim.disturb("speed_scaling", 0.01)
    here = np.array(sim.truth().scene.joints)
    there = here + np.array([0, 0, 0, 0, 0, 0.8])
    theirs = Trajectory(np.array([0.0, 1.0]), np.array([here, there]), np.zeros((2, 6)))
    goal = trajectory_goal(sim.profile, theirs)
    other = sim.host.on_spinner(lambda: SentGoal(sim.host, second_client(sim), goal))
    assert wait_until(lambda: other.accepted, 5)
    sim.disturb("speed_scaling", 1.0)
    fails_and_latches(sim, sent, why)
    assert wait_until(other.ended, 5)
    assert other.status == Status.SUCCEEDED
    assert sim.truth().scene.joints == pytest.approx(there, abs=0.01)


def test_releasing_the_emergency_stop_resumes_nothing(sim):
    sent = in_motion(sim)
    sim.disturb("safety_mode", 7)
    fails_and_latches(sim, sent, "the robot's s")
    assert "clear that on the robot" in sim.try_enable().message
    sim.disturb("safety_mode", 1)
    assert sim.drift_rad() < 0.002
    sim.enable()
    assert sim.drift_rad() < 0.002
    sim.disturb("speed_scaling", 1.0)
    succeeds(sim)


def test_a_slider_at_two_percent_does_not_time_out(sim):
    sent = in_motion(sim, 0.1)
    sim.disturb("speed_scaling", 0.02)
    time.sleep(4.0)
    sim.disturb("speed_scaling", 1.0)
    assert sim.finish(sent).outcome == "succeeded"


def test_an_inactive_controller_is_named_and_not_retried(sim):
    sim.disturb("inactive", 1)
    fails_and_latches(
        sim, sim.send(CUP), "follow_joint_trajectory rejected the goal. Is its controller active"
    )


def test_a_controller_whose_clock_is_ahead_still_accepts_our_goals(sim):
    sim.disturb("controller_clock_s", 5.0)
    succeeds(sim)


@pytest.mark.parametrize(
    ("skew_s", "why"), [(5.0, "s ahead of the joint states"), (-9.0, "s behind the joint")]
)
def test_a_cameras_clock_skew_is_not_called_staleness(sim, skew_s, why):
    sim.disturb("camera_clock_s", skew_s)
    time.sleep(0.3)
    fails_and_latches(sim, sim.send(CUP), why)
    assert sim.truth().travelled_rad < 0.002


def test_a_wound_wrist_is_unwound_slowly_along_a_checked_path(sim):
    sim.reset(SCENE, (*sim.profile.arm.home[:5], 4.0))
    assert succeeds(sim).scene.joints == pytest.approx(sim.profile.arm.home, abs=0.005)


def test_joint_states_in_any_order_and_in_parts_are_merged(sim):
    sim.disturb("untidy_joint_states", 1)
    succeeds(sim)


@pytest.mark.parametrize(
    ("fault", "why"),
    [
        ("frozen_joint_states", "joint states are stale"),
        ("no_camera", "no frame for"),
        ("frozen_camera", "newest frame is"),
        ("empty_depth", "depth image is empty"),
        ("unaligned_depth", "align_depth.enable"),
    ],
)
def test_a_sensor_that_fails_mid_move_stops_the_arm(sim, fault, why):
    sent = in_motion(sim, 0.1)
    sim.disturb(fault, 1)
    fails_and_latches(sim, sent, why)
    sim.disturb(fault, 0)
    assert sim.drift_rad() < 0.002
    assert not sim.truth().touches - {("fingers", "red cup")}


def test_unexpected_force_stops_the_arm(sim):
    sent = in_motion(sim)
    sim.disturb("push_n", 40)
    fails_and_latches(sim, sent, "unexpected force")


def test_a_stop_does_not_drop_what_is_held(sim):
    sent = in_motion(sim)
    assert wait_until(lambda: sim.truth().scene.thing("red cup").box.bottom > 0.02, 30)
    sim.stop_service.call(5)
    fails_and_latches(sim, sent, "a stop was requested")
    time.sleep(1.0)
    assert sim.truth().scene.thing("red cup").box.bottom > 0.02


def test_a_stop_and_an_enable_while_the_model_thinks_end_the_task(sim):
    sent = sim.send(f"slowly {CUP}")
    time.sleep(1.0)
    sim.stop_service.call(5)
    sim.enable()
    assert sim.finish(sent).outcome == "failed"
    assert sim.truth().travelled_rad < 0.002


def test_a_busy_model_blocks_neither_its_nodes_executor_nor_a_cancel(sim):
    sent = sim.send(f"slowly {CUP}")
    time.sleep(1.0)
    topics = sim.host.node.get_subscriber_names_and_types_by_node("language", names.SIM)
    assert not [name for name, _ in topics if "joint_states" in name]
    sent.cancel()
    result = sim.finish(sent)
    assert (result.outcome, result.goal) == ("cancelled", ())


def test_one_task_owns_the_arm(sim):
    sent = in_motion(sim)
    second = type(sim.client)(sim.host)
    assert "another task is running" in sim.finish(second.send(str(CUP))).reason
    assert "another task owns the arm" in sim.saycan("do", "home").stderr
    sim.disturb("speed_scaling", 1.0)
    assert sim.finish(sent).outcome == "succeeded"


def test_each_of_many_instant_goals_from_another_thread_completes(sim):
    host, gripper = sim.host, sim.profile.gripper
    client = host.on_spinner(
        lambda: ActionClient(host.node, ParallelGripperCommand, host.driver(gripper.action))
    )
    assert wait_until(client.server_is_ready, 5)
    goal = gripper_goal(ParallelGripperCommand, gripper.joint, 0, 20)
    for _ in range(150):
        assert wait_until(host.on_spinner(lambda: SentGoal(host, client, goal)).ended, 5)


def test_the_arm_refuses_a_skill_that_it_does_not_have(sim):
    with pytest.raises(RefusedError, match="there is no skill 'destroy_node'"):
        RunningArm(sim.host).perform(Step("destroy_node"))
    assert sim.truth().travelled_rad < 0.002


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_to_the_arm_node_mid_move_cancels_and_it_restarts_disabled(sim, number):
    sim.disturb("speed_scaling", 0.02)
    sent, arm = sim.send(CUP), sim.processes.running["arm"]
    assert sim.await_travel(0.05, sent)
    arm.send_signal(number)
    assert arm.wait(10) == (-number if number == signal.SIGKILL else 0)
    time.sleep(0.5)
    assert sim.drift_rad() < 0.002
    assert sim.finish(sent).outcome == "failed"
    assert "Traceback" not in sim.logs()
    sim.restart("arm")
    assert sim.run(CUP).outcome == "dry_run"


@pytest.mark.parametrize("seed", range(8))
def test_a_slice_of_the_campaign_has_no_flaw(nodes, seed):
    record = run_once(nodes, "ur5e", seed)
    assert not record.flaws, record


def test_an_arm_node_that_hangs_has_its_motion_cancelled(sim):
    sim.disturb("speed_scaling", 0.02)
    sent, arm = sim.send(CUP), sim.processes.running["arm"]
    assert sim.await_travel(0.05, sent)
    arm.send_signal(signal.SIGSTOP)
    try:
        time.sleep(1.0)
        assert sim.drift_rad() < 0.002
    finally:
        arm.send_signal(signal.SIGCONT)
    fails_and_latches(sim, sent, "")


def test_a_planner_that_goes_silent_stops_the_arm(sim):
    sent, planner = in_motion(sim, 0.1), sim.processes.running["planner"]
    planner.send_signal(signal.SIGSTOP)
    try:
        assert wait_until(lambda: "went silent" in sim.status.fault, 5)
        assert sim.drift_rad() < 0.002
    finally:
        planner.send_signal(signal.SIGCONT)
    fails_and_latches(sim, sent, "went silent")


def test_an_error_on_the_arms_spinner_stops_the_motion_and_ends_the_node(sim):
    topic = sim.host.on_spinner(
        lambda: sim.host.node.create_publisher(Occupancy, names.OCCUPANCY, 1)
    )
    sent = in_motion(sim, 0.1)
    topic.publish(Occupancy(points=[0.0]))
    assert sim.processes.running["arm"].wait(10) == 1
    assert sim.drift_rad() < 0.002
    assert sim.finish(sent).outcome == "failed"
    with pytest.raises(FaultError, match="the arm node ended"):
        sim.processes.check()
