"""Find a model's files, on disk first, and check that it is one we can run. Imports no torch."""

import json
from pathlib import Path
from typing import Any

import huggingface_hub as hub
from huggingface_hub.errors import (
    GatedRepoError,
    HfHubHTTPError,
    HFValidationError,
    RepositoryNotFoundError,
)

from saycan_ros.core.errors import BadInputError
from saycan_ros.settings.files import user_path

CONFIG = "config.json"
WEIGHTS = ("model.safetensors", "pytorch_model.bin")
"""In order of preference. Either may be an index of shards instead."""
TOKENIZERS = ("tokenizer.json", "tokenizer.model", "vocab.json", "spiece.model")
SMALL_FILES = (
    *TOKENIZERS, "merges.txt", "tokenizer_config.json", "special_tokens_map.json",
    "added_tokens.json",
)  # fmt: skip
CAUSAL_ENDINGS = ("ForCausalLM", "LMHeadModel")
TIMEOUT_S = 15


def fetch(model_id: str) -> Path:
    folder = user_path(model_id)
    try:
        if not (model_id and folder.is_dir()):
            folder = _cached(model_id) or _download(model_id)
        _check_kind(model_id, folder)
        if missing := _missing(folder):
            raise BadInputError(f"the model {model_id} has no {missing}")
    except BadInputError:
        raise
    except Exception as error:  # The hub's HTTP client, and so its errors, vary by version.
        raise BadInputError(_explain(model_id, error)) from error
    return folder


def first_line(error: Exception) -> str:
    return next(iter(str(error).strip().splitlines()), type(error).__name__)


def _explain(model_id: str, error: Exception) -> str:
    if isinstance(error, HFValidationError):
        return f"the model {model_id!r} is neither a folder nor a hub id such as OWNER/NAME"
    if isinstance(error, GatedRepoError):
        return f"the model {model_id} is gated: accept its terms and run `hf auth login`"
    if isinstance(error, HfHubHTTPError):
        status = error.response.status_code
        if isinstance(error, RepositoryNotFoundError) or status in (401, 403, 404):
            return f"unknown model {model_id}: no such folder, and the hub answers {status}"
    return f"the model {model_id} is not on this machine and was not fetched: {first_line(error)}"


def _cached(model_id: str) -> Path | None:
    config = hub.try_to_load_from_cache(model_id, CONFIG)
    if isinstance(config, str) and not _missing(Path(config).parent):
        return Path(config).parent
    return None


def _download(model_id: str) -> Path:
    # One bounded request, so that a dead network is reported at once and not after retries.
    hub.get_hf_file_metadata(hub.hf_hub_url(model_id, CONFIG), timeout=TIMEOUT_S)
    folder = Path(hub.hf_hub_download(model_id, CONFIG)).parent
    _check_kind(model_id, folder)
    offered = hub.list_repo_files(model_id)
    indexes = [name for kind in WEIGHTS for name in (kind, f"{kind}.index.json") if name in offered]
    # Weights come last: once they are whole, `_cached` takes the rest to be there.
    for name in [name for name in SMALL_FILES if name in offered] + indexes[:1]:
        hub.hf_hub_download(model_id, name)
    for name in _weight_files(folder):
        hub.hf_hub_download(model_id, name)
    return folder


def _weight_files(folder: Path) -> list[str]:
    for name in WEIGHTS:
        if (folder / name).is_file():
            return [name]
        if (index := folder / f"{name}.index.json").is_file():
            return sorted(set(_read(index).get("weight_map", {}).values()))
    return []


def _missing(folder: Path) -> str:
    if not any((folder / name).is_file() for name in TOKENIZERS):
        return TOKENIZERS[0]
    weights = _weight_files(folder) or WEIGHTS[:1]
    return next((name for name in weights if not (folder / name).is_file()), "")


def _check_kind(model_id: str, folder: Path) -> None:
    config = _read(folder / CONFIG)
    kinds = config.get("architectures") or []
    endings = ("ForConditionalGeneration",) if config.get("is_encoder_decoder") else CAUSAL_ENDINGS
    if kinds and not any(kind.endswith(endings) for kind in kinds):
        raise BadInputError(
            f"the model {model_id} is a {kinds[0]}, not a causal or encoder-decoder language model"
        )


def _read(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError) as error:
        raise BadInputError(f"cannot read the model's {path}: {first_line(error)}") from error
