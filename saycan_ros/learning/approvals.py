"""Which code a user has allowed on which real robot. It is kept apart from any library, so that
a shared folder cannot approve itself."""

from pathlib import Path
from typing import Literal

from pydantic import Field

from saycan_ros.settings.files import data_folder, read_yaml, write_yaml
from saycan_ros.settings.profile import SHIPPED, profile_path
from saycan_ros.settings.schema import Strict, validated


class _File(Strict):
    format: Literal[1] = 1
    robots: dict[str, dict[str, str]] = Field(default_factory=dict)
    """For each robot and skill, the digest of its code and of all that it calls."""


def robot_key(robot: str) -> str:
    """A shipped profile's name, or a user's profile's full path."""
    path = profile_path(robot).resolve()
    return path.stem if path.parent == SHIPPED.resolve() else str(path)


def _path() -> Path:
    return data_folder() / "approved-skills.yaml"


def _read() -> _File:
    return validated(_File, read_yaml(_path()), _path()) if _path().exists() else _File()


def approved(robot: str) -> dict[str, str]:
    return _read().robots.get(robot_key(robot), {})


def set_approved(robot: str, digests: dict[str, str]) -> None:
    _path().parent.mkdir(parents=True, exist_ok=True)
    write_yaml(_path(), _File(robots=_read().robots | {robot_key(robot): digests}))
