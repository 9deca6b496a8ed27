import numpy as np
import pytest
from rclpy.serialization import deserialize_message, serialize_message

from benchmarks.scripted import ScriptedLanguage
from saycan_ros.core.decision import Attempt, Decision, Situation
from saycan_ros.core.geometry import Box
from saycan_ros.core.goal import relation
from saycan_ros.planning.decide import Decider
from saycan_ros.ros import names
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


@pytest.mark.parametrize("namespace", [names.SIM, f"{names.SIM}/run_1"])
def test_a_simulated_node_has_no_real_drivers_name(namespace):
    assert names.driver(namespace, "/joint_states") == f"{namespace}/joint_states"
    assert names.driver(names.REAL, "/joint_states") == "/joint_states"
