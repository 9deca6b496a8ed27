"""Draws what was found over the colour image."""

import colorsys
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from saycan_ros.core.errors import BadInputError
from saycan_ros.perception.stills import Still

FONT, TINT_SHARE, GOLDEN = cv2.FONT_HERSHEY_SIMPLEX, 0.35, 0.618


def annotated(still: Still) -> NDArray[np.uint8]:
    """RGB. Each thing is tinted, boxed and named; an unsure name has a question mark."""
    image = still.frame.color.copy()
    height, width = image.shape[:2]
    things = [thing for thing in still.scene.things if thing.name in still.surfaces]
    paints = [
        tuple(round(255 * part) for part in colorsys.hsv_to_rgb(GOLDEN * index % 1, 0.7, 1))
        for index in range(len(things))
    ]
    for thing, paint in zip(things, paints, strict=True):
        mask = still.surfaces[thing.name].mask.astype(np.uint8)
        own = cv2.resize(mask, (width, height), interpolation=cv2.INTER_NEAREST) > 0
        image[own] = (1 - TINT_SHARE) * image[own] + np.multiply(TINT_SHARE, paint)
    scale = 0.4 * max(1.0, width / 640)
    for thing, paint in zip(things, paints, strict=True):
        x0, y0, x1, y1 = still.rectangle(thing.name)
        cv2.rectangle(image, (x0, y0), (x1 - 1, y1 - 1), paint, 1)
        text = f"{thing.name} ({thing.perhaps}?)" if thing.perhaps else thing.name
        (across, up), down = cv2.getTextSize(text, FONT, scale, 1)
        x, y = max(0, min(x0, width - across)), max(y0, up + down)
        cv2.rectangle(image, (x, y - up - down), (x + across, y), paint, cv2.FILLED)
        cv2.putText(image, text, (x, y - down), FONT, scale, (0, 0, 0), 1, cv2.LINE_AA)
    return image


def write_picture(path: Path, image: NDArray[np.uint8]) -> None:
    if path.suffix.lower() not in (".png", ".jpg", ".jpeg"):
        raise BadInputError(f"{path}: a picture's name must end in .png or .jpg")
    try:
        path.write_bytes(cv2.imencode(path.suffix, image[..., ::-1])[1].tobytes())
    except OSError as error:
        raise BadInputError(f"{path}: {error.strerror}") from error
