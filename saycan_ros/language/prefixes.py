"""Keeps the keys and values of a prompt's examples on disk, since a CPU takes long to make them."""

import contextlib
import hashlib
import os
import tempfile
from pathlib import Path

import transformers
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file

from saycan_ros.language.model import Model


def _path(model: Model, role: str) -> Path:
    """One file for each role of a model, so that a changed prompt replaces the old."""
    network = model.network
    files = [(f.name, f.stat().st_size, f.stat().st_mtime_ns)
             for f in sorted(Path(str(network.name_or_path)).iterdir())]  # fmt: skip
    identity = repr((network.name_or_path, files, network.dtype, transformers.__version__))
    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "saycan_ros")
    return folder / f"{hashlib.sha256(identity.encode()).hexdigest()[:16]}-{role}.safetensors"


def warm(model: Model, role: str, prompt: str) -> None:
    """As `model.remember`. A file that is missing, damaged or unwritable only costs the time."""
    if model.network.device.type != "cpu":
        model.remember(prompt)
        return
    path, context = _path(model, role), model.context
    with contextlib.suppress(OSError, SafetensorError):
        context.restore(load_file(path))
    before = context.tokens_computed
    model.remember(prompt)
    if context.tokens_computed - before > 1 and (cached := context.snapshot()):
        with contextlib.suppress(OSError, SafetensorError):
            path.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=path.parent) as drafts:
                save_file(cached, Path(drafts, path.name))
                Path(drafts, path.name).replace(path)
