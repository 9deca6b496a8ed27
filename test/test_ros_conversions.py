import array

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rclpy.serialization import deserialize_message, serialize_message
from sensor_msgs.msg import Image
from std_msgs.msg import Header

from benchmarks.scripted import ScriptedLanguage
from saycan_ros.core.decision import Attempt, Decision, Situation
from saycan_ros.core.errors import FaultError
from saycan_ros.core.frame import Intrinsics
from saycan_ros.core.geometry import Box
from saycan_ros.core.goal import relation
from saycan_ros.planning.decide import Decider
from saycan_ros.ros import images, names
from saycan_ros.ros.convert import from_msg, to_msg
from saycan_ros.settings.files import CONFIG_DIR
from saycan_ros.sim.scene_file import load_layout
from saycan_ros.value.rules import RuleValue


def over_the_wire(value):
    message = to_msg(value)
    return from_msg(deserialize_message(serialize_message(message), type(message)), type(value))


def test_a_decision_survives_the_wire_and_is_made_again_from_it(ur5e, skills):
    scene = load_layout(CONFIG_DIR / "scenes/demo.yaml").scene()
    history = (Attempt(skills["pick"].step("red cup"), 0.5, 1.0, False, "é: it slipped", 0.25),)
    decider = Decider(ScriptedLanguage(), RuleValue(ur5e, skills), skills, 0.3, 3)
    decision = decider.decide(Situation("go", (relation("holding", "red cup"),), scene, history))
    received: Decision = over_the_wire(decision)
    assert received == decision
    assert decider.decide(received.situation) == decision


def test_whole_numbers_in_float_fields_are_coerced():
    assert over_the_wire(Box((1, 2, 3), (1, 1, 1), np.int64(1))) == Box(
        (1.0, 2.0, 3.0), (1.0,) * 3, 1.0
    )


def padded(pixels, encoding, padding, big_endian=False):
    rows = [row.tobytes() + b"\xff" * padding for row in pixels]
    return Image(height=len(rows), width=pixels.shape[1], encoding=encoding, step=len(rows[0]),
                 is_bigendian=big_endian, data=array.array("B", b"".join(rows)))  # fmt: skip


@given(st.sampled_from(["rgb8", "bgr8", "rgba8", "bgra8"]), st.integers(0, 7))
def test_each_colour_encoding_gives_rgb(encoding, padding):
    rgba = np.random.default_rng(0).integers(0, 256, (3, 5, 4), np.uint8)
    stored = rgba[..., ["rgba".index(channel) for channel in encoding[:-1]]]
    assert (images.color_of(padded(stored, encoding, padding)) == rgba[..., :3]).all()


@pytest.mark.parametrize(
    ("values", "kind", "encoding"),
    [
        ([0, 1250], "<u2", "16UC1"),
        ([0, 1250], ">u2", "16UC1"),
        ([np.nan, 1.25], "<f4", "32FC1"),
        ([np.inf, 1.25], "<f4", "32FC1"),
    ],
)
def test_each_depth_encoding_gives_metres_with_zero_for_unknown(values, kind, encoding):
    image = padded(np.array([values] * 2, kind), encoding, 4, kind[0] == ">")
    assert images.depth_of(image) == pytest.approx(np.array([[0.0, 1.25]] * 2))


def test_an_image_that_does_not_fit_its_camera_info_is_named():
    image = images.image_msg(Header(), np.zeros((4, 6), np.uint16), "16UC1")
    with pytest.raises(FaultError, match="6x4, but the camera info is for 8x4"):
        images.intrinsics_of(images.info_msg(Header(), Intrinsics(5.0, 5.0, 3.0, 2.0), 8, 4), image)
    image.encoding = "yuv422"
    with pytest.raises(FaultError, match="yuv422"):
        images.color_of(image)


@pytest.mark.parametrize("namespace", [names.SIM, f"{names.SIM}/run_1"])
def test_a_simulated_node_has_no_real_drivers_name(namespace):
    assert names.driver(namespace, "/joint_states") == f"{namespace}/joint_states"
    assert names.driver(names.REAL, "/joint_states") == "/joint_states"
