"""The value node: Can."""

from saycan_ros.core.decision import CAUTIOUS
from saycan_ros.core.scene import Scene
from saycan_ros.core.skill import Step
from saycan_ros.ros import names
from saycan_ros.ros.convert import from_msg, to_msg
from saycan_ros.ros.host import Host, run_node
from saycan_ros.ros.parameters import declare, profile_for
from saycan_ros.ros.robot_feed import Description
from saycan_ros.ros.setups import announce
from saycan_ros.settings.parameters import ValueParameters
from saycan_ros.skills import load_skills
from saycan_ros.srv import ScoreCan
from saycan_ros.value import card, load_value
from saycan_ros.value.rules import RuleValue

REMIND_S = 600.0


class ValueNode:
    """Its service is there at once. Requests wait in line behind the model's loading."""

    def __init__(self, host: Host) -> None:
        parameters, real = declare(host, ValueParameters), not names.is_simulated(host.namespace)
        profile = profile_for(host, parameters.robot)
        description = Description(host, profile, f"{host.namespace}/{names.URDF}")
        rules = RuleValue(description.robot, load_skills())
        self._value = host.load(lambda: load_value(parameters.value, rules, real))
        version = card.version(parameters.value, real)
        announce(host, parameters, version=version, profile=profile.model_dump(mode="json"))
        self._logger = host.node.get_logger()
        host.serve(ScoreCan, names.SCORE_CAN, self._can)

    def _can(self, request: ScoreCan.Request) -> ScoreCan.Response:
        scene, options = (
            from_msg(request.scene, Scene),
            [from_msg(s, Step) for s in request.options],
        )
        scores = self._value.result().can(scene, options, request.paths, request.instruction)
        if any(score.cautious for score in scores):
            self._logger.warning(CAUTIOUS, throttle_duration_sec=REMIND_S)
        return ScoreCan.Response(scores=[to_msg(score) for score in scores])


if __name__ == "__main__":
    run_node("value", ValueNode, niceness=5)
