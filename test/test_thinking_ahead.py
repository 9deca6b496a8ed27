"""A step that is decided while the arm moves."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from tasks import CUP, DEMO, runner

from benchmarks.scripted import ScriptedLanguage
from saycan_ros.evaluation.worlds import Ideal
from saycan_ros.planning.imagined import ImaginedWorld
from saycan_ros.settings.files import CONFIG_DIR
from saycan_ros.sim.scene_file import load_layout


@pytest.fixture
def run(ur5e, skills):
    return runner(ur5e, skills)


class Counting(ScriptedLanguage):
    """Notes, for each decision, whether it was made on an imagined scene."""

    def __init__(self):
        self.imagined = []

    def say(self, situation, options, weights):
        self.imagined.append(not all(thing.box for thing in situation.scene.things))
        return super().say(situation, options, weights)


@pytest.mark.parametrize("disturbed", [False, True])
def test_a_step_decided_ahead_stands_only_if_the_scene_is_as_expected(run, ur5e, skills, disturbed):
    class Visited(Ideal):
        def perform(self, step):
            super().perform(step)
            if disturbed and "red cup" in step.args:
                super().perform(skills["put_in"].step("pink block", "green bowl"))

    world, language = (
        Visited(ur5e, load_layout(CONFIG_DIR / "scenes/demo.yaml"), skills),
        Counting(),
    )
    with ThreadPoolExecutor(1) as thinker:
        result = run(
            f"{CUP}; in(pink block, green bowl)", None, language, world=world, thinker=thinker
        )
    assert (result.outcome, len(result.steps)) == ("succeeded", 1 if disturbed else 2)
    assert language.imagined == [False, True, not disturbed]
    assert all(thing.box for d in run.observer.decisions for thing in d.situation.scene.things)


def test_done_decided_ahead_is_no_success_unless_the_camera_agrees(run, skills):
    class Liar(ImaginedWorld):
        def perform(self, step):
            pass

    with ThreadPoolExecutor(1) as thinker:
        assert run(CUP, world=Liar(DEMO, skills), thinker=thinker).outcome == "failed"
