"""Hand-eye calibration from rendered boards, and the files that say where a camera is."""

import json
import re
from functools import cache
from xml.etree import ElementTree as ET

import numpy as np
import pytest
import yaml

from benchmarks.cameras import apart, captured, turned
from saycan_ros.calibration.board import Board
from saycan_ros.calibration.captures import Captures
from saycan_ros.calibration.handeye import solve
from saycan_ros.camera.mount import mounted_pose
from saycan_ros.cli.main import main
from saycan_ros.core.errors import BadInputError, FaultError, RefusedError
from saycan_ros.core.geometry import pose_at
from saycan_ros.motion.robot import simulated_robot
from saycan_ros.settings.calibration import Transform, load_calibration
from saycan_ros.settings.files import write_yaml
from saycan_ros.settings.profile import load_profile

POSE = pose_at((1.0, 0.2, 0.8)) @ turned((100, 20, -30))


@pytest.fixture(scope="module")
def shown(robot_named):
    return cache(lambda name: captured(robot_named(name), seed=1, count=10))


def with_hands(captures, change):
    changed = (
        capture.model_copy(update={"hand": Transform.of(change(index, capture.hand.matrix))})
        for index, capture in enumerate(captures.captures)
    )
    return captures.model_copy(update={"captures": tuple(changed)})


@pytest.mark.parametrize("name", ["ur5e", "ur5e-wrist"])
def test_the_cameras_pose_is_recovered_from_saved_captures(shown, name, tmp_path, capsys):
    captures, truth = shown(name)
    write_yaml(saved := tmp_path / "captures.yaml", captures)
    out = tmp_path / "camera.yaml"
    assert main(["calibrate", "--solve", str(saved), "--out", str(out), "--json"]) == 0
    off_mm, off_deg = apart(load_calibration(out).transform.matrix, truth)
    assert off_mm < 3
    assert off_deg < 0.5
    assert 0 < json.loads(capsys.readouterr().out)["error_mm"] < 1


def test_one_bad_capture_is_left_out(shown):
    captures, truth = shown("ur5e")
    found = solve(with_hands(captures, lambda i, hand: hand @ pose_at((0.02 * (i == 3), 0, 0))))
    assert found.left_out == (4,)
    assert apart(found.calibration.transform.matrix, truth)[0] < 1


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda c: c.model_copy(update={"captures": c.captures[:4]}), "4 poses are too few"),
        (lambda c: with_hands(c, lambda _, hand: pose_at(hand[:3, 3])), "hardly turns"),
        (lambda c: with_hands(c, lambda i, hand: pose_at(hand[:3, 3], 0.2 * i)), "one axis only"),
        (lambda c: with_hands(c, lambda i, h: h @ pose_at((0.02 * (i % 2), 0, 0))), "disagree by"),
        (lambda c: c.model_copy(update={"mount": "wrist"}), "mount really `wrist`"),
        (lambda c: c.model_copy(update={"square_mm": 37.0}), "a square is 35.0 mm, not 37"),
    ],
)
def test_captures_that_do_not_determine_the_pose_are_refused(shown, spoil, why):
    with pytest.raises(RefusedError, match=why):
        solve(spoil(shown("ur5e")[0]))


def test_captures_resume_only_with_the_same_set_up(shown, tmp_path):
    captures, path = shown("ur5e")[0], tmp_path / "captures.yaml"
    empty = captures.model_copy(update={"captures": ()})
    empty.saved_with(first := captures.captures[0], path)
    assert empty.resumed(path).captures == (first,)
    assert not Captures.load(path).is_new(first.hand.matrix @ pose_at((0.01, 0, 0)))
    with pytest.raises(BadInputError, match="mount fixed, not wrist"):
        empty.model_copy(update={"mount": "wrist"}).resumed(path)


def test_the_printed_board_is_found_at_its_true_scale(tmp_path):
    path = tmp_path / "board.svg"
    assert main(["calibrate", "--board", str(path)]) == 0
    page = ET.parse(path).getroot()
    assert (page.get("width"), page.get("viewBox")) == ("263mm", "0 0 263 193")
    drawing, per_mm = page.find("{*}path"), 4
    left, top, cell = (per_mm * float(n) for n in re.findall(r"[\d.]+", drawing.get("transform")))
    paper = np.full((193 * per_mm, 263 * per_mm, 3), 255, np.uint8)
    for x, y in np.array(re.findall(r"M(\d+) (\d+)", drawing.get("d")), int) * cell + (left, top):
        paper[round(y) : round(y + cell), round(x) : round(x + cell)] = 0
    corners = Board().find(paper)
    assert len(corners) == 24
    assert np.subtract(corners[23], corners[0]) / per_mm == pytest.approx((175, 105), abs=0.1)


def robot_with(folder, calibration, base="ur5e"):
    (folder / "camera.calib").write_text(yaml.safe_dump(calibration))
    profile = {"base": base, "camera": {"calibration": "camera.calib"}}
    (folder / "my.yaml").write_text(yaml.safe_dump(profile))
    return simulated_robot(load_profile(str(folder / "my.yaml")))


def easy_handeye(kind, **frames):
    parameters = {
        "name": "mine", "calibration_type": kind, "robot_base_frame": "base",
        "robot_effector_frame": "flange", "tracking_base_frame": "camera_link",
        "tracking_marker_frame": "marker", "freehand_robot_movement": True,
    }  # fmt: skip
    return {"parameters": parameters | frames, "transform": Transform.of(POSE).model_dump()}


OPTICAL = pose_at((0, 0.015, 0)) @ turned((-90, 0, 0))


def drivers_tf(frame):
    return {frame: np.eye(4)} | ({"camera_link": OPTICAL} if frame == "optical" else {})


def test_an_easy_handeye_file_is_carried_from_its_own_frames_to_ours(tmp_path):
    robot = robot_with(tmp_path, easy_handeye("eye_on_base"))
    half_turn = pose_at((0, 0, 0), np.pi)
    assert mounted_pose(robot, "optical", drivers_tf) == pytest.approx(
        half_turn @ POSE @ OPTICAL, abs=1e-6
    )
    robot = robot_with(tmp_path, easy_handeye("eye_in_hand"), "ur5e-wrist")
    tool, flange = (robot.link_pose(link, robot.home + 0.3) for link in ("tool0", "flange"))
    assert tool @ mounted_pose(robot, "optical", drivers_tf) == pytest.approx(
        flange @ POSE @ OPTICAL, abs=1e-6
    )


@pytest.mark.parametrize(
    ("calibration", "why"),
    [
        (easy_handeye("eye_in_hand"), "is for `mount: wrist`"),
        (easy_handeye("eye_on_base", robot_base_frame="forearm_link"), "moves with forearm_link"),
        (easy_handeye("eye_on_base", tracking_base_frame="other"), "connect other to optical"),
        (easy_handeye("eye_on_base", robot_base_frame="map"), "connect base_link to map"),
        ({"format": 2}, "format"),
    ],
)
def test_a_calibration_that_does_not_fit_is_named(tmp_path, calibration, why):
    with pytest.raises((BadInputError, FaultError), match=why):
        mounted_pose(robot_with(tmp_path, calibration), "optical", drivers_tf)


def test_another_file_is_never_overwritten(tmp_path, capsys):
    (profile := tmp_path / "my.yaml").write_text("base: ur5e")
    assert main(["calibrate", "--out", str(profile)]) == 2
    assert "is no calibration" in capsys.readouterr().err
