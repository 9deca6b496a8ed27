"""A value model's file, as far as it can be checked without torch."""

import hashlib
import json
from pathlib import Path
from typing import Literal

from safetensors import SafetensorError, safe_open

from saycan_ros.core.errors import BadInputError
from saycan_ros.settings.files import data_folder, user_path
from saycan_ros.settings.schema import Number, Strict, validated

SHIPPED = Path(__file__).with_name("shipped.safetensors")
AUTO, OURS, RULES = "auto", "shipped", "rules"
KEY = "saycan_value"
DEFAULT_ENCODER = "microsoft/resnet-50"


class Card(Strict):
    format: Literal[1] = 1
    encoder: str
    hands: tuple[str, ...]
    base_rates: dict[str, Number]
    """Each trained skill's share of successes."""
    base_rate: Number
    trials: int
    real: bool = False
    """It has learned from a real camera."""
    adapted_on: tuple[str, ...] = ()
    """A digest of each trial that `finetune` fitted it to."""


def lab_model() -> Path:
    return data_folder() / "value.safetensors"


def choose(setting: str, real: bool) -> Path | None:
    """None for the hard checks alone. AUTO is the lab's own model for a real arm, if it has one."""
    if setting.lower() == RULES:
        return None
    if setting.lower() == AUTO and real and lab_model().exists():
        return lab_model()
    return SHIPPED if setting.lower() in (AUTO, OURS) else user_path(setting)


def version(setting: str, real: bool) -> str:
    """A digest of the model that `setting` names. It refuses a file that is none."""
    if (path := choose(setting, real)) is None:
        return RULES
    read_card(path)
    return hashlib.sha256(path.read_bytes()).hexdigest()[:12]


def read_card(path: Path) -> Card:
    if not path.is_file():
        raise BadInputError(f"{path}: no such value model; give a file, {OURS} or {RULES}")
    try:
        with safe_open(path, "numpy") as file:
            content = json.loads((file.metadata() or {})[KEY])
    except KeyError as error:
        raise BadInputError(f"{path} is not a value model from `saycan value`") from error
    except (OSError, SafetensorError, ValueError) as error:
        raise BadInputError(f"{path} is cut off, or is not a value model: {error}") from error
    return validated(Card, content, path)
