"""Robot profiles: their bases, and the mistakes that are particular to them."""

import pytest

from saycan_ros.core.errors import BadInputError
from saycan_ros.motion import urdf
from saycan_ros.motion.robot import Robot
from saycan_ros.settings.profile import load_profile


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "robot.yaml").write_text(text)
        return load_profile(str(tmp_path / "robot.yaml"))

    return load


@pytest.mark.parametrize("name", ["ur5e", "fr3", "so101"])
def test_shipped_profiles_start_slow_and_light(name):
    limits = load_profile(name).limits
    assert (limits.tool_speed, limits.contact_speed) == (0.1, 0.02)
    assert limits.grip_force <= 20


def test_a_profile_changes_only_what_it_names(load):
    mine, shipped = load("base: UR5e\nlimits: {grip_force: 40}"), load_profile("ur5e")
    assert type(mine.limits.grip_force) is float
    assert mine.model_copy(update={"limits": shipped.limits}) == shipped


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("limits: {tool_speed: 100}", r"limits.tool_speed: .* less than or equal to 1, got 100"),
        ("limits: {grip_force: 0}", "limits.grip_force"),
        ("keep_out: [{min: [0, 0, 0], max: [1, -1, 1]}]", r"keep_out\[0\]: each value of max"),
        ("arm: {home: [0, 0]}", "one value for each"),
        ("arm: {action: my controller}", "arm.action"),
    ],
)
def test_a_mistake_is_named_on_one_line(load, text, why):
    with pytest.raises(BadInputError, match=why) as raised:
        load(f"base: ur5e\n{text}")
    assert "\n" not in str(raised.value)


def test_a_profile_cannot_be_its_own_base(load):
    with pytest.raises(BadInputError, match="leads back"):
        load("base: robot.yaml")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("frame: world", "frame, world, is not among"),
        ("frame: tool0", "moves with the arm"),
        ("tool: null", "no `tool`"),
        ("tool: {urdf: null}", "has no joint robotiq_85_left_knuckle_joint"),
        ("tool: {urdf: package://nowhere/hand.urdf}", "cannot find package://nowhere"),
        ("arm: {joints: [a, b, c, d, e, f]}", "has no joint a"),
        ("arm: {home: [0, -90, 90, -90, -90, 0]}", "use radians"),
        ("gripper: {closed: 45}", "gripper.closed is 45, but .* use radians or metres"),
    ],
)
def test_a_profile_that_does_not_fit_the_urdf_is_named(load, text, why):
    profile = load(f"base: ur5e\n{text}")
    with pytest.raises(BadInputError, match=why):
        Robot(urdf.read(profile.simulation.urdf), profile)
