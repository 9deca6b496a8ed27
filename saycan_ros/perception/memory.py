"""Keeps names from one frame to the next, and remembers what is out of sight."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from saycan_ros.core.geometry import Array
from saycan_ros.core.scene import CLOSED, Thing
from saycan_ros.perception.cloud import Cloud
from saycan_ros.perception.fitting import seen_through
from saycan_ros.perception.identity import GONE_COST, IMPOSSIBLE_COST, assigned
from saycan_ros.perception.sighting import Sighting
from saycan_ros.perception.things import describe

EMPTY_SHARE = 0.1
"""A thing is gone once the camera sees through this much of where it was."""
SAME_PLACE_M = 0.03


@dataclass(frozen=True)
class Track:
    thing: Thing
    sighting: Sighting
    gone: bool = False
    """Kept only so that it gets its name back."""

    def shifted(self, offset: Array) -> "Track":
        solid, interior = self.sighting.solid, self.thing.interior
        assert self.thing.box is not None
        thing = replace(
            self.thing,
            box=self.thing.box.moved(offset),
            interior=interior.moved(offset) if interior else None,
        )
        sighting = replace(self.sighting, solid=replace(solid, box=solid.box.moved(offset)))
        return Track(thing, sighting, self.gone)


def _plain_name(sighting: Sighting) -> str:
    shape = sighting.solid.shape
    return shape if shape == "drawer" else f"{sighting.color} {shape}"


class Memory:
    def __init__(self, labels: Mapping[str, str]) -> None:
        self._labels = labels
        self._tracks: dict[str, Track] = {}

    @property
    def known(self) -> list[Sighting]:
        return [track.sighting for track in self._tracks.values() if not track.gone]

    def expects(self, sighting: Sighting, cloud: Cloud) -> bool:
        """Whether something that looks so was there, or has left its place."""
        return any(
            track.gone
            or _vacated(track, cloud)
            or track.sighting.solid.box.contains(sighting.solid.box.center)
            for track in self._tracks.values()
            if _plain_name(track.sighting) == _plain_name(sighting)
        )

    def identify(
        self, sightings: Sequence[Sighting], held: Sighting | None, cloud: Cloud
    ) -> dict[str, Sighting]:
        """Name each sighting. Drawers go first, because their contents move with them."""
        drawers = self._match([s for s in sightings if s.solid.shape == "drawer"], None, cloud, ())
        shut = []
        for name, drawer in drawers.items():
            self._carry_contents(name, drawer)
            if describe(name, drawer, cloud).state == CLOSED:
                shut.append(name)
        others = [s for s in (*sightings, held) if s and s.solid.shape != "drawer"]
        return drawers | self._match(others, held, cloud, shut)

    def missing(self, seen: Mapping[str, Sighting], cloud: Cloud) -> list[Track]:
        """What is not in `seen`: either hidden, or gone if its place is empty or taken."""
        tracks = []
        for name, track in self._tracks.items():
            if name not in seen:
                center = track.sighting.solid.box.center
                taken = any(
                    s.solid.box.contains(center) and s.solid.shape in ("block", track.thing.shape)
                    for s in seen.values()
                )
                gone = track.gone or taken or _vacated(track, cloud)
                tracks.append(Track(replace(track.thing, visible=False), track.sighting, gone))
        return tracks

    def keep(self, tracks: Sequence[Track]) -> list[Thing]:
        """Store this frame's tracks, and give the things that are there, oldest first."""
        self._tracks.update((track.thing.name, track) for track in tracks)
        return [track.thing for track in self._tracks.values() if not track.gone]

    def _carry_contents(self, name: str, drawer: Sighting) -> None:
        if name in self._tracks:
            pulled_m = drawer.solid.opening_m - self._tracks[name].sighting.solid.opening_m
            for content, track in self._tracks.items():
                holder = self._tracks.get(track.thing.inside)
                if name in (track.thing.inside, holder and holder.thing.inside):
                    self._tracks[content] = track.shifted(pulled_m * drawer.solid.box.pose[:3, 0])

    def _match(
        self, sightings: list[Sighting], held: Sighting | None, cloud: Cloud, shut: Sequence[str]
    ) -> dict[str, Sighting]:
        """The cheapest assignment among look-alikes. Square roots favour one long move."""

        def cost(sighting: Sighting, track: Track) -> float:
            if _plain_name(sighting) != _plain_name(track.sighting):
                return IMPOSSIBLE_COST
            moved_m = math.dist(sighting.solid.box.center, track.sighting.solid.box.center)
            if track.gone:
                return GONE_COST + math.sqrt(moved_m)
            out_of_reach = track.thing.inside in shut or not (
                track.thing.visible or sighting is held
            )
            if moved_m > SAME_PLACE_M and out_of_reach and not _vacated(track, cloud):
                return IMPOSSIBLE_COST
            return math.sqrt(moved_m)

        sightings = sorted(sightings, key=lambda s: np.round(s.solid.box.center, 2).tolist())
        costs = {name: [cost(s, track) for s in sightings] for name, track in self._tracks.items()}
        plain = [self._labels.get(look, look) for look in map(_plain_name, sightings)]
        return dict(zip(assigned(plain, costs, self._tracks), sightings, strict=True))


def _vacated(track: Track, cloud: Cloud) -> bool:
    return seen_through(track.sighting.solid, cloud, surely=True) > EMPTY_SHARE
