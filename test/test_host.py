"""How our processes meet the rest of ROS: signals, TF, and RViz's search for meshes."""

import math
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from tf2_msgs.msg import TFMessage

from saycan_ros.core.geometry import pose_at
from saycan_ros.ros.transforms import Transforms, transform_msg
from saycan_ros.settings.profile import load_profile

INTERRUPTED_TWICE = """
import signal, sys
from saycan_ros.ros.host import run_node

def build(host):
    # A second signal at each call that the first one's handler makes.
    sys.setprofile(lambda *_: signal.raise_signal(signal.SIGTERM))
    signal.raise_signal(signal.SIGINT)
    sys.setprofile(None)

run_node("interrupted", build, namespace="/saycan_sim/interrupted")
"""


def test_a_signal_that_interrupts_the_handler_of_another_still_ends_the_node():
    command = [sys.executable, "-c", INTERRUPTED_TWICE]
    assert subprocess.run(command, timeout=30, check=False).returncode == 0


def test_the_transforms_that_tf2_ignores_are_no_second_parent():
    heard = []
    host = SimpleNamespace(driver=str, node=SimpleNamespace(create_subscription=lambda *_: None))
    demand = SimpleNamespace(add=lambda _kind, _topic, callback, **_: heard.append(callback))
    transforms = Transforms(host, demand)
    parents = ("base", "camera", "", "lost", "unturned")
    links = [transform_msg(parent, "camera", pose_at((1.0, 0.0, 0.0))) for parent in parents]
    links[3].transform.translation.y, links[4].transform.rotation.w = math.nan, 0.0
    heard[0](TFMessage(transforms=links))
    chain = transforms.chain("camera")
    assert list(chain) == ["camera", "base"]
    assert chain["base"][:3, 3] == pytest.approx(np.array([1.0, 0.0, 0.0]))


def test_rviz_is_started_where_the_ament_index_has_a_simulated_robots_package(tmp_path):
    package, _, file = load_profile("fr3").simulation.urdf.removeprefix("package://").partition("/")
    (stand_in := tmp_path / "rviz2").write_text(
        f"#!{sys.executable}\nimport ament_index_python as index\n"
        f"print(index.get_package_share_directory({package!r}), end='')"
    )
    stand_in.chmod(0o700)
    environment = os.environ | {"PATH": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    command = [sys.executable, "-m", "saycan_ros.ros.nodes.rviz"]
    assert Path(subprocess.check_output(command, env=environment, text=True), file).is_file()
