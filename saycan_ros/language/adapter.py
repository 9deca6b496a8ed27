"""An adapter's folder: LoRA weights as `peft` writes them, and what they were trained for."""

import hashlib
from pathlib import Path
from typing import Literal

from pydantic import Field

from saycan_ros.core.errors import BadInputError
from saycan_ros.settings.files import read_yaml, user_path, write_text
from saycan_ros.settings.schema import Number, Strict, validated

SHIPPED = Path(__file__).with_name("shipped_adapter")
CARD, WEIGHTS, CONFIG = "saycan.json", "adapter_model.safetensors", "adapter_config.json"
AUTO, NONE, OURS = "auto", "none", "shipped"
UNCALIBRATED = 0.25


class Card(Strict):
    format: Literal[1] = 1
    base: str
    skills: tuple[str, ...]
    """Those whose steps it was trained on."""
    threshold: Number = Field(gt=0.0, lt=1.0)
    """A reading that is at least this probable is one to consider."""
    words: tuple[str, ...] = ()
    """Those of a lab's own goals, which it may write though the user has not said them."""
    recipe: tuple[str, ...] = ()

    def save(self, folder: Path) -> None:
        write_text(folder / CARD, self.model_dump_json(indent=2) + "\n")


def read_card(folder: Path) -> Card:
    for name in (CARD, WEIGHTS, CONFIG):
        if not (folder / name).is_file():
            raise BadInputError(f"{folder} is not an adapter from `saycan adapt`: it has no {name}")
    return validated(Card, read_yaml(folder / CARD), folder / CARD)


def fingerprint(folder: Path) -> str:
    content = b"".join((folder / name).read_bytes() for name in (CARD, WEIGHTS))
    return hashlib.sha256(content).hexdigest()[:12]


def is_server(model_id: str | Path) -> bool:
    return str(model_id).lower().startswith(("http://", "https://"))


def choose(model_id: str, adapter: str) -> Path | None:
    """The adapter's folder. AUTO is the shipped one if it was made for this model, else none.

    A server is taken at the user's word to have the adapter that they name.
    """
    if (word := adapter.lower()) == NONE:
        return None
    folder = SHIPPED if word in (AUTO, OURS) else user_path(adapter)
    base = read_card(folder).base
    if base.lower() == model_id.lower() or (is_server(model_id) and word != AUTO):
        return folder
    if word == AUTO:
        return None
    raise BadInputError(f"the adapter {adapter} was made for {base}, not for {model_id}")
