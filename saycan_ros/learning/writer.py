"""Writes a skill for a task: a how-to, the nearest skills by it, a name, code and a description."""

import ast
import builtins
import itertools
import re
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from saycan_ros.core.errors import RefusedError
from saycan_ros.language.backend import Backend
from saycan_ros.language.grounding import words_of
from saycan_ros.language.prompts import one_line
from saycan_ros.learning import cases, drafting, index, prompts, sandbox, skill_file
from saycan_ros.learning.aim import Aim
from saycan_ros.learning.api import Api, Function
from saycan_ros.learning.cases import Case
from saycan_ros.learning.critic import Review
from saycan_ros.learning.library import Folder, Shelf
from saycan_ros.learning.skill_file import Header, LearnedSkill
from saycan_ros.learning.statements import Grammar
from saycan_ros.motion.robot import Robot

CASES, COUNTEREXAMPLES, SAMPLES, TEMPERATURE = 8, 3, 6, 0.7


@dataclass(frozen=True)
class Brief:
    """All that is settled before the first attempt."""

    aim: Aim
    name: str
    how_to: str
    nearest: tuple[LearnedSkill, ...]
    cases: tuple[Case, ...]
    seed: int


class Writer:
    """A model that is not `guided` writes freely."""

    def __init__(
        self,
        model: Backend,
        robot: Robot,
        api: Api,
        folder: Folder,
        guided: bool,
        record: Mapping[str, str] = {},
    ) -> None:
        """`record` goes into each skill's file."""
        self._coder, self._talker = model.fork(), model.fork()
        self._robot, self._api, self._folder, self._guided = robot, api, folder, guided
        self._index, self._record = index.Index(folder.path), record

    def brief(self, aim: Aim, shelf: Shelf, name: str, *key: object) -> Brief:
        """`name` is that of the skill to improve on, if there is one."""
        scenes = cases.series(aim, self._robot, self._api.skills, "writing", *key)
        chosen, seed = (
            tuple(itertools.islice(scenes, CASES)),
            zlib.crc32(repr(key).encode()) % 2**24,
        )
        how_to = self.how_to(aim, seed)
        others = [skill for skill in shelf if name not in shelf.needed(skill.name)]
        nearest = self.retrieved(f"{aim.words()}. {how_to}", others)
        return Brief(aim, name or self._name(aim, seed), how_to, nearest, chosen, seed)

    def how_to(self, aim: Aim, seed: int) -> str:
        prompt = f"{prompts.read('how_to')}Task: {aim.words()}\nHow:"
        return one_line(self._talker.sample(prompt, 1, TEMPERATURE / 2, seed)[0])

    def retrieved(self, text: str, skills: Sequence[LearnedSkill]) -> tuple[LearnedSkill, ...]:
        return tuple(self._index.nearest(text, skills))

    def write(self, brief: Brief, shelf: Shelf, reviews: Sequence[Review]) -> LearnedSkill:
        """The first new draft that passes the type check, or else the first, for its errors."""
        aim, tried = brief.aim, {review.code for review in reviews}
        header, drafts = Function(brief.name, aim.params).header, []
        for body in self._bodies(brief, shelf, reviews, header):
            code = header + body
            calls = drafting.called(code, [skill.name for skill in brief.nearest])
            fields = Header(format=1, task=aim.task, goal=aim.goal, calls=calls, **self._record)
            if code not in tried and _is_plain(code, brief.name):
                drafts.append(LearnedSkill(brief.name, aim.words(), fields, aim.params, code))
                try:
                    sandbox.check_types(shelf.with_skill(drafts[-1]).program(brief.name), self._api)
                except RefusedError:
                    continue
                return drafts[-1]
        if not drafts:
            raise RefusedError("the model found no new code that reaches the goal")
        return drafts[0]

    def described(self, skill: LearnedSkill, seed: int) -> LearnedSkill:
        """Of several sentences, the one that keeps nearest to the task."""
        task = skill.aim.words()
        prompt = f"{prompts.read('description')}{skill.code}\n# Task: {task}\n# Description:"
        lines = map(one_line, self._talker.sample(prompt, SAMPLES, TEMPERATURE / 2, seed))
        sentences = [line for line in lines if line.endswith(".")] or [task]
        return replace(skill, description=_nearest_first(task, sentences)[0])

    def _name(self, aim: Aim, seed: int) -> str:
        prompt = f"{prompts.read('naming')}# {aim.words()}\ndef"
        said = self._talker.sample(prompt, SAMPLES, TEMPERATURE, seed)
        plain = "_".join(re.findall("[a-z]+", " ".join(words_of(aim.words()))))[:50]
        names = [*_nearest_first(aim.words(), [s.strip().partition("(")[0] for s in said]), plain]
        names += [f"{plain or 'skill'}_{number}" for number in range(2, 1000)]
        taken = {
            *self._folder.reserved,
            *vars(builtins),
            *(p.stem for p in self._folder.path.glob("*")),
        }
        return next(n for n in names if skill_file.is_name(n) and "_" in n and n not in taken)

    def _bodies(
        self, brief: Brief, shelf: Shelf, reviews: Sequence[Review], header: str
    ) -> Iterator[str]:
        library = [f"# {skill.aim.words()}\n{skill.code}\n" for skill in brief.nearest]
        remarks = [f"Task: {brief.aim.words()}", f"Goal: {brief.aim.goal}", f"How: {brief.how_to}"]
        remarks += [line for review in reviews[-1:] for line in _feedback(review)]
        prompt = "\n".join([
            prompts.read("writer") + self._api.stubs(), *library,
            *(f"# {remark}" for remark in remarks), header,
        ])  # fmt: skip
        if not self._guided:
            return drafting.free(self._coder, prompt, brief.name, brief.seed + len(reviews))
        failed = [v.case for r in reviews for v in r.failures[:COUNTEREXAMPLES] if v.case]
        skills = {skill.function: shelf.program(skill.name) for skill in brief.nearest}
        grammar = Grammar(brief.aim, self._api, [*brief.cases, *failed], skills)
        return drafting.guided(self._coder, prompt, grammar)


def _nearest_first(task: str, texts: list[str]) -> list[str]:
    first, *vectors = index.embedded([task, *(text.replace("_", " ") for text in texts)])
    return sorted(texts, key=lambda text: -float(first @ vectors[texts.index(text)]))


def _is_plain(code: str, name: str) -> bool:
    """One function, as a skill's file may hold it."""
    try:
        tree = ast.parse(code)
        skill_file.function_in(tree, name)
    except (MemoryError, RecursionError, SyntaxError, ValueError):
        return False
    return len(tree.body) == 1 and len(code.encode()) < skill_file.MAX_BYTES / 2


def _feedback(review: Review) -> Iterator[str]:
    yield "This attempt failed:"
    yield from review.code.splitlines()
    for verdict in review.failures[:1]:
        parts = {
            "It was given": ", ".join(verdict.case.args if verdict.case else ()),
            "The arm did": "; ".join(verdict.moves),
            "Error": verdict.error,
            "Critic": verdict.critique,
        }
        yield from (one_line(f"{title}: {text}") for title, text in parts.items() if text)
