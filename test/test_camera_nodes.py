"""The camera through real nodes: compressed topics, faults, calibration and the wrist."""

import subprocess
import time

import numpy as np
import pytest
import yaml

from benchmarks.cameras import apart, showing_postures
from benchmarks.lab import SAYCAN, lab
from saycan_ros.calibration.captures import Captures
from saycan_ros.core.goal import relation
from saycan_ros.ros.host import wait_until
from saycan_ros.settings.calibration import load_calibration
from saycan_ros.sim.scene_file import parse_layout
from saycan_ros.sim.world import World

EMPTY = {"objects": []}
SCENE = {
    "objects": [
        {"shape": "block", "color": "red", "at": [0.42, -0.44]},
        {"shape": "tray", "color": "blue", "at": [0.5, 0.1]},
    ]
}
GOAL = relation("in", "red block", "blue tray")
TOPICS = {"color": "/eye/color/compressed", "depth": "/eye/depth/compressedDepth"}


class TestAFixedCamera:
    @pytest.fixture(scope="class")
    @staticmethod
    def real(tmp_path_factory):
        path = tmp_path_factory.mktemp("profile") / "my.yaml"
        path.write_text(yaml.safe_dump({"base": "ur5e", "camera": TOPICS}))
        with lab(path, real=True) as running:
            running.path = path
            yield running

    @pytest.mark.parametrize(
        ("fault", "value", "outcome", "why"),
        [
            ("camera_slid_m", 0.02, "refused", "the camera has moved"),
            ("mislabelled_depth", 1, "failed", "not aligned to colour"),
            ("empty_depth", 1, "failed", "depth image is empty"),
            ("depth_units_per_m", 10_000, "failed", "wrong unit"),
            ("stale_camera_info", 1, "failed", "the camera info is for 320x240"),
        ],
    )
    def test_a_fault_is_named_and_nothing_moves(self, real, fault, value, outcome, why):
        real.reset(SCENE)
        real.disturb(fault, value)
        time.sleep(0.5)
        result = real.run(GOAL)
        assert (result.outcome, why in result.reason) == (outcome, True), result
        assert real.truth().travelled_rad < 0.002

    def test_calibration_survives_a_kill_and_a_profile_can_name_it(self, real, ur5e, tmp_path):
        world, folder = World(ur5e.profile, parse_layout(EMPTY, "test")), tmp_path
        postures = showing_postures(ur5e, world, np.random.default_rng(1))
        out, saved = folder / "camera.yaml", folder / "camera.captures.yaml"

        def count():
            return len(Captures.load(saved).captures) if saved.exists() else 6 * out.exists()

        def pose_until(wanted):
            arguments = [SAYCAN, "calibrate", "--robot", real.path, "--out", out, "--poses", "6"]
            process = subprocess.Popen(arguments, env=real.environment)
            try:
                while (before := count()) < wanted and process.poll() is None:
                    real.reset(EMPTY, next(postures), enable=False)
                    real.disturb("board", 1)
                    wait_until(lambda: time.sleep(0.2) or count() > before, 10)
                    assert real.truth().travelled_rad < 0.002
                return process.wait(30) if wanted == 6 else None
            finally:
                process.kill()
                process.wait()

        pose_until(3)
        assert (count(), out.exists()) == (3, False)
        assert pose_until(6) == 0
        assert not saved.exists()
        off_mm, off_deg = apart(load_calibration(out).transform.matrix, world.camera_pose)
        assert off_mm < 3
        assert off_deg < 0.5
        real.reset(SCENE, enable=False)
        (named := folder / "named.yaml").write_text(
            yaml.safe_dump({"base": str(real.path), "camera": {"calibration": "camera.yaml"}})
        )
        report = real.saycan("doctor", "robot", "--robot", named)
        assert "it sees the table and the arm where they are" in report.stdout, report.stdout


def test_a_wrist_camera_looks_round_at_the_start_of_each_task():
    with lab("ur5e-wrist", fast=True, camera_width=400, camera_height=300) as sim:
        sim.reset(SCENE)
        result = sim.run(GOAL)
        assert result.outcome == "succeeded", result
        assert [attempt.step.skill for attempt in result.steps] == ["home", "put_in"]
        truth = sim.truth()
        assert GOAL.holds(truth.scene)
        assert truth.touches == {("fingers", "red block"), ("blue tray", "red block")}
        time.sleep(1.5)
        assert [attempt.step.skill for attempt in sim.run(GOAL).steps] == ["home"]
