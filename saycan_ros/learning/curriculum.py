"""The model proposes tasks, and the first that is new and within reach is taken."""

import contextlib
from collections.abc import Callable, Iterator, Sequence

from saycan_ros.core.errors import BadInputError, RefusedError
from saycan_ros.core.lesson import FAILED, Lesson
from saycan_ros.core.scene import TABLE, Scene
from saycan_ros.core.skill import Skills
from saycan_ros.evaluation.suites.scatter import Dealer
from saycan_ros.language.backend import Backend
from saycan_ros.learning import cases, prompts, proposing
from saycan_ros.learning.aim import Aim
from saycan_ros.learning.library import Shelf
from saycan_ros.motion.robot import Robot

SHOWN_DONE, SHOWN_FAILED, PROBES = 4, 2, 4
RETRY_AFTER, MAX_FAILURES = 8, 2
"""A kind of task that failed comes up again only once so many more skills have been learned."""


class Curriculum:
    """With no way to `understand` its words, the model is guided."""

    def __init__(
        self, model: Backend, robot: Robot, skills: Skills, understand: Callable[[str], Aim] | None
    ) -> None:
        self._model, self._understand = model.fork(), understand
        self._robot, self._skills = robot, skills
        self._unfit: set[str] = set()

    def propose(self, shelf: Shelf, lessons: Sequence[Lesson], *key: object) -> Aim:
        """Raises RefusedError if this round brought nothing new."""
        dealer = Dealer(self._robot.profile, *key)
        done = dealer.shuffled([skill.aim.words() for skill in shelf])[:SHOWN_DONE]
        failed = [lesson.task for lesson in lessons if lesson.outcome == FAILED][-SHOWN_FAILED:]
        past = {"Done so far": "; ".join(done), "Too hard": "; ".join(failed)}
        told = "".join(f"{title}: {text}.\n" for title, text in past.items() if text)
        introduction, kinds = prompts.read("curriculum") + told, {skill.aim.kind for skill in shelf}
        for aim in self.proposals(introduction, lambda a: a.kind in kinds, lessons, dealer):
            if aim.kind not in kinds and _is_due(aim, lessons) and self._within_reach(aim):
                return aim
        raise RefusedError("no proposal was new, clear and within reach")

    def proposals(
        self, introduction: str, mastered: Callable[[Aim], bool], lessons: Sequence[Lesson],
        dealer: Dealer,
    ) -> Iterator[Aim]:  # fmt: skip
        scene = self._table(dealer)
        things = (
            thing.name + f" {'in' if thing.inside else 'on'} the {thing.on}" * (thing.on != TABLE)
            for thing in scene.things
        )
        prompt = f"{introduction}On the table: {', '.join(things)}.\nA new task:"
        if self._understand:
            return proposing.free(self._model, prompt, self._understand, dealer.count(0, 2**24))
        tried = [lesson.task for lesson in lessons]
        return proposing.guided(self._model, prompt, scene, dealer, tried, mastered)

    def _table(self, dealer: Dealer) -> Scene:
        """A new one each time, so that its ideas vary."""
        for _ in range(cases.DRAWS):
            with contextlib.suppress(BadInputError):
                wanted = dealer.one_of(("bowls", "tray", "drawer bowls"))
                return cases.random_table(dealer, self._robot, wanted).scene()
        raise BadInputError("this robot's table is too small to practise on")

    def _within_reach(self, aim: Aim) -> bool:
        """The hard checks allow a plan for it, which is mostly of more than one step."""
        with contextlib.suppress(RefusedError):
            if aim.goal not in self._unfit:
                drawn = (cases.draw(aim, self._robot, self._skills, n) for n in range(PROBES))
                if sum(case.steps > 1 for case in drawn) >= PROBES / 2:
                    return True
        self._unfit.add(aim.goal)
        return False


def _is_due(aim: Aim, lessons: Sequence[Lesson]) -> bool:
    """It has never failed, or may be tried again."""
    failures = [
        n for n, each in enumerate(lessons) if (each.kind, each.outcome) == (aim.kind, FAILED)
    ]
    since = sum(bool(lesson.skill) for lesson in lessons[max(failures, default=0) :])
    return not failures or (len(failures) < MAX_FAILURES and since >= RETRY_AFTER)
