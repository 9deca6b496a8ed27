"""The value node: Can."""

from saycan_ros.core.scene import Scene
from saycan_ros.core.skill import Step
from saycan_ros.ros import names
from saycan_ros.ros.convert import from_msg, to_msg
from saycan_ros.ros.host import Host, run_node
from saycan_ros.ros.parameters import declare, profile_for
from saycan_ros.ros.robot_feed import Description
from saycan_ros.settings.parameters import RobotParameters
from saycan_ros.skills import load_skills
from saycan_ros.srv import ScoreCan
from saycan_ros.value.rules import RuleValue


class ValueNode:
    def __init__(self, host: Host) -> None:
        profile = profile_for(host, declare(host, RobotParameters).robot)
        self._description, self._skills = (
            Description(host, profile, f"{host.namespace}/{names.URDF}"),
            load_skills(),
        )
        host.serve(ScoreCan, names.SCORE_CAN, self._can)

    def _can(self, request: ScoreCan.Request) -> ScoreCan.Response:
        value = RuleValue(self._description.robot(), self._skills)
        options = [from_msg(step, Step) for step in request.options]
        scores = value.can(from_msg(request.scene, Scene), options, request.paths)
        return ScoreCan.Response(scores=[to_msg(score) for score in scores])


if __name__ == "__main__":
    run_node("value", ValueNode)
