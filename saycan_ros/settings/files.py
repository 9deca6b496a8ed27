"""Reads the YAML files that users write, strictly, into typed models."""

import os
from collections.abc import Hashable
from pathlib import Path
from typing import Annotated, Any, TypeVar

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

from saycan_ros.core.errors import BadInputError

CONFIG_DIR = Path(__file__).parent.parent / "config"
MAX_FILE_BYTES = 1_000_000


def data_folder() -> Path:
    """Where a lab's trials and its adapted value model are kept."""
    return Path(os.environ.get("XDG_DATA_HOME") or "~/.local/share").expanduser() / "saycan_ros"


def library_folder(setting: str, create: bool = False) -> Path | None:
    """Of learned skills. One that is named must be there, unless it is about to be made."""
    if setting.lower() in ("auto", "none"):
        return data_folder() / "skills" if setting.lower() == "auto" else None
    folder = Path(setting).expanduser()
    if not (setting and (folder.is_dir() or (create and not folder.exists()))):
        raise BadInputError(f"the library {setting!r} is not a folder")
    return folder.resolve()


def require_new_bag(folder: Path) -> None:
    folder = folder.expanduser()
    if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
        raise BadInputError(f"{folder} exists, and a bag is never overwritten; give a new folder")


def _not_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("expected a number")
    return value


Number = Annotated[float, BeforeValidator(_not_boolean)]


class Strict(BaseModel):
    """A section of a user's file: a mistyped key is an error, and so are NaN and infinity."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, str_strip_whitespace=True
    )


Model = TypeVar("Model", bound=BaseModel)


class _Loader(yaml.SafeLoader):
    """Refuses a repeated key, of which plain YAML would silently keep the last."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        keys = [key for key, _ in node.value if isinstance(key, yaml.ScalarNode)]
        seen: set[str] = set()
        for key in keys:
            if key.value in seen:
                problem = f"the key {key.value!r} appears twice"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            seen.add(key.value)
        return super().construct_mapping(node, deep)


def read_yaml(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_FILE_BYTES + 1)
        if len(raw) > MAX_FILE_BYTES:
            raise BadInputError(f"{path}: larger than the limit of {MAX_FILE_BYTES} bytes")
        content = yaml.load(raw, _Loader)
    except OSError as error:
        raise BadInputError(f"{path}: {error.strerror}") from error
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise BadInputError(f"{path}{line}: not valid YAML: {error.problem}") from error
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise BadInputError(f"{path}: not valid YAML: {' '.join(str(error).split())}") from error
    if not isinstance(content, dict):
        raise BadInputError(f"{path}: expected `key: value` lines at the top level")
    return content


def write_text(path: Path, text: str) -> None:
    """All of it or none of it, even if the process is killed."""
    draft = path.parent / f".{path.name}.part"
    try:
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise BadInputError(f"{path}: {error.strerror}") from error


def write_yaml(path: Path, content: BaseModel) -> None:
    write_text(path, yaml.safe_dump(content.model_dump(), sort_keys=False, default_flow_style=None))


def validated(model: type[Model], content: object, source: object) -> Model:
    """`content` as `model`, or one line that names the source, the key and what is wrong."""
    try:
        return model.model_validate(content)
    except ValidationError as error:
        # A mistyped key also leaves the right one missing; the typo is the cause.
        first = min(error.errors(), key=lambda entry: entry["type"] != "extra_forbidden")
        where = "".join(f"[{p}]" if isinstance(p, int) else f".{p}" for p in first["loc"])
        message = first["msg"].removeprefix("Value error, ")
        if first["type"] == "extra_forbidden":
            message = "unknown key"
        elif isinstance(first["input"], str | int | float):
            message += f", got {first['input']!r:.60}"
        raise BadInputError(": ".join(filter(None, (str(source), where[1:], message)))) from error
