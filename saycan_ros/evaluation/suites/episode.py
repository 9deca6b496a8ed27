"""One trial of a suite: a scene, an instruction, and how the result is judged."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from saycan_ros.core.errors import BadInputError
from saycan_ros.core.scene import Scene
from saycan_ros.settings.files import read_yaml

GOAL, REFUSAL, QUESTION = "goal", "refusal", "question"
SPLITS = ("tuning", "reporting")
UNSEEN, NEW_NAMES, CLEAR = "unseen", "new names", "clear"

Check = Callable[[Scene, Scene], bool]


@dataclass(frozen=True)
class Episode:
    id: str
    """Stable, and unique within its suite and split."""
    task: str
    instruction: str
    content: dict[str, Any]
    """As in a scene file."""
    expects: str
    """GOAL; REFUSAL, where no success may be claimed; or QUESTION, where asking is right."""
    check: Check
    """Judges the true start and final scenes. For a QUESTION, by what the user really meant."""
    tags: frozenset[str] = frozenset()


def read_split(stem: str, split: str) -> dict[str, Any]:
    """The wordings of one split. Each has its own file, so that tuning need not see the other."""
    if split not in SPLITS:
        raise BadInputError(f"there is no split called {split!r}; use {' or '.join(SPLITS)}")
    return read_yaml(Path(__file__).with_name(f"{stem}_{split}.yaml"))
