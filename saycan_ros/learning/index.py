"""Finds the skills that are nearest to a text, by sentence embedding."""

import contextlib
import io
import zipfile
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from saycan_ros.core.errors import BadInputError
from saycan_ros.core.geometry import Array
from saycan_ros.learning.skill_file import LearnedSkill
from saycan_ros.settings.files import write_bytes

ENCODER, FILE = "sentence-transformers/all-MiniLM-L6-v2", ".index.npz"
NEAREST, BATCH, MAX_TOKENS = 5, 64, 128


@cache
def _encoder() -> tuple[Any, Any]:
    from transformers import AutoModel, AutoTokenizer

    from saycan_ros.pretrained import loading, whole

    with loading("sentence encoder", ENCODER) as options:
        loaded = AutoModel.from_pretrained(
            ENCODER, use_safetensors=True, output_loading_info=True, **options
        )
        return AutoTokenizer.from_pretrained(ENCODER, **options), whole(loaded).cpu()


def embedded(texts: Sequence[str]) -> Array:
    """Unit vectors: the mean of each text's tokens, as this encoder was trained."""
    import torch

    (tokenizer, network), rows = _encoder(), []
    for first in range(0, len(texts), BATCH):
        batch = tokenizer(
            list(texts[first : first + BATCH]), padding=True, truncation=True,
            max_length=MAX_TOKENS, return_tensors="pt",
        )  # fmt: skip
        with torch.inference_mode():
            states = network(**batch).last_hidden_state * batch["attention_mask"][..., None]
        rows.append(torch.nn.functional.normalize(states.sum(dim=1)).numpy())
    return np.concatenate(rows)


@lru_cache(maxsize=16)
def _query(text: str) -> Array:
    return np.asarray(embedded([text])[0])


class Index:
    """Its file only saves time: whatever is missing from it, or damaged, is made again."""

    def __init__(self, folder: Path) -> None:
        self._path, self._vectors = folder / FILE, dict[str, Array]()
        damage = (OSError, EOFError, KeyError, ValueError, zipfile.BadZipFile)
        with contextlib.suppress(*damage), np.load(self._path) as stored:
            if stored["encoder"] == ENCODER:
                self._vectors = dict(zip(stored["texts"].tolist(), stored["vectors"], strict=True))

    def nearest(
        self, text: str, skills: Sequence[LearnedSkill], count: int = NEAREST
    ) -> list[LearnedSkill]:
        if len(skills) <= count:
            return list(skills)
        texts = [f"{skill.aim.words()}. {skill.description}" for skill in skills]
        if new := [each for each in texts if each not in self._vectors]:
            self._vectors |= zip(new, embedded(new), strict=True)
            self._save()
        closeness = np.array([self._vectors[each] for each in texts]) @ _query(text)
        return [skills[index] for index in np.argsort(-closeness, kind="stable")[:count]]

    def _save(self) -> None:
        content, texts = io.BytesIO(), list(self._vectors)
        np.savez(content, encoder=ENCODER, texts=texts, vectors=list(self._vectors.values()))
        with contextlib.suppress(BadInputError):  # A shared folder may be read-only.
            write_bytes(self._path, content.getvalue())
