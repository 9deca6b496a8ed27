"""Say: score options with a language model, and read instructions as goals.

Importing this package is cheap: torch is imported when a model is loaded.
"""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from saycan_ros.core.defaults import DEFAULT_MODEL
from saycan_ros.language.adapter import choose, fingerprint, is_server, read_card

if TYPE_CHECKING:
    from saycan_ros.core.skill import Skills
    from saycan_ros.language.backend import Backend
    from saycan_ros.language.translator import Translator
    from saycan_ros.settings.parameters import LanguageParameters

__all__ = ["DEFAULT_MODEL", "check_language", "fetch_model", "load_language", "load_model"]


def fetch_model(model_id: str | Path) -> Path:
    """The folder of a model, downloaded if need be. BadInputError says why there is none."""
    from saycan_ros.language.hub import fetch

    return fetch(str(model_id))


def load_model(model_id: str | Path, dtype: str = "auto", adapter: Path | None = None) -> Backend:
    """Exactly the model named: a hub id, a folder, or a server's address. CUDA is used if present.

    `dtype` is "auto", "float32", "bfloat16", "float16", or "fastest", which may cost exactness.
    """
    if is_server(model_id):
        from saycan_ros.language.server import ServerModel

        return ServerModel(str(model_id))
    folder = fetch_model(model_id)  # First, so that a wrong name does not wait for torch.
    # torch's threads spin while they wait for each other, which is ruinous on cores that are
    # shared with other nodes. OpenMP reads this when torch is first imported.
    os.environ.setdefault("GOMP_SPINCOUNT", "1000")
    from saycan_ros.language.model import Model
    from saycan_ros.language.seq2seq import Seq2SeqModel
    from saycan_ros.language.weights import load

    network, tokenizer = load(folder, dtype, adapter)
    return (Seq2SeqModel if network.config.is_encoder_decoder else Model)(network, tokenizer)


def check_language(settings: LanguageParameters) -> None:
    """Fetch the model or reach its server, so that a wrong setting is named before nodes start."""
    (load_model if is_server(settings.model) else fetch_model)(settings.model)
    choose(settings.model, settings.adapter)


def language_version(settings: LanguageParameters) -> str:
    """The model's revision on the hub, or else its folder's name, and the adapter's digest."""
    adapter = choose(settings.model, settings.adapter)
    revision = "a server" if is_server(settings.model) else fetch_model(settings.model).name[:12]
    return f"{revision} {fingerprint(adapter)}" if adapter else revision


def load_language(settings: LanguageParameters, skills: Skills) -> Translator:
    """An implementation of `core.ports.Language`, with its prompts' beginnings cached."""
    from saycan_ros.language.say import Sampling
    from saycan_ros.language.translator import Translator

    adapter = choose(settings.model, settings.adapter)
    model = load_model(settings.model, adapter=adapter)
    sampling = Sampling(settings.samples, settings.temperature, settings.seed)
    samples = settings.candidates == "sampled" or not model.scores
    language = Translator(
        model, skills, read_card(adapter) if adapter else None, sampling if samples else None
    )
    language.warm_up()
    return language
