"""The shipped value model, on rendered and on real frames, and its file."""

import json
from dataclasses import replace

import cv2
import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from safetensors.torch import load_file, save_file

from benchmarks.lab import ROOT
from benchmarks.scripted import ScriptedLanguage, Silent
from saycan_ros.core.decision import CanScore, Situation
from saycan_ros.core.errors import BadInputError
from saycan_ros.core.frame import Frame, Intrinsics
from saycan_ros.core.geometry import Box, vec3
from saycan_ros.core.goal import relation
from saycan_ros.core.scene import Scene, Thing
from saycan_ros.core.snapshot import Snapshot
from saycan_ros.evaluation.worlds import Physical
from saycan_ros.planning.decide import Decider
from saycan_ros.planning.expecting import scene_after
from saycan_ros.planning.loop import Task
from saycan_ros.sim.scene_file import parse_layout
from saycan_ros.value import load_value, scores
from saycan_ros.value.card import KEY, SHIPPED, read_card
from saycan_ros.value.learned import Chances
from saycan_ros.value.model import ValueModel
from saycan_ros.value.rules import RuleValue

RGBD = ROOT.parent / "shared/data/rgbd"
TABLE = {"objects": [
    {"shape": "block", "color": "red", "at": [0.45, -0.15], "material": "steel", "oil": 0.95},
    {"shape": "block", "color": "green", "at": [0.6, -0.1]},
    {"shape": "tray", "color": "blue", "at": [0.5, 0.15]},
]}  # fmt: skip
OILY, PLAIN = (f"in({color} block, blue tray)" for color in ("red", "green"))


@pytest.fixture
def world(ur5e, skills):
    return Physical(ur5e, parse_layout(TABLE, "the table"), skills, 0, 0.0)


def decider(robot, skills, setting="shipped", real=False):
    value = load_value(setting, RuleValue(robot, skills), real)
    return Decider(ScriptedLanguage(), value, skills, 0.3, 3)


def test_of_two_blocks_that_would_do_it_takes_the_one_that_will_hold(world, ur5e, skills):
    result = Task(world, world, decider(ur5e, skills), Silent(), 5).run(f"{OILY} | {PLAIN}")
    assert [(a.step.args[0], a.ok) for a in result.steps] == [("green block", True)]
    assert 0.9 < result.steps[0].can < 1


def test_what_it_refuses_does_slip_under_the_hard_checks_alone(world, ur5e, skills):
    refused = Task(world, world, decider(ur5e, skills), Silent(), 5).run(OILY)
    assert (refused.outcome, refused.steps) == ("refused", ())
    assert "the red block looks hard to hold" in refused.reason
    tried = Task(world, world, decider(ur5e, skills, "rules"), Silent(), 1).run(OILY)
    assert "slipped" in tried.steps[0].reason


def test_the_hard_checks_veto_with_their_own_reasons(world, ur5e, skills):
    scene = world.look()
    options = skills.options(scene)
    rules, learned = (decider(ur5e, skills, s).value.can(scene, options) for s in ("rules", "auto"))
    assert {score.probability for score in rules} == {0.0, 1.0}
    for rule, score in zip(rules, learned, strict=True):
        assert score.probability > 0 if rule.probability else score == rule
        assert not score.cautious


def test_on_a_real_arm_it_ranks_but_excludes_nothing_until_it_is_adapted(world, ur5e, skills):
    situation = Situation("", (relation("in", "red block", "blue tray"),), world.look())
    strict = replace(decider(ur5e, skills, real=True), can_threshold=0.99)
    decision = strict.decide(situation)
    can = {option.step.text: option.can for option in decision.options}
    assert decision.chosen.can.cautious
    assert can["pick up the red block"].probability < can["pick up the green block"].probability


def test_a_gripper_or_a_skill_that_it_never_met_makes_it_cautious(world, skills):
    scene, pick = world.look(), skills["pick"].step("green block")
    chances = Chances(ValueModel.load(SHIPPED))
    assert [s.cautious for s in chances.of(scene, [pick, replace(pick, skill="flick")])] == [0, 1]
    assert chances.of(replace(scene, hand=replace(scene.hand, name="claw")), [pick])[0].cautious


def test_a_score_is_the_same_alone_and_in_a_batch_and_survives_thinking_ahead(world, skills):
    scene, chances = world.look(), Chances(ValueModel.load(SHIPPED))
    options = [step for step in skills.options(scene) if step.args]
    together = [score.probability for score in chances.of(scene, options)]
    alone = [chances.of(scene, [step])[0].probability for step in options]
    assert alone == pytest.approx(together, abs=1e-5)
    ahead = scene_after(skills["put_in"].step("green block", "blue tray"), scene, skills)
    (oily,) = chances.of(ahead, [skills["put_on"].step("red block", "green block")])
    assert oily.probability < 0.3


@pytest.mark.parametrize("number", ["000000", "000002", "000004", "000006"])
def test_a_real_frame_is_flagged_by_its_looks_alone(number, ur5e, skills):
    if not RGBD.exists():
        pytest.skip("the real frames are not at ../shared/data/rgbd")
    color = cv2.imread(str(RGBD / f"{number}-color.png"))[..., ::-1].copy()
    depth_m = cv2.imread(str(RGBD / f"{number}-depth.png"), -1).astype(np.float32) / 1000
    lens = Intrinsics(612.9, 613.2, 322.5, 248.2)
    snapshot = Snapshot.of(Frame(color, depth_m, lens, np.eye(4)))
    spots = [p for p in snapshot.points()[30:100:20, 30:140:20].reshape(-1, 3) if p[2] > 0]
    things = [Thing(str(n), "block", box=Box(vec3(p), (0.04,) * 3)) for n, p in enumerate(spots)]
    scene = Scene(tuple(things), hand=ur5e.profile.hand(), snapshot=snapshot)
    found = Chances(ValueModel.load(SHIPPED)).of(
        scene, [skills["pick"].step(t.name) for t in things]
    )
    assert len({score.probability for score in found}) > 5
    assert all(score.cautious and score.passes(1.0) for score in found)
    assert all(0.3 < score.probability < 0.95 for score in found)


def test_the_progress_head_counts_only_with_a_weight(ur5e, skills):
    class Keen:
        def can(self, scene, options, paths=False, instruction=""):
            return [CanScore(0.9, progress=float("green" in step.text)) for step in options]

    goal = tuple(relation("in", f"{color} block", "blue tray") for color in ("red", "green"))
    situation = Situation("", goal, parse_layout(TABLE, "the table").scene())
    chosen = [
        Decider(ScriptedLanguage(), Keen(), skills, 0.3, 3, weight).decide(situation).chosen
        for weight in (0.0, 0.1)
    ]
    assert [option.step.args[0] for option in chosen] == ["red block", "green block"]


def spoiled(kind, path):
    tensors, card = load_file(SHIPPED), read_card(SHIPPED).model_dump()
    if kind == "cut off":
        path.write_bytes(SHIPPED.read_bytes()[:-100])
    elif kind == "pickle":
        torch.save(tensors, path)
    elif kind == "foreign":
        save_file(tensors, path)
    else:
        changes = {
            "other tensors": {"network.temperature": torch.ones(2)},
            "nan": {"network.temperature": torch.tensor(torch.nan)},
        }
        card["format"] += kind == "later"
        save_file(tensors | changes.get(kind, {}), path, {KEY: json.dumps(card)})


@pytest.mark.parametrize("kind", ["cut off", "pickle", "foreign", "later", "other tensors", "nan"])
def test_a_wrong_model_file_is_refused_by_name(kind, tmp_path):
    spoiled(kind, tmp_path / "mine.safetensors")
    with pytest.raises(BadInputError, match=r"mine\.safetensors"):
        ValueModel.load(tmp_path / "mine.safetensors")


@given(st.lists(st.tuples(st.sampled_from([0.0, 0.2, 0.5, 0.9, 1.0]), st.booleans()), min_size=1))
def test_auroc_is_the_share_of_pairs_in_the_right_order(trials):
    pairs = [(a > b) + (a == b) / 2 for a, ok in trials if ok for b, other in trials if not other]
    expected = pytest.approx(np.mean(pairs)) if pairs else None
    assert scores.auroc(*zip(*trials, strict=True)) == expected


def test_calibration_error_weighs_each_bin_by_its_trials():
    found = scores.summary([0.9, 0.9, 0.9, 0.2], [True, True, False, False])
    assert found["calibration_error"] == pytest.approx((3 * (0.9 - 2 / 3) + 0.2) / 4)
    assert found["of_constant"] == pytest.approx((0.01 + 0.01 + 0.81 + 0.04) / 4 / 0.25)
