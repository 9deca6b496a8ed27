"""Loads a transformers model by name: from disk if it is there, and never from a pickle."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch
from huggingface_hub import try_to_load_from_cache
from transformers.utils import logging

from saycan_ros.core.errors import BadInputError

WEIGHTS = "model.safetensors"
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


@contextlib.contextmanager
def loading(role: str, name: str) -> Iterator[dict[str, Any]]:
    """Gives the options for `from_pretrained`, and turns any failure into one line."""
    logging.disable_progress_bar()
    logging.set_verbosity_error()
    try:
        here = Path(name).is_dir() or isinstance(try_to_load_from_cache(name, WEIGHTS), str)
        yield {"local_files_only": here, "trust_remote_code": False}
    except BadInputError:
        raise
    except Exception as error:  # The hub's and each model's errors have no common type.
        cause = str(error).strip().partition("\n")[0]
        raise BadInputError(f"cannot load the {role} {name}: {cause}") from error


def whole(loaded: Any) -> Any:
    """The model, from `from_pretrained` with its notes. Missing weights would be left random."""
    model, notes = loaded
    if missing := sorted(notes["missing_keys"]):
        raise ValueError(f"it has no weights for {missing[0]}")
    return model.to(DEVICE).eval()
