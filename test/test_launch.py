"""The launch files, under the upstream `ros2` command."""

import importlib.util
import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from saycan_ros.ros import console, names
from saycan_ros.ros.client import await_nodes
from saycan_ros.ros.processes import private_graph

pytestmark = pytest.mark.skipif(
    not (shutil.which("ros2") and importlib.util.find_spec("launch_ros")),
    reason="needs the ros2 command and launch_ros, which have no wheels",
)


@pytest.fixture
def ros2(tmp_path):
    started = []
    with private_graph() as (domain, _):

        def start(*arguments):
            started.append(subprocess.Popen(
                ["ros2", *arguments], cwd=tmp_path, env=os.environ | {"ROS_DOMAIN_ID": str(domain)},
                stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, start_new_session=True,
            ))  # fmt: skip
            return started[-1]

        start.domain = domain
        yield start
        for process in started:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)


def interrupt(launch):
    os.killpg(launch.pid, signal.SIGINT)
    output = launch.communicate(timeout=60)[0]
    assert "Traceback" not in output
    return output.count("process has finished cleanly")


def test_a_task_runs_under_ros2_launch_and_ros2_action(ros2):
    launch = ros2("launch", "saycan_ros", "sim.launch.py", "fast:=true", "robot:=fr3")
    assert any("process started" in line for line in launch.stdout)
    goal = "{instruction: 'put the red cup in the blue tray'}"
    task = ros2("action", "send_goal", "/saycan/run_task", "saycan_ros/action/RunTask", goal)
    output = task.communicate(timeout=400)[0]
    assert "outcome: succeeded" in output, output
    assert interrupt(launch) == 8


def test_the_robot_and_workstation_files_start_their_nodes(ros2):
    model = "model:=HuggingFaceTB/SmolLM2-135M-Instruct"
    robot = ros2("launch", "saycan_ros", "robot.launch.py", "robot:=so101")
    workstation = ros2("launch", "saycan_ros", "workstation.launch.py", "robot:=so101", model)
    with console.connected(domain=ros2.domain) as host:
        await_nodes(
            host, ["arm", "perception", "language", "value", "planner"], lambda: None, print
        )
    assert (interrupt(robot), interrupt(workstation)) == (2, 5)


def test_a_bag_plays_under_ros2_launch(ros2):
    bag = Path(__file__).with_name("stored") / "bag-1.mcap"
    launch = ros2("launch", "saycan_ros", "replay.launch.py", f"bag:={bag}", "rviz:=false")
    with console.connected(namespace=names.REPLAY, domain=ros2.domain) as host:
        await_nodes(host, ["player"], lambda: None, print)
    assert interrupt(launch) == 1


def test_a_bad_launch_argument_is_named_before_any_node_starts(ros2):
    launch = ros2("launch", "saycan_ros", "sim.launch.py", "robot:=ur99")
    output = launch.communicate(timeout=60)[0]
    assert "unknown robot 'ur99'" in output
    assert "process started" not in output
