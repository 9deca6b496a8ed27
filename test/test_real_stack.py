"""The robot and workstation stacks as a lab runs them, on a mock with the real drivers' names."""

import json
import signal
import subprocess
import time
from dataclasses import replace

import numpy as np
import pytest
from control_msgs.action import FollowJointTrajectory
from rclpy.action import ActionServer
from rclpy.qos import QoSProfile
from sensor_msgs.msg import JointState
from tf2_msgs.msg import TFMessage

from benchmarks.lab import IMPORTABLE, SAYCAN, lab, scripted
from saycan_ros.core.goal import relation
from saycan_ros.ros import names
from saycan_ros.ros.client import await_nodes
from saycan_ros.ros.convert import seconds
from saycan_ros.ros.host import LATCHED, wait_until
from saycan_ros.ros.processes import Processes
from saycan_ros.ros.sim_sensors import COLOR_FRAME
from saycan_ros.ros.stack import commands
from saycan_ros.ros.transforms import transform_msg
from saycan_ros.value.trials import TrialStore

CUP = relation("in", "red cup", "blue tray")
CHECKED = {"ROS_PYTHON_CHECK_FIELDS": "1"}


@pytest.fixture(scope="module")
def nodes(tmp_path_factory):
    path = tmp_path_factory.mktemp("lab") / "my robot.yaml"
    # Other tests share the cores, and may hold up the mock driver for longer than a robot would be.
    limits = "grip_force: 20, goal_tolerance: 0.004, force: 25, joint_timeout: 1, camera_timeout: 3"
    path.write_text(f"base: ur5e\nlimits: {{{limits}}}\n")
    with lab(
        path,
        real=True,
        environment=CHECKED,
        robot_pc={"heartbeat_timeout": 1.0},
        fast=True,
        value="auto",
    ) as running:
        running.robot = path
        running.started_disabled = not running.status.permit
        yield running


@pytest.fixture
def real(nodes):
    nodes.reset()
    return nodes


def beside(real, nodes):
    environment = IMPORTABLE | {"ROS_DOMAIN_ID": real.environment["ROS_DOMAIN_ID"]}
    (logs := real.folder / "beside").mkdir(exist_ok=True)
    return Processes(nodes, environment, logs)


def doctor(real, robot=None):
    answer = real.saycan("doctor", "robot", "--robot", robot or real.robot, "--json")
    failed = {
        c["name"]: c["detail"]
        for c in json.loads(answer.stdout)["checks"]
        if c["status"] == "failed"
    }
    assert answer.returncode == bool(failed)
    return failed


def test_until_it_is_enabled_a_task_is_a_dry_run(nodes):
    assert nodes.started_disabled
    answer = nodes.saycan("run", CUP, "--json")
    result = json.loads(answer.stdout)
    assert (answer.returncode, result["outcome"]) == (1, "dry_run")
    assert [step["text"] for step in result["steps"]] == ["put the red cup in the blue tray"]
    assert "nothing moved" in result["reason"]
    assert "the arm is disabled" in nodes.saycan("do", "pick", "red cup").stderr
    assert nodes.truth().travelled_rad < 0.002


def test_doctor_passes_a_healthy_robot_without_moving_it(real):
    assert doctor(real) == {}
    assert real.truth().travelled_rad < 0.002


def test_doctor_names_the_fix_for_each_mistake(real, tmp_path):
    (path := tmp_path / "wrong.yaml").write_text("""
        base: ur5e
        arm: {action: /joint_trajectory_controller/follow_joint_trajectory, wrench: /ft}
        gripper:
          action: /scaled_joint_trajectory_controller/follow_joint_trajectory
          joint: finger
        camera: {depth: /camera/aligned_depth/image_raw}
        keep_out: [{name: lamp, min: [0.2, -0.1, 0.2], max: [0.4, 0.1, 0.4]}]
    """)
    failed = doctor(real, path)
    assert "may mean /scaled_joint_trajectory_controller/" in failed["arm controller"]
    assert "FollowJointTrajectory, not control_msgs/action/GripperCommand or" in failed["gripper"]
    assert "it has robotiq_85_left_knuckle_joint" in failed["joint names"]
    assert "/camera/camera/aligned_depth_to_color/image_raw" in failed["camera rate"]
    assert "start its broadcaster" in failed["force"]
    assert "lamp" in failed["home"]


@pytest.mark.parametrize(
    ("fault", "value", "check", "fix"),
    [
        ("unaligned_depth", 1, "images", "align_depth.enable"),
        ("camera_clock_s", 3, "clocks", "chrony"),
    ],
)
def test_doctor_names_a_cameras_fault(real, fault, value, check, fix):
    real.disturb(fault, value)
    assert fix in doctor(real)[check]


def test_the_first_motions_are_slow_and_a_restarted_node_notices_the_held_cup(real, ur5e):
    samples = []
    reader = real.host.on_spinner(lambda: real.host.node.create_subscription(
        JointState, "/joint_states", samples.append, QoSProfile(depth=100)))  # fmt: skip
    assert real.saycan("do", "pick", "Red  Cup").returncode == 0
    real.host.on_spinner(lambda: real.host.node.destroy_subscription(reader))
    joints = [
        [dict(zip(s.name, s.position, strict=True))[n] for n in real.profile.arm.joints]
        for s in samples
    ]
    tool = np.array([ur5e.tool_pose(q)[:3, 3] for q in joints])
    times = np.array([seconds(sample.header.stamp) for sample in samples])
    speeds = np.linalg.norm(tool[5:] - tool[:-5], axis=1) / (times[5:] - times[:-5])
    assert 0.08 < speeds.max() <= 0.1
    assert speeds[np.maximum(tool[5:, 2], tool[:-5, 2]) < 0.09].max() <= 0.0205

    for node in ("arm", "perception"):
        real.processes.running[node].terminate()
        real.processes.running[node].wait(10)
        real.processes.start(node)
    await_nodes(real.host, ["arm", "perception"], real.processes.check, lambda _: None)
    assert "the arm is disabled" in real.saycan("do", "release").stderr
    assert real.saycan("enable").returncode == 0
    assert "the gripper is not empty" in real.saycan("do", "pick", "pink block").stderr
    assert real.saycan("do", "place_in", "red cup", "blue tray").returncode == 0
    assert CUP.holds(real.truth().scene)


def test_a_question_is_answered_in_the_terminal_and_without_an_answer_nothing_moves(real):
    either = f"holding(pink block) or {CUP}"
    assert real.run(either).outcome == "needs_help"
    silent = real.saycan("run", either, "--json", input="")
    assert (silent.returncode, json.loads(silent.stdout)["outcome"]) == (1, "needs_help")
    assert real.truth().travelled_rad < 0.002
    answered = real.saycan("run", either, input="7\n2\n")
    assert "2  the red cup is in the blue tray" in answered.stdout
    assert answered.returncode == 0
    assert CUP.holds(real.truth().scene)


def test_saycan_stop_latches_until_saycan_enable(real):
    real.disturb("speed_scaling", 0.1)
    sent = real.send(CUP)
    assert real.await_travel(0.05, sent)
    assert real.saycan("stop").returncode == 0
    assert real.finish(sent).reason == "a stop was requested"
    assert "was stopped (a stop was requested)" in real.run(relation("parked")).reason
    assert real.drift_rad() < 0.002
    assert real.saycan("enable").returncode == 0
    assert real.drift_rad() < 0.002


@pytest.mark.parametrize("arguments", [("run", str(CUP)), ("do", "pick", "red cup")])
def test_ctrl_c_stops_the_motion(real, arguments):
    real.disturb("speed_scaling", 0.1)
    with subprocess.Popen(
        [SAYCAN, *arguments], env=real.environment, stderr=subprocess.PIPE
    ) as command:
        assert wait_until(lambda: real.truth().travelled_rad > 0.05, 60)
        command.send_signal(signal.SIGINT)
        assert command.wait(20) == 130
        assert b"Traceback" not in command.stderr.read()
    assert real.drift_rad() < 0.002


@pytest.mark.parametrize("answer", ["no\n", "\n", ""])
def test_step_mode_moves_nothing_without_a_yes(real, answer):
    result = real.saycan("run", CUP, "--step", input=answer)
    assert "put the red cup in the blue tray? [y/N]" in result.stderr
    assert "cancelled: the step was not confirmed" in result.stdout
    assert real.truth().travelled_rad < 0.002


def test_step_mode_goes_on_after_a_yes(real):
    assert real.saycan("run", "holding(red cup)", "--step", input="Y\n").returncode == 0


def test_a_simulators_flag_without_sim_moves_nothing(real):
    assert real.saycan("run", CUP, "--scene", "scene.yaml").returncode == 2
    assert real.truth().travelled_rad < 0.002


def newest_trial(real):
    (trial,) = TrialStore(real.folder / "saycan_ros/trials.db").read(last=1).values()
    return trial


def test_a_real_task_says_that_can_is_cautious_and_leaves_its_trial(real):
    answer = real.saycan("run", CUP, "--json")
    assert (answer.returncode, json.loads(answer.stdout)["cautious"]) == (0, True)
    assert "rules none out" in answer.stderr
    trial = newest_trial(real)
    assert (trial.step.args, trial.ok, trial.real, trial.usable) == (CUP.args, True, True, True)


def test_collecting_moves_the_arm_only_on_a_yes_and_takes_the_operators_label(real):
    collect = ("value", "collect", "--real", "--trials", 1, "--seed", 1)
    assert "added 0 trials" in real.saycan(*collect, input="n\n").stdout
    assert real.truth().travelled_rad < 0.01
    assert "added 1 trials" in real.saycan(*collect, input="y\nn\n").stdout
    assert real.truth().travelled_rad > 1
    assert (newest_trial(real).ok, newest_trial(real).reason) == (False, "")


def test_the_running_camera_learns_a_name_and_then_uses_it(real):
    things = [("mug", "blue", [0.5, -0.15]), ("can", "red", [0.5, 0.15])]
    real.reset({"objects": [{"shape": s, "color": c, "at": at, "yaw": 90} for s, c, at in things]})
    unchosen = real.saycan("teach", "my mug")
    assert (unchosen.returncode, "choose with --thing" in unchosen.stderr) == (2, True)
    taught = real.saycan("teach", "my mug", "--thing", "blue object")
    assert "taught my mug: 1 of 3 views" in taught.stdout, taught.stderr
    assert "my mug" in real.saycan("do", "point", "spoon").stderr.partition("I see:")[2]
    assert real.saycan("teach", "my mug", "--forget").returncode == 0


def test_a_second_controller_is_refused(real):
    def never(handle):
        raise AssertionError("a goal was sent")

    host = real.host
    server = host.on_spinner(
        lambda: ActionServer(host.node, FollowJointTrajectory, real.profile.arm.action, never)
    )
    try:
        time.sleep(0.5)
        assert "2 controllers serve" in real.run(CUP).reason
        assert "2 controllers serve" in real.try_enable().message
    finally:
        host.on_spinner(server.destroy)
    assert real.truth().travelled_rad < 0.002


def test_a_second_arm_node_is_refused(real):
    with beside(real, [node for node in commands("robot", {}) if node.name == "arm"]):
        assert wait_until(lambda: real.host.node.count_publishers("/saycan/arm_status") == 2, 30)
        assert "2 arm nodes" in real.saycan("enable").stderr
        assert real.run(CUP).outcome != "succeeded"
    assert real.truth().travelled_rad < 0.002


def test_a_simulator_on_the_same_graph_never_moves_the_enabled_real_arm(real):
    with beside(real, scripted(commands("sim", {"fast": True}))) as sim:
        await_nodes(
            real.host, [f"{names.SIM}/{name}" for name in sim.running], sim.check, lambda _: None
        )
        assert "2 planners" in real.saycan("run", CUP).stdout
        # Only the robot PC's nodes are left, and they are enabled: the task is the simulator's.
        real.processes.running["planner"].terminate()
        real.processes.running["planner"].wait(10)
        assert real.status.permit
        assert real.saycan("run", CUP).returncode == 0
        sim.running["arm"].terminate()
        sim.running["arm"].wait(10)
        assert real.saycan("run", "holding(pink block)").returncode == 1
    assert real.truth().travelled_rad < 0.002
    real.processes.start("planner")
    await_nodes(real.host, ["planner"], real.processes.check, lambda _: None)


def test_the_simulator_refuses_any_namespace_but_its_own(real):
    sim = next(node for node in commands("sim", {}) if node.name == "sim")
    with beside(real, [replace(sim, namespace="/")]) as started:
        assert started.running["sim"].wait(30) == 2


def test_an_optical_frame_with_two_parents_is_named(real):
    topic = real.host.on_spinner(
        lambda: real.host.node.create_publisher(TFMessage, "/tf_static", LATCHED)
    )
    topic.publish(TFMessage(transforms=[transform_msg("base_link", COLOR_FRAME, np.eye(4))]))
    time.sleep(0.5)
    assert "two parents, camera_link and base_link" in real.run(CUP).reason
    assert real.truth().travelled_rad < 0.002


@pytest.mark.parametrize("section", ["tool", "workspace"])
def test_enable_refuses_a_profile_without(real, tmp_path, section):
    (path := tmp_path / "robot.yaml").write_text(f"base: ur5e\n{section}: null")
    real.processes.running["arm"].terminate()
    real.processes.running["arm"].wait(10)
    with beside(real, commands("robot", {"robot": path})[:1]) as started:
        await_nodes(real.host, ["arm"], started.check, lambda _: None)
        assert f"has no `{section}`" in real.saycan("enable").stderr
    real.processes.start("arm")
