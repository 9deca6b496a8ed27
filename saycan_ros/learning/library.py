"""A folder of learned skills, one file each. The files are all that there is to know."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from saycan_ros.core.errors import BadInputError
from saycan_ros.learning import skill_file
from saycan_ros.learning.sandbox import Program
from saycan_ros.learning.skill_file import LearnedSkill
from saycan_ros.settings.files import write_text

MAX_SKILLS, MAX_DEPTH = 5000, 20


@dataclass(frozen=True)
class Shelf:
    """The skills at one moment."""

    skills: Mapping[str, LearnedSkill] = field(default_factory=dict)
    problems: Mapping[str, str] = field(default_factory=dict)
    """Why each other file cannot be used."""

    def __iter__(self) -> Iterator[LearnedSkill]:
        return iter(self.skills.values())

    def __getitem__(self, name: str) -> LearnedSkill:
        if name not in self.skills:
            known = ", ".join(list(self.skills)[:30]) or "none"
            raise BadInputError(
                self.problems.get(name, f"there is no skill {name}; known: {known}")
            )
        return self.skills[name]

    def with_skill(self, skill: LearnedSkill) -> "Shelf":
        return Shelf({**self.skills, skill.name: skill}, self.problems)

    def needed(self, name: str) -> list[str]:
        """All that it calls, however indirectly, each after its own; and last itself."""
        order: dict[str, None] = {}

        def visit(each: str, trail: tuple[str, ...]) -> None:
            if each in trail or len(trail) > MAX_DEPTH:
                raise BadInputError(f"{name} calls {each} in a circle, or {MAX_DEPTH} skills deep")
            if each not in self.skills:
                raise BadInputError(f"{name} calls {each}, which is missing or cannot be used")
            if each not in order:
                for called in self.skills[each].header.calls:
                    visit(called, (*trail, each))
                order[each] = None

        visit(name, ())
        return list(order)

    def dependants(self, name: str) -> list[str]:
        return [other for other in self.skills if other != name and name in self.needed(other)]

    def program(self, name: str) -> Program:
        return Program("\n\n".join(self.skills[each].code for each in self.needed(name)), name)

    def digest(self, name: str) -> str:
        return hashlib.sha256(self.program(name).code.encode()).hexdigest()


class Folder:
    """`reserved` are the names that the API and the declared skills have."""

    def __init__(self, path: Path, reserved: Iterable[str]) -> None:
        self.path, self.reserved = path, {*reserved, "done", "arguments"}
        self._read: tuple[object, Shelf] = None, Shelf()

    def shelf(self) -> Shelf:
        """As the files are now. One that is unsound is left out, with all that calls it."""
        paths = sorted(p for p in self.path.glob("[!._]*.[pP][yY]") if p.is_file())
        if len(paths) > MAX_SKILLS:
            raise BadInputError(f"{self.path} has more than the limit of {MAX_SKILLS} skills")
        state = [(p, (s := p.stat()).st_ino, s.st_ctime_ns, s.st_size) for p in paths]
        if state != self._read[0]:
            self._read = state, self._shelf_of(paths)
        return self._read[1]

    def _shelf_of(self, paths: list[Path]) -> Shelf:
        skills, problems = {}, {}
        for path in paths:
            try:
                if path.suffix != ".py":
                    raise BadInputError(f"{path}: end its name in .py, in small letters")
                if path.stem in self.reserved:
                    raise BadInputError(f"{path}: the skill API has that name")
                skills[path.stem] = skill_file.read(path)
            except BadInputError as error:
                problems[path.stem] = str(error)
        for name in skills:
            try:
                Shelf(skills).needed(name)
            except BadInputError as error:
                problems[name] = f"{self.path}: {error}"
        return Shelf({n: skill for n, skill in skills.items() if n not in problems}, problems)

    def keep(self, skill: LearnedSkill) -> None:
        write_text(self.path / f"{skill.name}.py", skill.text())

    def remove(self, name: str) -> None:
        if name not in (shelf := self.shelf()).problems:
            _ = shelf[name]
        if dependants := shelf.dependants(name):
            raise BadInputError(f"{name} is called by {', '.join(dependants)}; remove those first")
        try:
            (self.path / f"{name}.py").unlink()
        except OSError as error:
            raise BadInputError(f"{error.filename}: {error.strerror}") from error
