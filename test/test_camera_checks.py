"""A camera that is bumped, misaligned or on the wrist, in one process."""

from dataclasses import replace

import numpy as np
import pytest

from benchmarks.cameras import bumped, run_task, slip, wrist_refusal
from saycan_ros.camera.trust import require_trusted
from saycan_ros.core.errors import BadInputError, FaultError, RefusedError, StepFailedError
from saycan_ros.core.goal import relation
from saycan_ros.evaluation.bench_top import BenchTop
from saycan_ros.motion.clearance import Clearance
from saycan_ros.motion.solids import Solid
from saycan_ros.settings.files import CONFIG_DIR
from saycan_ros.settings.profile import load_profile
from saycan_ros.sim.disturbances import disturb
from saycan_ros.sim.scene_file import load_layout, parse_layout

DEMO = load_layout(CONFIG_DIR / "scenes/demo.yaml")
FAR_RIGHT = [0.42, -0.46]
"""Out of the picture from home."""


@pytest.fixture(scope="module")
def seen(ur5e, skills):
    bench = BenchTop(ur5e, DEMO, skills)
    return bench.camera.render(bench.world.data), ur5e, bench.posture()


@pytest.mark.parametrize("bearing", [0.0, 1.6, 3.5])
def test_a_bump_is_refused_and_an_ordinary_error_is_not(seen, bearing):
    frame, *rest = seen
    for kind, small, large in (
        ("slide", 4, (15, 200)),
        ("turn", 0.2, (1.5,)),
        ("tilt", 0.2, (2, 9)),
    ):
        require_trusted(bumped(frame, kind, small, bearing), *rest)
        for size in large:
            with pytest.raises(RefusedError, match="bumped"):
                require_trusted(bumped(frame, kind, size, bearing), *rest)


def test_the_simulated_camera_can_be_turned_about_the_vertical(ur5e, skills):
    bench = BenchTop(ur5e, DEMO, skills)
    bench.rig.faults.camera_turned_deg = 2
    with pytest.raises(RefusedError, match=r"it sees the arm \d\d mm from where it is"):
        require_trusted(bench.camera.render(bench.world.data), ur5e, bench.posture())


def test_something_in_front_of_the_arm_is_no_bump(ur5e, skills, seen):
    bench = BenchTop(ur5e, DEMO, skills)
    for at in ((0.4, 0, 0.42), (0.9, 0, 0.83)):
        disturb(bench.rig, "visitor", "", at)
        bench.world.step(1)
        frame = bench.camera.render(bench.world.data)
        require_trusted(frame, ur5e, bench.posture())
        assert np.count_nonzero(frame.depth_m < seen[0].depth_m - 0.03) > 1000


@pytest.mark.parametrize(("scale", "why"), [(0, "empty"), (10, "wrong unit"), (0.1, "wrong unit")])
def test_unusable_depth_is_not_called_a_bump(seen, scale, why):
    frame, *rest = seen
    with pytest.raises(FaultError, match=why):
        require_trusted(replace(frame, depth_m=frame.depth_m * scale), *rest)


def test_unaligned_depth_is_told_by_its_edges(ur5e, skills):
    bench = BenchTop(ur5e, DEMO, skills)
    bench.rig.faults.mislabelled_depth = True
    with pytest.raises(FaultError, match="not aligned to colour"):
        require_trusted(bench.camera.render(bench.world.data), ur5e, bench.posture())


@pytest.fixture(scope="module")
def wrist(robot_named):
    return robot_named("ur5e-wrist")


def table_with(*things):
    objects = [{"shape": shape, "color": color, "at": at} for color, shape, at in things]
    return parse_layout({"objects": objects}, "test")


def test_a_wrist_camera_finds_carries_and_places_what_home_does_not_show(wrist, skills):
    layout = table_with(("red", "block", FAR_RIGHT), ("red", "block", [0.6, 0.25]),
                        ("blue", "tray", [0.5, 0.1]))  # fmt: skip
    bench = BenchTop(wrist, layout, skills)
    first = bench.look()
    assert (sorted(t.name for t in first.things), first.parked) == (
        ["blue tray", "red block"],
        False,
    )
    assert run_task(bench, wrist, relation("holding", "red block 2")).outcome == "succeeded"
    held, truly = bench.look().thing("red block 2"), bench.world.truth().thing("red block")
    assert held.box.center == pytest.approx(truly.box.center, abs=0.005)
    assert run_task(bench, wrist, relation("in", "red block 2", "blue tray")).outcome == "succeeded"
    assert relation("in", "red block", "blue tray").holds(bench.world.truth())
    assert {p for p in bench.world.touches if {"arm", "fingers"} & set(p)} == {
        ("fingers", "red block")
    }


def test_a_task_after_a_stop_in_the_blind_range_goes_home_from_memory(wrist, skills):
    class Stopped(BenchTop):
        stop_in = "carry"

        def check(self):
            if self.phase == self.stop_in:
                self.stop_in = None
                raise FaultError("a stop was requested")

    layout = table_with(("red", "block", [0.5, -0.15]), ("blue", "tray", [0.5, 0.1]))
    bench, goal = Stopped(wrist, layout, skills), relation("in", "red block", "blue tray")
    assert run_task(bench, wrist, goal).outcome == "failed"
    scene = bench.look()
    assert (scene.held, scene.thing("blue tray").visible) == ("red block", False)
    assert run_task(bench, wrist, goal).outcome == "succeeded"
    assert goal.holds(bench.world.truth())


def test_what_was_seen_before_a_pause_proves_nothing_after_it(wrist, skills):
    bench = BenchTop(wrist, table_with(("red", "block", FAR_RIGHT)), skills)
    bench.arm.perform(skills["home"].step())
    assert bench.look().thing("red block").visible
    bench.world.data.qpos[-7:-5] = 0.6, 0.7
    bench.perceiver.expire()
    stale = bench.look()
    assert (stale.parked, stale.thing("red block").visible) == (False, False)
    with pytest.raises(StepFailedError, match="I do not see the red block"):
        bench.arm.perform(skills["pick"].step("red block"))


def test_a_camera_that_has_slipped_on_the_wrist_is_refused(wrist, skills):
    world = BenchTop(wrist, DEMO, skills).world
    assert wrist_refusal(wrist, world, slip("tilt", 2, 1.0)) == "at once"
    assert wrist_refusal(wrist, world, slip("slide", 15, 1.0)) == "after looking"


def test_the_wrist_cameras_body_is_kept_clear(wrist, ur5e):
    body = wrist.profile.camera.body.box
    corner = wrist.link_pose("tool0", wrist.home) @ (0.04, -0.08, 0.02, 1)
    post = [Solid("post", replace(body, center=tuple(corner[:3] + (0.01, 0, 0)), size=(0.01,) * 3))]
    assert Clearance(wrist, post, 0.085).violation(wrist.home).other == "post"
    assert Clearance(ur5e, post, 0.085).violation(wrist.home) is None


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("{base: ur5e, camera: {mount: wrist}}", "needs body"),
        ("{base: ur5e, camera: {look_from: [[0, 0, 0, 0, 0, 0]]}}", "are for `mount: wrist`"),
        ("{base: ur5e-wrist, camera: {look_from: [[0, 0]]}}", "one value for each"),
        ("{base: ur5e, camera: {pose: {}, calibration: x.yaml}}", "pose or calibration"),
    ],
)
def test_a_wrong_camera_section_is_named(tmp_path, text, why):
    (path := tmp_path / "my.yaml").write_text(text)
    with pytest.raises(BadInputError, match=why):
        load_profile(str(path))
