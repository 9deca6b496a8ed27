"""Names that were taught by showing: the file that keeps them, and knowing them again."""

import json
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Protocol

import numpy as np

from saycan_ros.core.errors import BadInputError
from saycan_ros.core.geometry import Array
from saycan_ros.core.scene import TABLE
from saycan_ros.perception.cloud import Cloud
from saycan_ros.perception.cutout import SWATCHES, Cutout
from saycan_ros.perception.naming import Opinion
from saycan_ros.settings.files import write_bytes

FORMAT, KIND = "1", "saycan_ros names"
ENCODER = "facebook/dinov2-small"
MOST_VIEWS, MOST_NAMES, MOST_CHARS, MOST_BYTES = 3, 200, 60, 50_000_000
COLOR_WEIGHT, SIZE_WEIGHT, SIZE_SLACK = 0.6, 0.4, 0.12
SURE, PERHAPS, LEAD = 0.52, 0.42, 0.04
"""Scores, which hold for this encoder alone. A sure name also leads every other by LEAD."""


class Encoder(Protocol):
    def embed(self, cutouts: Sequence[Cutout]) -> Array:
        """A unit vector for each."""


def tidy_name(text: str) -> str:
    name = " ".join(text.lower().split())
    if not (name.isprintable() and any(map(str.isalpha, name)) and len(name) <= MOST_CHARS):
        raise BadInputError(f"a name needs a letter, and at most {MOST_CHARS} printable characters")
    if name == TABLE:
        raise BadInputError("that is the table's name")
    return name


def looks(encoder: Encoder, cutouts: Sequence[Cutout]) -> Array:
    """A row for each: its size, its colours and its embedding."""
    plain = [[cutout.size_m, *cutout.colors()] for cutout in cutouts]
    return np.hstack([plain, encoder.embed(cutouts)]).astype(np.float32)


def scores(seen: Array, shown: Array) -> Array:
    """(seen, shown): the embeddings' cosine, less something for other colours or another size."""
    sizes, colors, forms = zip(
        *(np.split(rows, [1, 1 + len(SWATCHES)], 1) for rows in (seen, shown)), strict=True
    )
    measured = sizes[0] * sizes[1].T > 0
    ratios = np.abs(np.log((sizes[0] + 1e-6) / (sizes[1].T + 1e-6))) * measured
    apart = COLOR_WEIGHT * (1 - colors[0] @ colors[1].T)
    apart += SIZE_WEIGHT * (ratios - SIZE_SLACK).clip(0)
    return np.asarray(forms[0] @ forms[1].T - apart)


class Taught:
    """A Recogniser. It follows changes to its file, and loads no network while that is empty."""

    def __init__(self, path: Path) -> None:
        self.path = path

    @cached_property
    def encoder(self) -> Encoder:
        from saycan_ros.perception.networks.encoder import PretrainedEncoder

        return PretrainedEncoder(ENCODER)

    def edition(self) -> object:
        try:
            status = self.path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, ValueError) as error:
            raise BadInputError(f"cannot read the names in {self.path}: {error}") from error
        return status.st_ino, status.st_mtime_ns

    def read(self) -> dict[str, Array]:
        """For each name, the looks of its views."""
        if self.edition() is None:
            return {}
        from safetensors import SafetensorError, safe_open

        try:
            if not self.path.is_file() or self.path.stat().st_size > MOST_BYTES:
                raise ValueError(f"it is no file, or is over {MOST_BYTES} bytes")
            with safe_open(self.path, "np") as file:
                notes = file.metadata() or {}
                if notes.get("kind") != KIND:
                    raise ValueError("`saycan teach` did not write it")
                if (notes.get("format"), notes.get("encoder")) != (FORMAT, ENCODER):
                    raise ValueError(
                        f"it is of format {notes.get('format')} for {notes.get('encoder')}; "
                        f"this release reads format {FORMAT} for {ENCODER}"
                    )
                names = map(tidy_name, json.loads(notes["names"]))
                views = {name: file.get_tensor(str(index)) for index, name in enumerate(names)}
            if not all(v.ndim == 2 and len(v) and np.isfinite(v).all() for v in views.values()):
                raise ValueError("it is damaged")
        except (OSError, ValueError, KeyError, TypeError, AttributeError, SafetensorError) as error:
            raise BadInputError(f"cannot read the names in {self.path}: {error}") from error
        return views

    def teach(self, name: str, cutouts: Sequence[Cutout]) -> int:
        """How many views the name now has. The oldest give way."""
        name, views = tidy_name(name), self.read()
        if name not in views and len(views) >= MOST_NAMES:
            raise BadInputError(f"{self.path} holds {MOST_NAMES} names, which is the limit")
        views[name] = np.array([*views.get(name, ()), *self._looks(cutouts, views)][-MOST_VIEWS:])
        self._write(views)
        return len(views[name])

    def forget(self, name: str) -> None:
        views = self.read()
        if views.pop(tidy_name(name), None) is None:
            raise BadInputError(
                f"{name!r} was not taught; these were: {', '.join(views) or 'none'}"
            )
        self._write(views)

    def opinions(self, surfaces: Sequence[Cloud]) -> list[Opinion | None]:
        if not (views := self.read()):
            return [None] * len(surfaces)
        seen = self._looks([Cutout.of_surface(surface) for surface in surfaces], views)
        table = np.column_stack([scores(seen, shown).max(axis=1) for shown in views.values()])
        found: list[Opinion | None] = []
        for row in table:
            *_, second, best = sorted([0.0, 0.0, *row.tolist()])
            sure = best >= max(SURE, second + LEAD)
            opinion = Opinion(list(views)[row.argmax()], best, sure, unique=True)
            found.append(opinion if best >= PERHAPS else None)
        return found

    def _looks(self, cutouts: Sequence[Cutout], views: dict[str, Array]) -> Array:
        rows = looks(self.encoder, cutouts)
        if any(shown.shape[1] != rows.shape[1] for shown in views.values()):
            raise BadInputError(f"cannot read the names in {self.path}: it is damaged")
        return rows

    def _write(self, views: dict[str, Array]) -> None:
        from safetensors.numpy import save

        notes = {"kind": KIND, "format": FORMAT, "encoder": ENCODER, "names": json.dumps([*views])}
        content = save({str(index): rows for index, rows in enumerate(views.values())}, notes)
        write_bytes(self.path, content)
