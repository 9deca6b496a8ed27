"""The Voyager loop."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from saycan_ros.core.errors import RefusedError
from saycan_ros.core.lesson import FAILED, IMPROVED, KNOWN, LEARNED, NONE, Lesson
from saycan_ros.learning.aim import Aim
from saycan_ros.learning.critic import Critic, Review
from saycan_ros.learning.curriculum import Curriculum
from saycan_ros.learning.journal import Journal
from saycan_ros.learning.library import Folder, Shelf
from saycan_ros.learning.skill_file import LearnedSkill
from saycan_ros.learning.writer import Writer

ATTEMPTS = 4


@dataclass
class Voyager:
    curriculum: Curriculum
    writer: Writer
    critic: Critic
    library: Folder
    journal: Journal
    seed: int
    credits: dict[str, str]
    """The robot and the model, for each skill's record."""
    tell: Callable[[str], None]
    """Hears what is about to be done, and may end the work by raising."""

    def iterate(self, asked: Aim | None = None) -> Lesson:
        began_s, shelf = time.monotonic(), self.library.shelf()
        key = self.seed, len(self.journal.lessons)
        try:
            self.tell("choosing a task" if asked is None else "preparing")
            aim = asked or self.curriculum.propose(shelf, self.journal.lessons, *key)
            lesson = replace(self._learn(aim, shelf, key), task=aim.words(), kind=aim.kind)
        except RefusedError as error:
            lesson = Lesson(asked.words() if asked else "", NONE, str(error))
        self.journal.add(replace(lesson, seconds=round(time.monotonic() - began_s, 1)))
        return self.journal.lessons[-1]

    def _learn(self, aim: Aim, shelf: Shelf, key: tuple[int, int]) -> Lesson:
        self.tell(f"task: {aim.words()}")
        old = next((skill.name for skill in shelf if skill.aim.goal == aim.goal), "")
        brief = self.writer.brief(aim, shelf, old, *key)
        reviews: list[Review] = []
        for attempt in range(1, ATTEMPTS + 1):
            self.tell(
                f"attempt {attempt}" + "".join(f", since {r.failures[0]}" for r in reviews[-1:])
            )
            try:
                draft = self.writer.write(brief, shelf, reviews)
            except RefusedError as error:
                reason = "".join(f"{review.failures[0]}; then " for review in reviews[-1:])
                return Lesson("", FAILED, f"{reason}{error}", attempts=attempt)
            review = self.critic.review(shelf.with_skill(draft), draft.name, *key, attempt)
            if review.good:
                skill = self.writer.described(draft, brief.seed)
                return replace(self._keep(skill, review, shelf, *key, attempt), attempts=attempt)
            reviews.append(review)
        return Lesson("", FAILED, str(reviews[-1].failures[0]), attempts=ATTEMPTS)

    def _keep(self, skill: LearnedSkill, review: Review, shelf: Shelf, *key: int) -> Lesson:
        if (replaces := skill.name in shelf.skills) and (
            why := self._no_gain(skill, review, shelf, *key)
        ):
            return Lesson("", KNOWN, why, skill.name)
        record = {"tried": len(review.verdicts), "passed": review.passed, **self.credits}
        self.library.keep(replace(skill, header=skill.header.model_copy(update=record)))
        reason = f"it passed in {review.passed} of {len(review.verdicts)} fresh scenes"
        return Lesson("", IMPROVED if replaces else LEARNED, reason, skill.name)

    def _no_gain(self, skill: LearnedSkill, review: Review, shelf: Shelf, *key: int) -> str:
        """Why the old version stays, if it does. Both are judged in the same scenes."""
        if skill.code == shelf[skill.name].code:
            return "the library has that very code"
        old = self.critic.review(shelf, skill.name, *key)
        new_merit, old_merit = ((r.passed / len(r.verdicts), -r.moves) for r in (review, old))
        if old.good and new_merit <= old_merit:
            return "the library's version is no worse"
        for name in shelf.dependants(skill.name):
            if not self.critic.review(shelf.with_skill(skill), name, *key).good:
                return f"the new version would break {name}"
        return ""
