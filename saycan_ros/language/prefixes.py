"""Keeps the keys and values of a prompt's examples on disk, since a CPU takes long to make them."""

import contextlib
import hashlib
from pathlib import Path

import transformers
from safetensors import SafetensorError
from safetensors.torch import load_file, save

from saycan_ros.core.errors import BadInputError
from saycan_ros.language.context import Context
from saycan_ros.language.search import Tokens
from saycan_ros.language.weights import is_adapted
from saycan_ros.settings.files import cache_folder, write_bytes


def _path(network: transformers.PreTrainedModel, role: str) -> Path:
    """One file for each role of a model, so that a changed prompt replaces the old."""
    files = [(f.name, f.stat().st_size, f.stat().st_mtime_ns)
             for f in sorted(Path(str(network.name_or_path)).iterdir())]  # fmt: skip
    identity = repr((network.name_or_path, files, network.dtype, transformers.__version__))
    folder = cache_folder()
    return folder / f"{hashlib.sha256(identity.encode()).hexdigest()[:16]}-{role}.safetensors"


def warm(
    context: Context, network: transformers.PreTrainedModel, role: str, prompt: Tokens
) -> None:
    """Cache a prompt. A file that is missing, damaged or unwritable only costs the time."""
    path = _path(network, role)
    kept = network.device.type == "cpu" and not is_adapted(network)
    if kept:
        with contextlib.suppress(OSError, SafetensorError):
            context.restore(load_file(path))
    before = context.tokens_computed
    context.start(prompt)
    list(context.predict([()]))
    if kept and context.tokens_computed - before > 1 and (cached := context.snapshot()):
        with contextlib.suppress(BadInputError):
            write_bytes(path, save(cached))
