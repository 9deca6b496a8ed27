"""Perception with other cameras, poor depth and bad calibration."""

from dataclasses import replace

import mujoco
import numpy as np
import pytest
from perception_bench import DEMO, Bench, one
from scipy.spatial.transform import Rotation

from saycan_ros.core.errors import FaultError
from saycan_ros.core.geometry import pose_at
from saycan_ros.evaluation.perception import REGION
from saycan_ros.perception import occupancy
from saycan_ros.sim.camera import Optics, RayCamera


@pytest.mark.parametrize(
    ("size", "eye", "noise_m"),
    [((1280, 720), (1.1, 0, 0.95), 0.001), ((640, 480), (0.8, 0.7, 0.7), 0.001),
     ((640, 480), (0.2, -0.8, 1.0), 0.001), ((640, 480), (1.1, 0, 0.95), 0.002)],
)  # fmt: skip
def test_other_cameras_and_table_colours(size, eye, noise_m):
    bench = Bench(*DEMO["objects"])
    forward = np.subtract((0.5, -0.05, 0), eye)
    right = np.cross(forward, (0, 0, 1))
    axes, pose = np.array([right, np.cross(forward, right), forward]), pose_at(eye)
    pose[:3, :3] = (axes / np.linalg.norm(axes, axis=1, keepdims=True)).T
    bench.world.model.geom("table").rgba = (0.45, 0.3, 0.15, 1)
    bench.camera = RayCamera(bench.world.model, pose, *size, optics=Optics(depth_noise_m=noise_m))
    bench.check(within_mm=4)


def test_scattered_holes_and_speckle_change_nothing():
    bench = Bench(*DEMO["objects"])
    frame, view = bench.sense()
    luck = np.random.default_rng(0).random(frame.depth_m.shape)
    frame.depth_m[luck < 0.1] = np.nan
    frame.depth_m[luck > 0.995] *= np.random.default_rng(1).uniform(0.6, 0.98, (luck > 0.995).sum())
    bench.check(bench.perceiver.see(frame, view))
    assert occupancy(frame, view, REGION, 0.0)[:, 2].max() < 0.09


@pytest.mark.parametrize("missing", [0.85, 1.0])
def test_a_thing_without_depth_is_an_obstacle_with_no_name(missing):
    bench = Bench(one("red cup", 0.5, 0.1))
    frame, view = bench.sense()
    red = frame.color[..., 0] > 2 * frame.color[..., 1].astype(int)
    frame.depth_m[red & (np.random.default_rng(0).random(red.shape) < missing)] = 0
    scene = bench.perceiver.see(frame, view)
    assert scene.things == ()
    assert any(box.contains((0.5, 0.1, 0.07)) for box in scene.obstacles)


RUBBLE_M = 0.5 + np.random.default_rng(0).random((480, 640), np.float32)


def tipped(pose, degrees):
    turn = np.eye(4)
    turn[:3, :3] = Rotation.from_euler("x", degrees, degrees=True).as_matrix()
    return turn @ pose


@pytest.mark.parametrize(
    ("cause", "spoil"),
    [
        ("empty", lambda f: replace(f, depth_m=f.depth_m * 0)),
        ("empty", lambda f: replace(f, depth_m=f.depth_m * np.nan)),
        ("wrong unit", lambda f: replace(f, depth_m=f.depth_m * 1000)),
        ("wrong unit", lambda f: replace(f, depth_m=f.depth_m / 1000)),
        ("not aligned", lambda f: replace(f, depth_m=f.depth_m[:240])),
        ("30 mm higher", lambda f: replace(f, camera_pose=pose_at((0, 0, 0.03)) @ f.camera_pose)),
        ("tilted by 5", lambda f: replace(f, camera_pose=tipped(f.camera_pose, 5))),
        ("no table", lambda f: replace(f, camera_pose=pose_at((1.1, 0, 0.95)))),
        ("no table", lambda f: replace(f, depth_m=RUBBLE_M)),
    ],
)  # fmt: skip
def test_a_frame_that_cannot_be_trusted_is_a_fault_that_names_its_cause(cause, spoil):
    bench = Bench()
    frame, view = bench.sense()
    with pytest.raises(FaultError, match=cause):
        bench.perceiver.see(spoil(frame), view)


def test_a_small_calibration_error_is_taken_out_by_the_table():
    bench = Bench(*DEMO["objects"])
    frame, view = bench.sense()
    off = replace(frame, camera_pose=pose_at((0, 0, 0.012)) @ tipped(frame.camera_pose, 1))
    bench.check(bench.perceiver.see(off, view))


def test_occupancy_shows_an_intruder_and_refuses_empty_depth():
    bench = Bench()
    bench.world.data.mocap_pos[0] = (0.6, 0.2, 0.25)
    mujoco.mj_forward(bench.world.model, bench.world.data)
    frame, view = bench.sense()
    points = occupancy(frame, view, REGION, 0.0)
    assert points.dtype == np.float32
    assert len(points) > 10
    assert np.linalg.norm(points - (0.6, 0.2, 0.25), axis=1).max() < 0.046
    with pytest.raises(FaultError, match="empty"):
        occupancy(replace(frame, depth_m=frame.depth_m * 0), view, REGION, 0.0)
