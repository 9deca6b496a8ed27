"""The library as the SayCan loop sees it."""

import heapq
import itertools
from collections.abc import Callable, Generator, Iterator
from functools import cache
from pathlib import Path

from saycan_ros.core.decision import Routine, Situation
from saycan_ros.core.errors import RefusedError
from saycan_ros.core.goal import PLACEMENTS, Goal, unmet
from saycan_ros.core.scene import TABLE, Scene
from saycan_ros.core.skill import Skills, Step
from saycan_ros.learning import approvals, kinds, sandbox
from saycan_ros.learning.api import Api
from saycan_ros.learning.index import Index
from saycan_ros.learning.library import Folder, Shelf
from saycan_ros.learning.skill_file import LearnedSkill
from saycan_ros.settings.files import library_folder

RECALLED = 20
"""A long request has several parts, and the skills for one would crowd out those for another."""
MAX_CHOICES, MAX_RANKED = 12, 5000
"""Of arguments, for one skill in one decision: those that are run, and those looked at."""


def open_folder(path: Path, api: Api) -> Folder:
    return Folder(path, [*api.names, *(skill.name for skill in api.skills)])


class Recall:
    """On a `real_robot`, only code that was approved for it is ever run, even in a dry run."""

    def __init__(
        self, path: Path, skills: Skills, warn: Callable[[str], object], real_robot: str = ""
    ) -> None:
        self._api, self._warn, self._real_robot = Api(skills), cache(warn), real_robot
        self._folder, self._index = open_folder(path, self._api), Index(path)
        self._shelf, self._contained = Shelf(), set[str]()

    def warm_up(self) -> None:
        self._index.nearest("", self._usable(), RECALLED)

    def recall(self, situation: Situation) -> Iterator[Routine]:
        scene, wanted = situation.scene, situation.wanted
        asked = {(each.predicate, each.args) for each in wanted}

        def may_serve(move: Step) -> bool:
            """Anything may be set aside on the way."""
            placed = (e for e in self._api.skills.effects(move) if e.predicate in PLACEMENTS)
            return all(e.args[1] == TABLE or (e.predicate, e.args) in asked for e in placed)

        for skill in self._index.nearest(situation.instruction, self._usable(), RECALLED):
            program, digest = self._shelf.program(skill.name), self._shelf.digest(skill.name)
            for args in _arguments(skill, scene, wanted) if digest not in self._contained else ():
                try:
                    moves = sandbox.dry_run(program, args, self._api, scene, may_serve)
                except sandbox.ContainedError as error:
                    self._warn(f"the learned skill {skill.name} is left out: {error}")
                    self._contained.add(digest)
                    break
                except RefusedError:
                    continue
                step = Step(skill.name, args, skill.aim.words(args))
                yield Routine(step, moves, skill.reliability, digest)

    def run(self, step: Step, scene: Callable[[], Scene]) -> Generator[Step, None, None]:
        """As it was when it was recalled, whatever has become of its file."""
        return sandbox.run(self._shelf.program(step.skill), step.args, self._api, scene)

    def _usable(self) -> list[LearnedSkill]:
        shelf = self._shelf = self._folder.shelf()
        for problem in shelf.problems.values():
            self._warn(f"a learned skill is left out: {problem}")
        if not self._real_robot:
            return list(shelf)
        approved = approvals.approved(self._real_robot) if shelf.skills else {}
        usable = [skill for skill in shelf if approved.get(skill.name) == shelf.digest(skill.name)]
        if left_out := len(shelf.skills) - len(usable):
            self._warn(f"{left_out} learned skills are not approved; see `saycan skills approve`")
        return usable


def library_for(
    setting: str, skills: Skills, warn: Callable[[str], object], real_robot: str = ""
) -> Recall | None:
    folder = library_folder(setting)
    return Recall(folder, skills, warn, real_robot) if folder else None


def _arguments(skill: LearnedSkill, scene: Scene, wanted: Goal) -> list[tuple[str, ...]]:
    """From what is still to be done: its names, and its things' colours, shapes and places.

    The earlier a part of the goal, the sooner its words are tried. Any other thing comes last,
    since it may be a landmark or an exception.
    """
    words: list[str] = []
    for each in unmet(wanted, scene):
        things = filter(None, map(scene.find, each.args[:1]))
        words += [*each.args, *(w for t in things for w in (t.color, t.shape, t.inside, *t.zones))]
    ranks = {
        word: n for n, word in enumerate(dict.fromkeys([*words, *(t.name for t in scene.things)]))
    }
    choices = (
        sorted(ranks.keys() & kinds.members(kind, scene), key=ranks.__getitem__)
        for _, kind in skill.params
    )
    every = itertools.islice(itertools.product(*choices), MAX_RANKED)
    distinct = (args for args in every if len(set(args)) == len(args))
    return heapq.nsmallest(MAX_CHOICES, distinct, key=lambda args: sum(ranks[a] for a in args))
