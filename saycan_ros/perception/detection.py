"""Explains a cloud from the top down: fit the highest thing, take its points away, repeat."""

from collections.abc import Iterator, Sequence

import numpy as np

from saycan_ros.core.geometry import Array, Box
from saycan_ros.perception import guesses
from saycan_ros.perception.cloud import Cloud
from saycan_ros.perception.colors import PLAIN_SHARE, alike
from saycan_ros.perception.fitting import Guess, best_fit
from saycan_ros.perception.footprints import bounding_box
from saycan_ros.perception.groups import patches
from saycan_ros.perception.segments import Segments
from saycan_ros.perception.sighting import Sighting
from saycan_ros.perception.solids import Solid
from saycan_ros.perception.view import Mask
from saycan_ros.perception.wholeness import standing_alone

MOST_ROUNDS = 200
MOST_FAILURES, FAILURES_PER_SEGMENT = 60, 3
LEAST_OWN_PAINT_SHARE = 0.7
REACH_M = 0.42
"""No two points of a known shape are farther apart."""
LEAST_OUTLINE_POINTS = 6
LEAST_AREA_M2 = 8e-5
OUTLINE_CELL_PIXELS = 3
SEED_RADIUS_M = 0.01
SAME_LEVEL_M = 0.008
MOST_HIDDEN_M = 0.028
GIVE_UP_MARGIN_M = 0.012


def detect(
    cloud: Cloud, known: Sequence[Sighting], segments: Segments
) -> tuple[list[Sighting], Cloud]:
    """The things in the cloud, and the points that belong to none of them."""
    found: list[tuple[Solid, Cloud]] = []
    failed: list[Cloud] = []
    rest, untried = cloud, np.ones(len(cloud), bool)
    for _ in range(MOST_ROUNDS):
        if not untried.any() or len(failed) >= MOST_FAILURES:
            break
        similar, patch = _highest_patch(rest, untried)
        paint, crown = rest[similar], rest.points[patch]
        if len(crown) < LEAST_OUTLINE_POINTS or paint.area_m2 < LEAST_AREA_M2:
            untried &= ~patch
            continue
        above = [solid.box for solid, _ in found]
        solid = best_fit(_guesses(paint, crown, above, known), paint)
        if solid is None or _painted_otherwise(solid, rest, similar):
            failed.append(rest[patch])
            column = bounding_box(crown, cloud.table_height_m, crown[:, 2].max())
            untried &= ~(similar & column.contains(rest.points, GIVE_UP_MARGIN_M))
            if len(failed) >= FAILURES_PER_SEGMENT:
                untried &= ~_hopeless(rest, failed, segments)
            continue
        distances = solid.distances(rest.points, cloud.view.eye, cloud.tolerance_m)
        touched = distances < cloud.tolerance_m
        taken = touched & similar
        found.append((solid, rest[taken]))
        rest, untried = rest[~taken], (untried & ~touched)[~taken]
    return standing_alone(found, cloud, rest, segments, known)


def _painted_otherwise(solid: Solid, rest: Cloud, similar: Mask) -> bool:
    """A sponge's dark top has a block's outline, but the sides under it are of another colour."""
    if solid.shape in ("tray", "drawer"):
        return False
    touched = solid.distances(rest.points, rest.view.eye, rest.tolerance_m) < rest.tolerance_m
    heights = rest.points[:, 2]
    touched &= heights > solid.box.bottom + rest.tolerance_m
    return bool((touched & similar).sum() < LEAST_OWN_PAINT_SHARE * touched.sum())


def _hopeless(rest: Cloud, failed: Sequence[Cloud], segments: Segments) -> Mask:
    """The segment just tried, if fits keep failing in it. If all that is untried has one paint,
    that is spared: it may be a tray's, with something leaning on it."""
    owners = [np.bincount(segments.of(part)).argmax() for part in failed]
    tried = [part for part, owner in zip(failed, owners, strict=True) if owner == owners[-1]]
    own = (segments.of(rest) == owners[-1]) & (len(tried) >= FAILURES_PER_SEGMENT)
    fresh = own & ~np.any([alike(rest.tints, part.tint) for part in tried], axis=0)
    if fresh.any() and alike(rest.tints[fresh], rest[fresh].tint).mean() > PLAIN_SHARE:
        return np.asarray(own & ~fresh)
    return np.asarray(own)


def _highest_patch(cloud: Cloud, untried: Mask) -> tuple[Mask, Mask]:
    """The points in reach that share the highest one's colour, and those of them that adjoin it."""
    x, y, z = cloud.points.T
    seed = int(np.argmax(np.where(untried, z, -np.inf)))
    squares = np.square(x - x[seed]) + np.square(y - y[seed])
    high = untried & (z > z[seed] - 3 * cloud.tolerance_m)
    beside = cloud.tints[high & (squares < SEED_RADIUS_M**2)]
    tint = beside[alike(beside, cloud.tints[seed])].mean(axis=0)
    similar = alike(cloud.tints, tint) & (squares < REACH_M**2)
    similar[seed] = True
    patch = similar & high
    labels = patches(cloud.points[patch], OUTLINE_CELL_PIXELS * cloud.pixel_m)
    patch[patch.copy()] = labels == labels[np.count_nonzero(patch[:seed])]
    return similar, patch


def _guesses(
    paint: Cloud, patch: Array, above: Sequence[Box], known: Sequence[Sighting]
) -> Iterator[Guess]:
    heights, tint = patch[:, 2], paint.tint
    top = float(np.median(heights[heights > np.percentile(heights, 95) - paint.tolerance_m]))
    flat = patch[heights > top - 0.7 * paint.tolerance_m]
    rim = patch[heights > top - 2 * paint.tolerance_m]
    for (
        load
    ) in above:  # A load hides the top that it stands on, so the sides must give the outline.
        if -paint.tolerance_m < load.bottom - top < MOST_HIDDEN_M:
            under = load.moved((0, 0, -load.size[2]))
            if under.contains(patch, GIVE_UP_MARGIN_M).all():
                sides = paint.points[under.contains(paint.points, GIVE_UP_MARGIN_M)]
                top = load.bottom
                sides = sides[sides[:, 2] > top - MOST_HIDDEN_M - paint.tolerance_m]
                yield from map(Guess, guesses.angular("block", sides, top))
    for earlier in known:
        solid = earlier.solid
        if alike(earlier.tint, tint) and solid.outline.contains(patch, SAME_LEVEL_M).any():
            if solid.shape == "drawer":
                yield from (Guess(s, known=True) for s in (solid, *guesses.openings(solid, paint)))
            elif abs(solid.box.top - top) < SAME_LEVEL_M:
                yield Guess(solid, known=True)
    if len(rim) >= LEAST_OUTLINE_POINTS:
        yield from map(Guess, guesses.angular("block", rim, top))
        yield from map(Guess, guesses.angular("tray", rim, top))
        yield from map(Guess, guesses.circular(rim, top))
    if len(flat) >= LEAST_OUTLINE_POINTS:
        yield from map(Guess, guesses.drawers(flat, top, paint))
