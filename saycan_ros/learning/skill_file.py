"""A learned skill as a Python file. It is parsed here, and run only in the sandbox."""

import ast
import io
import json
import keyword
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

from pydantic import Field, model_validator

from saycan_ros.core.errors import BadInputError
from saycan_ros.language import syntax
from saycan_ros.learning import kinds
from saycan_ros.learning.aim import SLOT, Aim
from saycan_ros.learning.api import Function
from saycan_ros.settings.files import read_bytes
from saycan_ros.settings.schema import Strict, validated

MAX_BYTES, HEADER = 20_000, "SKILL"
NAME = re.compile(r"[a-z][a-z0-9_]{2,59}")


class Header(Strict):
    format: Literal[1]
    task: str = Field(min_length=1, max_length=1000)
    goal: str = Field(max_length=1000)
    calls: tuple[str, ...] = ()
    robot: str = ""
    model: str = ""
    tried: int = Field(0, ge=0)
    passed: int = Field(0, ge=0)

    @model_validator(mode="after")
    def _sound(self) -> Self:
        if not (syntax.is_answer(f" {self.goal}\n") and syntax.parse(self.goal)):
            raise ValueError("goal: it is not in the goal language")
        if self.passed > self.tried or not self.task.isprintable():
            raise ValueError("passed must not exceed tried, and the task must be one line")
        return self


@dataclass(frozen=True)
class LearnedSkill:
    name: str
    description: str
    header: Header
    params: tuple[tuple[str, str], ...]
    code: str

    @property
    def aim(self) -> Aim:
        return Aim(self.header.task, self.header.goal, self.params)

    @property
    def function(self) -> Function:
        return Function(self.name, self.params, self.aim.words())

    @property
    def reliability(self) -> float:
        """By the rule of succession, so that eight of eight is not certainty."""
        return (self.header.passed + 1) / (self.header.tried + 2)

    def text(self) -> str:
        description = self.description.replace("\\", "/").replace('"', "'")
        fields = self.header.model_dump().items()
        lines = (
            f'    "{key}": {json.dumps(value, ensure_ascii=False)},\n' for key, value in fields
        )
        return f'"""{description}"""\n\n{HEADER} = {{\n{"".join(lines)}}}\n\n\n{self.code}\n'


def is_name(name: str) -> bool:
    return bool(NAME.fullmatch(name)) and not keyword.iskeyword(name)


def function_in(tree: ast.Module, name: str) -> ast.FunctionDef:
    """Raises ValueError unless the module's last statement is that function, with no import."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            raise ValueError(f"line {node.lineno}: a skill can import nothing")
    function = tree.body[-1] if tree.body else None
    if not isinstance(function, ast.FunctionDef) or function.name != name:
        raise ValueError(f"it must end with a function called {name}")
    given = function.args
    if (
        function.decorator_list
        or given.defaults
        or len(given.args) != len([*ast.iter_child_nodes(given)])
    ):
        raise ValueError("the function must have plain parameters, and no decorator")
    return function


def read(path: Path) -> LearnedSkill:
    raw = read_bytes(path, MAX_BYTES)
    try:
        if not is_name(path.stem):
            raise ValueError("its name must be 3 to 60 small letters, digits and underscores")
        return _parsed(path, io.TextIOWrapper(io.BytesIO(raw), "utf-8-sig").read())
    except UnicodeDecodeError as error:
        raise BadInputError(f"{path}: it is not UTF-8; save it so") from error
    except SyntaxError as error:
        raise BadInputError(f"{path}, line {error.lineno or 1}: {error.msg}") from error
    except (MemoryError, RecursionError, TypeError, ValueError) as error:
        raise BadInputError(f"{path}: {error}") from error


def _parsed(path: Path, text: str) -> LearnedSkill:
    tree = ast.parse(text)
    function, description = function_in(tree, path.stem), ast.get_docstring(tree)
    match tree.body:
        case [_, ast.Assign([ast.Name("SKILL")], ast.Dict() as fields), _] if description:
            content = ast.literal_eval(fields)
        case _:
            raise ValueError(f"it must hold a docstring, {HEADER} = {{...}} and one function")
    if len(content) < len(fields.keys):
        raise ValueError(f"a key of {HEADER} appears twice")
    header = validated(Header, content, path)
    params = tuple((a.arg, ast.unparse(a.annotation or ast.Name(""))) for a in function.args.args)
    for name, kind in params:
        if kind not in kinds.ARGUMENTS:
            raise ValueError(f"the type of {name} must be one of {', '.join(kinds.ARGUMENTS)}")
    for unknown in sorted(set(SLOT.findall(header.task + header.goal)) ^ {n for n, _ in params}):
        raise ValueError(f"{unknown} must be both a parameter, and named in the task or the goal")
    lines = text.split("\n")[function.lineno - 1 : function.end_lineno]
    code = "\n".join(line.rstrip() for line in lines)
    return LearnedSkill(path.stem, " ".join(description.split()), header, params, code)
