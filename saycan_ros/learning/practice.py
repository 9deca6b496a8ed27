"""Puts the Voyager loop together from settings, and runs it for a while."""

import contextlib
import itertools
import re
import time
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from pathlib import Path

from saycan_ros.core.decision import clean_instruction
from saycan_ros.core.errors import BadInputError, RefusedError
from saycan_ros.core.lesson import Lesson
from saycan_ros.core.shapes import SHAPES
from saycan_ros.language import load_language, load_model, syntax
from saycan_ros.language.adapter import is_server
from saycan_ros.language.grounding import ANYTHING
from saycan_ros.language.reader import Reader
from saycan_ros.learning import approvals, chart, trial
from saycan_ros.learning.aim import Aim, generalised
from saycan_ros.learning.critic import critic_for
from saycan_ros.learning.curriculum import Curriculum
from saycan_ros.learning.journal import Journal, claimed
from saycan_ros.learning.loop import Voyager
from saycan_ros.learning.recall import open_folder
from saycan_ros.learning.writer import Writer
from saycan_ros.settings.files import library_folder
from saycan_ros.settings.parameters import LanguageParameters, LearnerParameters
from saycan_ros.settings.profile import load_profile


def folder_of(settings: LearnerParameters) -> Path:
    if (folder := library_folder(settings.library, create=True)) is None:
        raise BadInputError("practice needs a library, not `none`")
    return folder


class Practice:
    """Loads each model when it is first needed."""

    def __init__(self, settings: LearnerParameters) -> None:
        self._settings, self._path = settings, folder_of(settings)
        load_profile(settings.robot).require_simulation()
        self._robot, self._api = trial.bench(settings.robot)
        self._model = cache(lambda name: load_model(name, "fastest"))

    @cached_property
    def _reader(self) -> Reader:
        language = LanguageParameters(model=self._settings.model, adapter=self._settings.adapter)
        return load_language(language, self._api.skills).reader

    def _guided(self, name: str) -> bool:
        how = self._settings.writing
        guided = how == "guided" or (how == "auto" and not is_server(name))
        if guided and not self._model(name).scores:
            raise BadInputError(f"guided writing needs scores, and {name} gives none")
        return guided

    def understand(self, task: str) -> Aim:
        """The goal must do without a model, so "the cubes" become "the blocks" here."""
        task, reader = clean_instruction(task).lower(), self._reader
        try:
            clauses = reader.restatement(task)
        except RefusedError:  # In a skill, "a container" is whichever it is given.
            clauses = reader.restatement(task := re.sub(r"\ban?\b", "the", task))
        goal = "; ".join(map(str, clauses))
        for word in dict.fromkeys(re.findall(r"\b(?:all|a) (?:\w+ )*?(\w+)s (?:is\b|\()", goal)):
            if word not in (*SHAPES, *ANYTHING):
                shape = reader.synonym(word, list(SHAPES))
                task, goal = (re.sub(rf"\b{word}s\b", f"{shape}s", text) for text in (task, goal))
        return generalised(task, syntax.parse(goal))

    @contextlib.contextmanager
    def opened(self, tell: Callable[[str], None] = lambda _: None) -> Iterator[Voyager]:
        settings, robot, api = self._settings, self._robot, self._api
        teacher, writer, folder = settings.teacher, settings.writer, open_folder(self._path, api)
        record = {
            "robot": Path(approvals.robot_key(settings.robot)).stem,
            "model": settings.writer.rpartition("#")[2].rstrip("/").rpartition("/")[2],
        }
        with claimed(self._path), critic_for(settings) as critic:
            journal, understand = (
                Journal(self._path),
                None if self._guided(teacher) else self.understand,
            )
            yield Voyager(
                Curriculum(self._model(teacher), robot, api.skills, understand),
                Writer(self._model(writer), robot, api, folder, self._guided(writer), record),
                critic, folder, journal, settings.seed, tell,
            )  # fmt: skip


def lessons(
    voyager: Voyager, asked: Aim | None = None, iterations: int = 0, minutes: float = 0.0
) -> Iterator[Lesson]:
    """A limit of 0 is none. An iteration that has begun is finished."""
    end_s = time.monotonic() + 60 * minutes
    for done in itertools.count(1):
        lesson = voyager.iterate(asked)
        chart.draw(voyager.journal.lessons, voyager.library.path)
        yield lesson
        if asked or done == iterations or (minutes and time.monotonic() > end_s):
            return
