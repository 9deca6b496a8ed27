"""Follows objects of no known shape from frame to frame, by their place, colours and size."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from saycan_ros.core.geometry import Array, Box, vec3
from saycan_ros.core.scene import Thing
from saycan_ros.core.shapes import SHAPES
from saycan_ros.perception.cloud import Cloud, thinned
from saycan_ros.perception.colors import likeness, main_color_name, palette
from saycan_ros.perception.footprints import within
from saycan_ros.perception.held import Held
from saycan_ros.perception.identity import GONE_COST, IMPOSSIBLE_COST, assigned
from saycan_ros.perception.instances import Instance
from saycan_ros.perception.relations import footing, stood
from saycan_ros.perception.sighting import Sighting
from saycan_ros.perception.unseen import shadow

PROBES = 200
STILL_SHARE, GONE_SHARE = 0.03, 0.15
"""Of its surface, seen through: under the first it has not moved, and over the second it has."""
WITHIN_SHARE, PART_ALIKE, ALIKE, SAME = 0.9, 0.3, 0.45, 0.7
GROWN_FACTOR = 1.25
SIZE_FACTOR, SAME_SIZE_FACTOR = 1.6, 1.35
COLOR_COST, SIZE_COST = 1.5, 1.0
MOST_GONE, RETRIES, USUAL_WITHIN, HANDLE_M = 30, 2, 0.2, 0.01
NOUN = "object"


@dataclass(frozen=True, eq=False)
class Trace:
    thing: Thing
    box: Box
    instance: Instance
    """As it was seen when it came to this place."""
    shadow: tuple[Box, ...] = ()
    retries: int = 0
    """Frames in which it may yet turn out to be a known shape whose fit noise had spoilt."""
    gone: bool = False
    """Kept only so that it gets its name back."""

    @property
    def palette(self) -> Array:
        return self.instance.palette

    @property
    def area_m2(self) -> float:
        return self.instance.cloud.area_m2

    @property
    def probes(self) -> Array:
        return thinned(self.instance.points, PROBES)

    def seen_through(self, cloud: Cloud) -> float:
        return float((cloud.view.clearance(self.probes, True) > cloud.tolerance_m).mean())

    def is_taken(self, boxes: Sequence[Box], cloud: Cloud) -> bool:
        """Whether one of those now stands in its place."""
        return any(box.contains(self.probes, cloud.tolerance_m).mean() > 0.5 for box in boxes)


class Tracks:
    def __init__(self) -> None:
        self._traces: dict[str, Trace] = {}
        self._in_hand = self._was_in_hand = ""

    @property
    def any(self) -> bool:
        return bool(self._traces)

    @property
    def present(self) -> list[Trace]:
        return [trace for trace in self._traces.values() if not trace.gone]

    def unmoved(self, found: Sequence[Instance], cloud: Cloud) -> dict[str, list[Instance]]:
        """The instances that are all or part of something that is just where it was."""
        still = [trace for trace in self.present if trace.seen_through(cloud) < STILL_SHARE]
        still.sort(key=lambda trace: math.prod(trace.box.size))
        owners: dict[str, list[Instance]] = {}
        for instance in found:
            points = thinned(instance.points, PROBES)
            for trace in still:
                if (
                    math.dist(points[0], trace.box.center) < math.hypot(*trace.box.size)
                    and trace.box.contains(points, cloud.tolerance_m).mean() > WITHIN_SHARE
                    and instance.cloud.area_m2 < GROWN_FACTOR * trace.area_m2
                    and _could_be_part(instance, trace)
                ):
                    owners.setdefault(trace.thing.name, []).append(instance)
                    break
        return owners

    def identify(
        self, found: Sequence[Instance], still: Collection[str], cloud: Cloud
    ) -> dict[str, Instance]:
        """The cheapest assignment. Square roots favour one long move over several short ones."""
        traces = [trace for name, trace in self._traces.items() if name not in still]
        boxes = [instance.form.box for instance in found]
        left = [
            t.gone or t.seen_through(cloud) > STILL_SHARE or t.is_taken(boxes, cloud)
            for t in traces
        ]

        def cost(instance: Instance, trace: Trace, has_left: bool) -> float:
            alike, box = likeness(instance.palette, trace.palette), instance.form.box
            ratio = _size_ratio(box, trace.box)
            moved_m = math.dist(box.center, trace.box.center)
            here = not trace.gone and trace.box.contains(box.center)
            if alike < ALIKE or not (here or (has_left and ratio < math.log(SIZE_FACTOR))):
                return IMPOSSIBLE_COST
            looks = COLOR_COST * (1 - alike) + SIZE_COST * ratio
            return math.sqrt(moved_m) + looks + GONE_COST * trace.gone / 2

        found = sorted(found, key=lambda i: np.round(i.form.box.center, 2).tolist())
        costs = {
            trace.thing.name: [cost(instance, trace, has_left) for instance in found]
            for trace, has_left in zip(traces, left, strict=True)
        }
        plain = [f"{main_color_name(instance.cloud.rgb)} {NOUN}" for instance in found]
        return dict(zip(assigned(plain, costs, self._traces), found, strict=True))

    def keep(
        self,
        named: dict[str, Instance],
        still: Collection[str],
        known: Sequence[Thing],
        cloud: Cloud,
    ) -> list[Thing]:
        """Store this frame, and give what is there. `known` are the things of known shapes."""
        boxes = [i.form.box for i in named.values()] + [t.box for t in known if t.box and t.visible]
        for name, trace in self._traces.items():
            gone = trace.gone or name == self._in_hand
            if not (gone or name in still or name in named):
                gone = trace.is_taken(boxes, cloud) or trace.seen_through(cloud) > GONE_SHARE
            thing = replace(trace.thing, visible=name in still)
            self._traces[name] = replace(
                trace, thing=thing, gone=gone or name in named, retries=max(trace.retries - 1, 0)
            )
        for name, instance in sorted(named.items(), key=lambda pair: pair[1].form.box.bottom):
            below = [*known, *(trace.thing for trace in self.present)]
            thing = stood(name, instance, below)
            assert thing.box is not None
            hidden = tuple(shadow(instance.form.points, cloud.view.eye, cloud.table_height_m))
            retries = RETRIES * (instance.plain and _of_a_usual_size(thing.box))
            self._traces[name] = Trace(thing, thing.box, instance, hidden, retries)
        for name in still:  # What it stands on may have gone, or have been recognised.
            trace = self._traces[name]
            below = [*known, *(other.thing for other in self.present if other is not trace)]
            if footing(trace.instance, below)[1:] != (trace.thing.on, trace.thing.inside):
                thing = stood(name, trace.instance, below)
                self._traces[name] = replace(trace, thing=thing, box=thing.box or trace.box)
        for name in [name for name, trace in self._traces.items() if trace.gone][:-MOST_GONE]:
            del self._traces[name]
        self._was_in_hand = self._in_hand
        return [trace.thing for trace in self.present]

    def claims(self, sighting: Sighting, cloud: Cloud) -> bool:
        """Whether a fit is one of these, seen from a side on which it passes for a known shape."""
        box, colors = sighting.solid.box, palette(sighting.surface.rgb)
        return any(
            likeness(colors, trace.palette) > SAME
            and max(trace.box.size[:2]) > max(box.size[:2]) + HANDLE_M
            and _size_ratio(box, trace.box) < math.log(SAME_SIZE_FACTOR)
            and (trace.box.contains(box.center) or self._has_just_left(trace, cloud))
            for trace in self._traces.values()
        )

    def carried(self, held: Held | None, cloud: Cloud) -> Thing | None:
        """What has just left the table and looks like the thing in the hand, if only one does."""
        left = [
            trace
            for trace in self._traces.values()
            if held and self._has_just_left(trace, cloud)
            and likeness(palette(held.surface.rgb), trace.palette) > PART_ALIKE
        ]  # fmt: skip
        self._in_hand = left[0].thing.name if len(left) == 1 else ""
        if not (held and self._in_hand):
            return None
        # Its underside is out of sight, and a fit leaves out a handle, so its old size counts too.
        box, (trace,) = held.box, left
        least_m = 2 * max(trace.box.size[:2]) - box.size[0] if held.sighting else 0.0
        size = vec3(np.maximum(box.size, (least_m, least_m, trace.box.size[2])))
        box = Box((*box.center[:2], box.top - size[2] / 2), size, box.yaw)
        return Thing(trace.thing.name, color=trace.thing.color, box=box, on="")

    def _has_just_left(self, trace: Trace, cloud: Cloud) -> bool:
        if trace.gone:
            return trace.thing.name == self._was_in_hand
        return trace.seen_through(cloud) > GONE_SHARE

    def holds(self, instance: Instance, still: Collection[str]) -> bool:
        """Whether it is only a scrap of one that has not moved."""
        return len(self.outside(instance.cloud, still)) < (1 - WITHIN_SHARE) * len(instance.cloud)

    def outside(self, rest: Cloud, names: Collection[str] | None = None) -> Cloud:
        """Without the stray points that their boxes already hold."""
        free = np.ones(len(rest), bool)
        for trace in self.present if names is None else map(self._traces.__getitem__, names):
            near = np.flatnonzero(free & within(trace.box, rest.points, 2 * rest.tolerance_m))
            for part in map(trace.box.absolute, trace.thing.parts if len(near) else ()):
                free[near[part.contains(rest.points[near], rest.tolerance_m)]] = False
        return rest[free]


def _of_a_usual_size(box: Box) -> bool:
    sides = (*sorted(box.size[:2]), box.size[2])
    return any(np.allclose(sides, shape.size, USUAL_WITHIN) for shape in SHAPES.values())


def _size_ratio(first: Box, second: Box) -> float:
    return abs(math.log(math.hypot(*first.size) / math.hypot(*second.size)))


def _could_be_part(instance: Instance, trace: Trace) -> bool:
    """The more of it that shows, the more alike its colours must be."""
    share = min(instance.cloud.area_m2 / trace.area_m2, 1.0)
    return likeness(instance.palette, trace.palette) > PART_ALIKE * (1 + share)
