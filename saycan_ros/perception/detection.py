"""Explains a cloud from the top down: fit the highest thing, take its points away, repeat."""

from collections.abc import Iterator, Sequence

import numpy as np

from saycan_ros.core.geometry import Array, Box
from saycan_ros.perception import guesses
from saycan_ros.perception.cloud import Cloud
from saycan_ros.perception.colors import PLAIN_SHARE, alike
from saycan_ros.perception.fitting import Guess, best_fit
from saycan_ros.perception.footprints import bounding_box, may_meet, within
from saycan_ros.perception.groups import patches
from saycan_ros.perception.segments import NO_OBJECT, Segments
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
SAME_LEVEL_M, UNMOVED_SHARE = 0.008, 0.95
MOST_HIDDEN_M = 0.028
GIVE_UP_MARGIN_M = 0.012


def detect(
    cloud: Cloud, known: Sequence[Sighting], segments: Segments, cluttered: bool
) -> tuple[list[Sighting], Cloud]:
    """The things in the cloud, and the points that belong to none of them.

    Where it is `cluttered`, or a fit has failed, the segments are needed anyway. They then spare
    the fits to specks and to raised table, of which a real sensor gives many.
    """
    found: list[tuple[Solid, Cloud]] = []
    failed: list[Cloud] = []
    free = np.ones(len(cloud), bool)
    untried = segments.of(cloud) != NO_OBJECT if cluttered and len(cloud) else free.copy()
    for _ in range(MOST_ROUNDS):
        if not untried.any() or len(failed) >= MOST_FAILURES:
            break
        similar, patch = _highest_patch(cloud, free, untried)
        paint, crown = cloud[similar], cloud.points[patch]
        if len(crown) < LEAST_OUTLINE_POINTS or paint.area_m2 < LEAST_AREA_M2:
            untried &= ~patch
            continue
        if solid := _fitted(paint, crown, [solid.box for solid, _ in found], known):
            distances = solid.distances(cloud.points, cloud.view.eye, cloud.tolerance_m)
            touched = free & (distances < cloud.tolerance_m)
            if not _painted_otherwise(solid, cloud, touched, similar):
                found.append((solid, cloud[touched & similar]))
                free &= ~(touched & similar)
                untried &= ~touched
                continue
        failed.append(cloud[patch])
        column = bounding_box(crown, cloud.table_height_m, crown[:, 2].max())
        untried &= ~(similar & within(column, cloud.points, GIVE_UP_MARGIN_M))
        untried &= segments.of(cloud) != NO_OBJECT
        if len(failed) >= FAILURES_PER_SEGMENT:
            untried[free] &= ~_hopeless(cloud[free], failed, segments)
    return standing_alone(found, cloud, cloud[free], segments, known)


def _fitted(
    paint: Cloud, crown: Array, above: Sequence[Box], known: Sequence[Sighting]
) -> Solid | None:
    """What was there before needs no rivals, if it still explains all of the crown."""
    heights, tolerance_m, tint = crown[:, 2], paint.tolerance_m, paint.tint
    seen_top = float(np.median(heights[heights > np.percentile(heights, 95) - tolerance_m]))
    here = bounding_box(crown, seen_top, seen_top)
    loads = [
        load
        for load in above
        if may_meet(load, here, GIVE_UP_MARGIN_M)
        and -tolerance_m < load.bottom - seen_top < MOST_HIDDEN_M
        and load.moved((0, 0, -load.size[2])).contains(crown, GIVE_UP_MARGIN_M).all()
    ]
    top = loads[-1].bottom if loads else seen_top
    earlier = [
        solid
        for solid, its_tint in ((sighting.solid, sighting.tint) for sighting in known)
        if may_meet(solid.outline, here, SAME_LEVEL_M)
        and alike(its_tint, tint)
        and solid.outline.contains(crown, SAME_LEVEL_M).any()
    ]
    remembered = []
    for solid in earlier:
        if solid.shape == "drawer":
            remembered += [Guess(s, known=True) for s in (solid, *guesses.openings(solid, paint))]
        elif abs(solid.box.top - top) < SAME_LEVEL_M:
            remembered.append(Guess(solid, known=True))
            share = (solid.distances(crown, paint.view.eye, tolerance_m) < tolerance_m).mean()
            if share > UNMOVED_SHARE and (fit := best_fit(remembered[-1:], paint)):
                return fit
    fresh = [solid for load in loads for solid in _beneath(load, paint)]
    rim, flat = (crown[heights > seen_top - depth * tolerance_m] for depth in (2, 0.7))
    if len(rim) >= LEAST_OUTLINE_POINTS:
        fresh += [*guesses.angular("block", rim, top), *guesses.angular("tray", rim, top)]
        fresh += guesses.circular(rim, top)
    if len(flat) >= LEAST_OUTLINE_POINTS:
        fresh += guesses.drawers(flat, top, paint)
    return best_fit([*remembered, *map(Guess, fresh)], paint)


def _beneath(load: Box, paint: Cloud) -> Iterator[Solid]:
    """A load hides the top that it stands on, so the sides must give the outline."""
    sides = paint.points[load.moved((0, 0, -load.size[2])).contains(paint.points, GIVE_UP_MARGIN_M)]
    sides = sides[sides[:, 2] > load.bottom - MOST_HIDDEN_M - paint.tolerance_m]
    return guesses.angular("block", sides, load.bottom)


def _painted_otherwise(solid: Solid, cloud: Cloud, touched: Mask, similar: Mask) -> bool:
    """A sponge's dark top has a block's outline, but the sides under it are of another colour."""
    if solid.shape in ("tray", "drawer"):
        return False
    touched = touched & (cloud.points[:, 2] > solid.box.bottom + cloud.tolerance_m)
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


def _highest_patch(cloud: Cloud, free: Mask, untried: Mask) -> tuple[Mask, Mask]:
    """The free points in reach that share the highest one's colour, and those that adjoin it."""
    x, y, z = cloud.points.T
    seed = int(np.argmax(np.where(untried, z, -np.inf)))
    squares = np.square(x - x[seed]) + np.square(y - y[seed])
    high = untried & (z > z[seed] - 3 * cloud.tolerance_m)
    beside = cloud.tints[high & (squares < SEED_RADIUS_M**2)]
    tint = beside[alike(beside, cloud.tints[seed])].mean(axis=0)
    similar = free & alike(cloud.tints, tint) & (squares < REACH_M**2)
    similar[seed] = True
    patch = similar & high
    labels = patches(cloud.points[patch], OUTLINE_CELL_PIXELS * cloud.pixel_m)
    patch[patch.copy()] = labels == labels[np.count_nonzero(patch[:seed])]
    return similar, patch
