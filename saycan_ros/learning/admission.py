"""Whether a skill that has passed enters the library, and perhaps replaces an older version."""

from dataclasses import replace

from saycan_ros.core.lesson import IMPROVED, KNOWN, LEARNED, Lesson
from saycan_ros.learning.critic import Critic, Review
from saycan_ros.learning.library import Folder, Shelf
from saycan_ros.learning.skill_file import LearnedSkill


def admit(
    skill: LearnedSkill, review: Review, library: Folder, critic: Critic, *key: int
) -> Lesson:
    """`key` is the review's, so that an old version is judged in the same scenes."""
    shelf = library.shelf()
    replaces = skill.name in shelf.skills
    if replaces and (why := _no_gain(skill, review, shelf, critic, *key)):
        return Lesson("", KNOWN, why, skill.name)
    record = {"tried": len(review.verdicts), "passed": review.passed}
    library.keep(replace(skill, header=skill.header.model_copy(update=record)))
    reason = f"it passed in {review.passed} of {len(review.verdicts)} fresh scenes"
    return Lesson("", IMPROVED if replaces else LEARNED, reason, skill.name)


def _no_gain(skill: LearnedSkill, review: Review, shelf: Shelf, critic: Critic, *key: int) -> str:
    """Why the old version stays, if it does."""
    if skill.code == shelf[skill.name].code:
        return "the library has that very code"
    old = critic.review(shelf, skill.name, *key)
    new_merit, old_merit = ((r.passed / len(r.verdicts), -r.moves) for r in (review, old))
    if old.good and new_merit <= old_merit:
        return "the library's version is no worse"
    for name in shelf.dependants(skill.name):
        if not critic.review(shelf.with_skill(skill), name, *key).good:
            return f"the new version would break {name}"
    return ""
