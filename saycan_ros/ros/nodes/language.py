"""The language node: the goal, and Say."""

from concurrent.futures import Future
from functools import partial

from saycan_ros.core.decision import Situation, clean_instruction
from saycan_ros.core.ports import Language
from saycan_ros.core.scene import Scene
from saycan_ros.core.skill import Step
from saycan_ros.language import language_version, load_language
from saycan_ros.ros import names
from saycan_ros.ros.convert import from_msg, to_msg
from saycan_ros.ros.host import Host, run_node
from saycan_ros.ros.parameters import declare
from saycan_ros.ros.setups import announce
from saycan_ros.settings.parameters import LanguageParameters
from saycan_ros.skills import load_skills
from saycan_ros.srv import Read, ScoreSay


class LanguageNode:
    """Its services are there at once. Requests wait in line behind the model's loading."""

    def __init__(self, host: Host, language: Future[Language]) -> None:
        self._language = language
        host.serve(Read, names.READ, self._read)
        host.serve(ScoreSay, names.SCORE_SAY, self._say)

    def _read(self, request: Read.Request) -> Read.Response:
        instruction, scene = clean_instruction(request.instruction), from_msg(request.scene, Scene)
        return Read.Response(understanding=to_msg(self._language.result().read(instruction, scene)))

    def _say(self, request: ScoreSay.Request) -> ScoreSay.Response:
        options = [from_msg(step, Step) for step in request.options]
        situation = from_msg(request.situation, Situation)
        scores = self._language.result().say(situation, options, list(request.weights))
        return ScoreSay.Response(scores=[to_msg(score) for score in scores])


def build(host: Host) -> LanguageNode:
    settings = declare(host, LanguageParameters)

    def load() -> Language:
        language = load_language(settings, load_skills())
        host.on_spinner(partial(announce, host, settings, version=language_version(settings)))
        how = "samples its steps" if language.sampling else "scores the options"
        host.node.get_logger().info(f"{settings.model} is ready, and {how}")
        return language

    return LanguageNode(host, host.load(load))


if __name__ == "__main__":
    run_node("language", build, niceness=10)
