"""The Voyager loop."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from saycan_ros.core.errors import RefusedError
from saycan_ros.core.lesson import FAILED, NONE, Lesson
from saycan_ros.learning.admission import admit
from saycan_ros.learning.aim import Aim
from saycan_ros.learning.critic import Critic, Review
from saycan_ros.learning.curriculum import Curriculum
from saycan_ros.learning.journal import Journal
from saycan_ros.learning.library import Folder, Shelf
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
    tell: Callable[[str], None]
    """Hears what is about to be done, and may end the work by raising."""
    clock: Callable[[], float] = time.monotonic

    def iterate(self, asked: Aim | None = None) -> Lesson:
        began_s, shelf = self.clock(), self.library.shelf()
        key = self.seed, len(self.journal.lessons)
        try:
            self.tell("choosing a task" if asked is None else "preparing")
            aim = asked or self.curriculum.propose(shelf, self.journal.lessons, *key)
            lesson = replace(self._learn(aim, shelf, key), task=aim.words(), kind=aim.kind)
        except RefusedError as error:
            lesson = Lesson(asked.words() if asked else "", NONE, str(error))
        self.journal.add(replace(lesson, seconds=round(self.clock() - began_s, 1)))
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
                lesson = admit(skill, review, self.library, self.critic, *key, attempt)
                return replace(lesson, attempts=attempt)
            reviews.append(review)
        return Lesson("", FAILED, str(reviews[-1].failures[0]), attempts=ATTEMPTS)
