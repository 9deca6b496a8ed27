"""Runs the loop on declared effects, with the real hard checks and a scripted model."""

from benchmarks.scripted import ScriptedLanguage, Silent
from saycan_ros.planning.decide import Decider
from saycan_ros.planning.imagined import ImaginedWorld
from saycan_ros.planning.loop import Task
from saycan_ros.settings.files import CONFIG_DIR
from saycan_ros.sim.scene_file import load_layout
from saycan_ros.value.rules import RuleValue

DEMO = load_layout(CONFIG_DIR / "scenes/demo.yaml").scene()
CUP = "in(red cup, blue tray)"


def runner(robot, skills):
    def run(
        goal,
        scene=DEMO,
        language=None,
        value=None,
        world=None,
        max_steps=25,
        answer=None,
        thinker=None,
    ):
        decider = Decider(
            language or ScriptedLanguage(), value or RuleValue(robot, skills), skills, 0.3, 3
        )
        world, run.observer = world or ImaginedWorld(scene, skills), Silent(answer)
        return Task(world, world, decider, run.observer, max_steps, thinker).run(goal)

    return run
