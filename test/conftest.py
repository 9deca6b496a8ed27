import os
from functools import cache

os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")  # The other core is the other test worker's.

import pytest
from hypothesis import settings

from saycan_ros.motion import urdf
from saycan_ros.motion.robot import Robot
from saycan_ros.settings.profile import load_profile
from saycan_ros.skills import load_skills

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


ON_THE_WALL_CLOCK = (
    "test_bags",
    "test_camera_nodes",
    "test_field_faults",
    "test_graph",
    "test_network",
    "test_plugin",
    "test_real_stack",
    "test_two_machines",
)


def pytest_collection_modifyitems(items):
    """A stall of the machine trips the nodes' watchdogs, as it should. Each rerun is listed."""
    for item in items:
        if item.path.stem in ON_THE_WALL_CLOCK:
            item.add_marker(pytest.mark.flaky(reruns=1))


@pytest.fixture(scope="session", autouse=True)
def _no_lab_data(tmp_path_factory):
    """No test reads or writes a lab's own trials or model."""
    os.environ["XDG_DATA_HOME"] = str(tmp_path_factory.mktemp("data"))


@pytest.fixture(scope="session")
def skills():
    return load_skills()


@pytest.fixture(scope="session")
def robot_named():
    @cache
    def build(name):
        profile = load_profile(str(name)).simulated()
        return Robot(urdf.read(profile.simulation.urdf), profile)

    return build


@pytest.fixture(scope="session")
def ur5e(robot_named):
    return robot_named("ur5e")
