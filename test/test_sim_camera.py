"""The ray camera: its geometry, and that redrawing only what moved loses nothing."""

import copy
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from saycan_ros.core.geometry import transform
from saycan_ros.settings.files import CONFIG_DIR
from saycan_ros.settings.profile import load_profile
from saycan_ros.sim.camera import Optics, RayCamera
from saycan_ros.sim.scene_file import load_layout
from saycan_ros.sim.world import World


@pytest.fixture
def world():
    return World(load_profile("ur5e"), load_layout(CONFIG_DIR / "scenes" / "demo.yaml"))


def small_camera(world):
    return RayCamera(world.model, world.camera_pose, 320, 240, optics=Optics(depth_noise_m=0))


def test_a_known_point_has_its_depth_and_colour(world):
    frame = RayCamera(world.model, world.camera_pose).render(world.data)
    x, y, z = transform(np.linalg.inv(frame.camera_pose), (0.6, -0.05, 0.08))
    lens = frame.intrinsics
    pixel = round(lens.fy * y / z + lens.cy), round(lens.fx * x / z + lens.cx)
    assert frame.depth_m[pixel] == pytest.approx(z, abs=0.004)
    assert frame.color[pixel] == pytest.approx((238, 135, 181), abs=10)
    assert (frame.depth_m.dtype, frame.color.dtype) == (np.float32, np.uint8)
    assert frame.depth_m[0, 0] == 0
    assert np.abs(frame.depth_m * 1000 - np.rint(frame.depth_m * 1000)).max() < 1e-3


def test_noise_differs_between_frames_and_repeats_with_the_seed(world):
    camera, twin = (RayCamera(world.model, world.camera_pose, 160, 120, seed=3) for _ in range(2))
    first, second = camera.render(world.data), camera.render(world.data)
    assert np.array_equal(first.depth_m, twin.render(world.data).depth_m)
    assert np.std(first.depth_m - second.depth_m) == pytest.approx(0.0014, rel=0.15)


def test_redrawing_what_moved_equals_a_full_render_even_from_another_thread(world):
    camera = small_camera(world)
    before = camera.render(world.data)
    for visitor in [(0.6, 0.3, 0.2), (1.05, 0.02, 0.92), (0.7, -0.2, 0.3), (0, 0, -5)]:
        world.command_arm(world.joints + np.array([0.2, 0.1, -0.1, 0, 0.1, 0.3]))
        world.data.mocap_pos[0] = visitor
        world.data.joint("slide:drawer").qpos += 0.005
        world.step(100)
        with ThreadPoolExecutor(1) as pool:
            partial = pool.submit(camera.render, copy.copy(world.data)).result()
        full = small_camera(world).render(world.data)
        # Rounding to millimetres may flip for a geom that moved by a few micrometres.
        assert np.count_nonzero(np.abs(partial.depth_m - full.depth_m) > 0.0011) <= 2
        assert np.count_nonzero(np.abs(partial.color.astype(int) - full.color) > 20) <= 6
        assert not np.array_equal(partial.depth_m, before.depth_m)
