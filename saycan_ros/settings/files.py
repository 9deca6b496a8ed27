"""Finds, reads and writes the files that users keep."""

import os
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel

from saycan_ros.core.errors import BadInputError
from saycan_ros.settings.plain_yaml import parse_yaml

CONFIG_DIR = Path(__file__).parent.parent / "config"
MAX_FILE_BYTES = 1_000_000


def user_path(written: str | Path) -> Path:
    """With `~` expanded. `Path.expanduser` would raise on a slip such as `~scenes/a.yaml`."""
    return Path(os.path.expanduser(written))  # noqa: PTH111


def data_folder() -> Path:
    """Where a lab's trials and its adapted value model are kept."""
    return user_path(os.environ.get("XDG_DATA_HOME") or "~/.local/share") / "saycan_ros"


def cache_folder() -> Path:
    """For what can be made again."""
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "saycan_ros")


def library_folder(setting: str, create: bool = False) -> Path | None:
    """Of learned skills. One that is named must be there, unless it is about to be made."""
    if setting.lower() in ("auto", "none"):
        return data_folder() / "skills" if setting.lower() == "auto" else None
    folder = user_path(setting)
    if not (setting and (folder.is_dir() or (create and not folder.exists()))):
        raise BadInputError(f"the library {setting!r} is not a folder")
    return folder.resolve()


def require_new_bag(folder: Path) -> None:
    folder = user_path(folder)
    if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
        raise BadInputError(f"{folder} exists, and a bag is never overwritten; give a new folder")


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        with user_path(path).open("rb") as file:
            raw = file.read(limit + 1)
    except OSError as error:
        raise BadInputError(f"{path}: {error.strerror}") from error
    if len(raw) > limit:
        raise BadInputError(f"{path}: larger than the limit of {limit} bytes")
    return raw


def read_yaml(path: Path) -> dict[str, Any]:
    if not isinstance(content := parse_yaml(read_bytes(path), path), dict):
        raise BadInputError(f"{path}: expected `key: value` lines at the top level")
    return content


def write_bytes(path: Path, content: bytes) -> None:
    """All of it or none of it, even if the process is killed."""
    draft = path.parent / f".{path.name}.{os.getpid()}.part"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise BadInputError(f"cannot write {path}: {error.strerror}") from error


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode())


def write_yaml(path: Path, content: BaseModel) -> None:
    text = yaml.safe_dump(content.model_dump(), sort_keys=False, default_flow_style=None)
    if len(text) > MAX_FILE_BYTES:  # It could never be read again.
        raise BadInputError(f"{path} would be larger than the limit of {MAX_FILE_BYTES} bytes")
    write_text(path, text)
