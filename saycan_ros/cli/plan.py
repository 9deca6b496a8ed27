"""Plan an instruction from a scene file and the skills' declared effects. Nothing moves."""

import argparse

from saycan_ros.cli import status
from saycan_ros.cli.flags import add_flags, allow_only, settings_given
from saycan_ros.cli.terminal import progress

OWN_SETTINGS = ("robot", "scene", "library", "can_threshold", "max_tries", "max_steps")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("instruction")
    add_flags(parser, "scene", "robot", "model", "adapter", "library", "seed", "set", "json")


def main(options: argparse.Namespace) -> int:
    from saycan_ros.cli.printing import Report
    from saycan_ros.core.decision import DRY_RUN, clean_instruction
    from saycan_ros.language import load_language
    from saycan_ros.learning.recall import library_for
    from saycan_ros.settings.parameters import LanguageParameters, PlannerParameters
    from saycan_ros.settings.profile import load_profile
    from saycan_ros.settings.schema import settings_for
    from saycan_ros.sim.scene_file import load_layout
    from saycan_ros.skills import load_skills

    instruction, skills = clean_instruction(options.instruction), load_skills()
    allow_only(options, (*OWN_SETTINGS, *LanguageParameters.model_fields))
    given = settings_given(options)
    planner, reader = (
        settings_for(PlannerParameters, given),
        settings_for(LanguageParameters, given),
    )
    profile = load_profile(planner.robot)
    layout = load_layout(profile.scene_path(str(given.get("scene", ""))))
    scene = layout.scene(profile.table.height).with_zones(layout.zones or profile.named_zones())
    skills.check_size(scene)
    library = library_for(planner.library or "auto", skills, progress)

    from saycan_ros.motion.robot import simulated_robot
    from saycan_ros.planning.decide import Decider
    from saycan_ros.planning.imagined import dry_run
    from saycan_ros.value.rules import RuleValue

    value, report = RuleValue(simulated_robot(profile), skills), Report(options.json)
    language = load_language(reader, skills)
    decider = Decider(language, value, skills, planner.can_threshold, planner.max_tries)
    result = dry_run(instruction, scene, decider, report, planner.max_steps, library=library)
    report.finish(result)
    return status.DONE if result.outcome == DRY_RUN else status.NOT_DONE
