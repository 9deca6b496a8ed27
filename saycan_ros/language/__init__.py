"""Say: score options with a causal language model, and put instructions as goals.

Importing this package is cheap: torch is imported when a model is loaded.
"""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from saycan_ros.core.defaults import DEFAULT_MODEL

if TYPE_CHECKING:
    from saycan_ros.core.skill import Skills
    from saycan_ros.language.model import Model
    from saycan_ros.language.translator import Translator

__all__ = ["DEFAULT_MODEL", "fetch_model", "load_language", "load_model"]


def fetch_model(model_id: str | Path) -> Path:
    """The folder of a causal model, downloaded if need be. BadInputError says why there is none."""
    from saycan_ros.language.hub import fetch

    return fetch(str(model_id))


def load_model(model_id: str | Path, dtype: str = "auto") -> Model:
    """The model with this hub id or in this folder, on CUDA where there is one.

    `dtype` is "auto", "float32", "bfloat16" or "float16".
    """
    folder = fetch_model(model_id)  # First, so that a wrong name does not wait for torch.
    # torch's threads spin while they wait for each other, which is ruinous on cores that are
    # shared with other nodes. OpenMP reads this when torch is first imported.
    os.environ.setdefault("GOMP_SPINCOUNT", "1000")
    from saycan_ros.language.model import Model
    from saycan_ros.language.weights import load

    return Model(*load(folder, dtype))


def load_language(model_id: str | Path, skills: Skills) -> Translator:
    """An implementation of `core.ports.Language` on that model."""
    model = load_model(model_id)
    from saycan_ros.language.translator import Translator

    return Translator(model, skills)
