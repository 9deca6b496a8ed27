"""Measures finding and naming on real frames, against the boxes in real_frames.yaml.

python -m saycan_ros.evaluation.real_frames FOLDER [--encoder ID] [--detector ID]
"""

import json
from pathlib import Path

import numpy as np
from scipy.optimize import linear_sum_assignment

from saycan_ros.core.frame import Frame, Intrinsics
from saycan_ros.perception.stills import Still, read_frame
from saycan_ros.perception.view import overlap
from saycan_ros.settings.files import read_yaml

LABELS: dict[str, dict[str, list[int]]] = read_yaml(Path(__file__).with_suffix(".yaml"))["frames"]
LEAST_OVERLAP = 0.5


def frame_in(folder: Path, number: str) -> Frame:
    camera = json.loads((folder / "camera_params.json").read_text())
    lens = Intrinsics(*(camera[key] for key in ("fx", "fy", "x_offset", "y_offset")))
    return read_frame(folder / f"{number}-color.png", folder / f"{number}-depth.png", lens)


def matched(still: Still, number: str) -> dict[str, str]:
    """For each marked object that was found, its name in the scene. Pairs are one to one."""
    labels, names = list(LABELS[number]), list(still.surfaces)
    shares = np.array(
        [[overlap(LABELS[number][label], still.rectangle(n)) for n in names] for label in labels]
    )
    pairs = zip(*linear_sum_assignment(-shares * (shares >= LEAST_OVERLAP)), strict=True)
    return {labels[i]: names[j] for i, j in pairs if shares[i, j] >= LEAST_OVERLAP}
