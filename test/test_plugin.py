"""The worked example in examples/push_skill, installed with pip as a user would."""

import math
import os
import shutil
import subprocess
import sys

import pytest

from benchmarks.lab import ROOT, lab
from saycan_ros.core.errors import BadInputError, RefusedError
from saycan_ros.core.moves import Stroke
from saycan_ros.motion.plan import State
from saycan_ros.motion.planner import MotionPlanner
from saycan_ros.ros.client import await_nodes
from saycan_ros.sim.scene_file import load_layout
from saycan_ros.skills import load_skills

SCENE = ROOT / "examples/push_skill/scene.yaml"


def test_an_installed_skill_becomes_an_option_and_its_policy_moves_the_bowl(tmp_path):
    source = shutil.copytree(ROOT / "examples/push_skill", tmp_path / "source")
    pip = [sys.executable, "-m", "pip", "install", "--no-build-isolation", "--no-index"]
    subprocess.run([*pip, "--target", tmp_path / "site", source], check=True)
    paths = [tmp_path / "site", ROOT, *filter(None, [os.environ.get("PYTHONPATH")])]
    installed = {"PYTHONPATH": os.pathsep.join(map(str, paths))}
    with lab(environment=installed, fast=True, scene=str(SCENE)) as sim:
        command = [sys.executable, "-m", "push_policy"]
        with subprocess.Popen(command, env=sim.environment | installed) as policy:
            try:
                await_nodes(sim.host, ["/saycan/push_policy"], sim.processes.check, print)
                result = sim.run("at(green bowl, middle)")
            finally:
                policy.terminate()
        assert result.outcome == "succeeded", result
        assert [attempt.step.text for attempt in result.steps] == [
            "push the green bowl to the middle"
        ]
        truth = sim.truth()
        assert math.dist(truth.scene.thing("green bowl").box.center[:2], (0.5, 0.0)) < 0.04
        assert truth.touches == {("fingers", "green bowl")}


@pytest.mark.parametrize(
    ("end", "why"),
    [((0.52, -0.18, 0.025), "would hit the red block"), ((0.39, -0.18, -0.02), "table")],
)
def test_a_policys_stroke_passes_the_same_checks_as_any_move(ur5e, end, why):
    state = State(load_layout(SCENE).scene(), ur5e.home, 0.085)
    with pytest.raises(RefusedError, match=why):
        MotionPlanner(ur5e).plan(state, [Stroke("green bowl", ((0.39, -0.18, 0.025), end), 0.0)])


@pytest.mark.parametrize(
    ("value", "why"),
    [
        ("math:pi", "is not a Skill"),
        ("nowhere:SKILL", "did not load"),
        ("twin:SKILL", "reuses the name"),
    ],
)
def test_a_broken_plug_in_is_named(tmp_path, monkeypatch, value, why):
    (info := tmp_path / "broken-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: broken\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[saycan_ros.skills]\nbroken = {value}\n")
    (tmp_path / "twin.py").write_text("from saycan_ros.skills import BUILTIN\nSKILL = BUILTIN[0]")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(BadInputError, match=f"{value} {why}"):
        load_skills()
