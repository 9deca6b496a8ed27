"""The flaws of a stereo depth camera, such as a RealSense, added to true depth."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

Image = NDArray[np.float32]
GRAIN_PIXELS, WOBBLE_GRAIN_PIXELS, GAP_GRAIN_PIXELS = 8, 5, 5
STEP_SHARE = 0.015
DARK_BELOW = 35


@dataclass(frozen=True)
class Stereo:
    baseline_m: float = 0.055
    noise_m: float = 0.0012
    """At one metre. It comes in patches, and grows with the square of the depth."""
    wobble_pixels: float = 0.5
    """How far edges wander."""
    flying_share: float = 0.3
    """Of the pixels at an edge, those that hang between the two surfaces."""
    gap_share: float = 0.01
    """Of the picture, lost in small blots. Ten times as much is lost on black."""

    def spoil(
        self, depth_m: Image, color: NDArray[np.uint8], focal: float, random: np.random.Generator
    ) -> Image:
        height, width = depth_m.shape

        def field(grain: int) -> Image:
            coarse = random.standard_normal((height // grain + 1, width // grain + 1), np.float32)
            smooth = cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)
            return np.asarray(smooth / smooth.std(), np.float32)

        rows, columns = np.indices(depth_m.shape, np.float32)
        x, y = (at + self.wobble_pixels * field(WOBBLE_GRAIN_PIXELS) for at in (columns, rows))
        depth = cv2.remap(depth_m, x, y, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)
        known, kernel = depth > 0, np.ones((3, 3), np.uint8)
        # The second imager is to the right, so it cannot see what is just left of a nearer thing.
        seen_at = columns - focal * self.baseline_m / np.where(known, depth, np.inf)
        shaded = seen_at > np.minimum.accumulate(seen_at[:, ::-1], axis=1)[:, ::-1] + 0.5
        near, far = cv2.erode(depth, kernel), cv2.dilate(depth, kernel)
        luck = random.random(depth.shape, np.float32) / self.flying_share
        flying = (near > 0) & (far - near > STEP_SHARE * depth) & (luck < 1)
        depth = np.where(flying, near + luck * (far - near), depth)
        depth += self.noise_m * depth**2 * field(GRAIN_PIXELS)
        blots = field(GAP_GRAIN_PIXELS)
        usual, on_black = np.quantile(
            blots[::4, ::4], np.minimum([self.gap_share, 10 * self.gap_share], 1)
        )
        lost = blots < np.where(color.max(axis=2) < DARK_BELOW, on_black, usual)
        return np.asarray(
            np.round(depth, 3) * (known & ~shaded & ~lost & (seen_at >= 0)), np.float32
        )
