"""The skills that the robot has: the built-in ones, and those that other packages add."""

import zlib
from importlib.metadata import entry_points, version

from saycan_ros.core.errors import BadInputError
from saycan_ros.core.skill import DONE, Skill, Skills
from saycan_ros.skills.builtin import BUILTIN

ENTRY_POINT_GROUP = "saycan_ros.skills"


def load_skills() -> Skills:
    skills = {skill.name: skill for skill in BUILTIN}
    for entry in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda entry: entry.name):
        try:
            skill = entry.load()
        except Exception as error:
            raise BadInputError(f"the skill plug-in {entry.value} did not load: {error}") from error
        if not isinstance(skill, Skill):
            raise BadInputError(f"the skill plug-in {entry.value} is not a Skill")
        if skill.name in (*skills, DONE.skill):
            raise BadInputError(f"the skill plug-in {entry.value} reuses the name {skill.name}")
        skills[skill.name] = skill
    return Skills(skills.values())


def skills_version(skills: Skills) -> str:
    """The package's, and a digest of each skill's declaration."""
    declared = [(s.name, s.words, s.needs, s.effects, s.offered) for s in skills]
    return f"{version('saycan_ros')} {zlib.crc32(repr(declared).encode()):08x}"
