"""Plan an instruction from a scene file and the skills' declared effects. Nothing moves."""

import argparse

from saycan_ros.cli import status
from saycan_ros.cli.flags import add_flags, in_process_language
from saycan_ros.cli.terminal import progress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("instruction")
    add_flags(parser, "scene", "robot", "model", "adapter", "library", "seed", "set", "json")


def main(options: argparse.Namespace) -> int:
    from saycan_ros.cli.printing import Report
    from saycan_ros.core.decision import DRY_RUN, clean_instruction
    from saycan_ros.language import load_language
    from saycan_ros.learning.recall import library_for
    from saycan_ros.settings.parameters import PlannerParameters, RobotParameters
    from saycan_ros.settings.profile import load_profile
    from saycan_ros.sim.scene_file import load_layout
    from saycan_ros.skills import load_skills

    instruction, skills = clean_instruction(options.instruction), load_skills()
    profile = load_profile(RobotParameters().robot if options.robot is None else options.robot)
    layout = load_layout(profile.scene_path(options.scene or ""))
    scene = layout.scene(profile.table.height).with_zones(layout.zones or profile.named_zones())
    library = library_for(options.library or "auto", skills, progress)
    language = load_language(in_process_language(options), skills)

    from saycan_ros.motion.robot import simulated_robot
    from saycan_ros.planning.decide import Decider
    from saycan_ros.planning.imagined import dry_run
    from saycan_ros.value.rules import RuleValue

    value = RuleValue(simulated_robot(profile), skills)
    limits, report = PlannerParameters(), Report(options.json)
    decider = Decider(language, value, skills, limits.can_threshold, limits.max_tries)
    result = dry_run(instruction, scene, decider, report, limits.max_steps, library=library)
    report.finish(result)
    return status.DONE if result.outcome == DRY_RUN else status.NOT_DONE
