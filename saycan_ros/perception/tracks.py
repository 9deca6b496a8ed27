"""Follows objects of no known shape from frame to frame, by their place, colours and size."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import linear_sum_assignment

from saycan_ros.core.geometry import Array, Box
from saycan_ros.core.scene import Thing
from saycan_ros.perception.cloud import Cloud, thinned
from saycan_ros.perception.colors import likeness, main_color_name, palette
from saycan_ros.perception.held import Held
from saycan_ros.perception.instances import Instance
from saycan_ros.perception.memory import GONE_COST, IMPOSSIBLE_COST, unused_name
from saycan_ros.perception.relations import stood
from saycan_ros.perception.unseen import shadow

PROBES = 200
STILL_SHARE, GONE_SHARE = 0.03, 0.15
"""Of its surface, seen through: under the first it has not moved, and over the second it has."""
WITHIN_SHARE, PART_ALIKE, ALIKE = 0.95, 0.35, 0.55
GROWN_FACTOR = 1.25
SIZE_FACTOR = 1.6
COLOR_COST, SIZE_COST = 1.5, 1.0
MOST_GONE = 60
NOUN = "object"


@dataclass(frozen=True, eq=False)
class Trace:
    thing: Thing
    box: Box
    palette: Array
    probes: Array
    """Points of its surface."""
    area_m2: float
    shadow: tuple[Box, ...] = ()
    gone: bool = False
    """Kept only so that it gets its name back."""

    def seen_through(self, cloud: Cloud) -> float:
        return float((cloud.view.clearance(self.probes, True) > cloud.tolerance_m).mean())


class Tracks:
    def __init__(self) -> None:
        self._traces: dict[str, Trace] = {}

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
        left = [trace.gone or trace.seen_through(cloud) > STILL_SHARE for trace in traces]

        def cost(instance: Instance, trace: Trace, has_left: bool) -> float:
            alike, box = likeness(instance.palette, trace.palette), instance.form.box
            ratio = abs(math.log(math.hypot(*box.size) / math.hypot(*trace.box.size)))
            moved_m = math.dist(box.center, trace.box.center)
            here = not trace.gone and trace.box.contains(box.center)
            if alike < ALIKE or not (here or (has_left and ratio < math.log(SIZE_FACTOR))):
                return IMPOSSIBLE_COST
            looks = COLOR_COST * (1 - alike) + SIZE_COST * ratio
            return math.sqrt(moved_m) + looks + GONE_COST * trace.gone / 2

        found = sorted(found, key=lambda i: np.round(i.form.box.center, 2).tolist())
        costs = np.array([[cost(i, *pair) for pair in zip(traces, left, strict=True)] for i in found])
        pairs = zip(*linear_sum_assignment(costs.reshape(len(found), len(traces))), strict=True)
        old = {i: traces[j].thing.name for i, j in pairs if costs[i, j] < IMPOSSIBLE_COST}
        named: dict[str, Instance] = {}
        for index, instance in enumerate(found):
            plain = f"{main_color_name(instance.cloud.rgb)} {NOUN}"
            named[old.get(index) or unused_name(plain, {*self._traces, *named})] = instance
        return named

    def keep(
        self, named: dict[str, Instance], still: Collection[str], known: Sequence[Thing], cloud: Cloud
    ) -> list[Thing]:
        """Store this frame, and give what is there. `known` are the things of known shapes."""
        boxes = [i.form.box for i in named.values()] + [t.box for t in known if t.box and t.visible]
        for name, trace in self._traces.items():
            gone = trace.gone
            if not (gone or name in still or name in named):
                taken = any(box.contains(trace.probes, cloud.tolerance_m).mean() > 0.5 for box in boxes)
                gone = taken or trace.seen_through(cloud) > GONE_SHARE
            thing = replace(trace.thing, visible=name in still)
            self._traces[name] = replace(trace, thing=thing, gone=gone or name in named)
        for name, instance in sorted(named.items(), key=lambda pair: pair[1].form.box.bottom):
            below = [*known, *(trace.thing for trace in self.present)]
            thing = stood(name, instance, below)
            assert thing.box is not None
            hidden = tuple(shadow(instance.form.points, cloud.view.eye, cloud.table_height_m))
            probes = thinned(instance.points, PROBES)
            area_m2 = instance.cloud.area_m2
            self._traces[name] = Trace(thing, thing.box, instance.palette, probes, area_m2, hidden)
        for name in [name for name, trace in self._traces.items() if trace.gone][:-MOST_GONE]:
            del self._traces[name]
        return [trace.thing for trace in self.present]

    def carried(self, held: Held) -> Thing | None:
        """What has left the table and looks like the thing in the hand, if only one does."""
        colors = palette(held.surface.rgb)
        gone = [t for t in self._traces.values() if t.gone and likeness(colors, t.palette) > ALIKE]
        if len(gone) != 1:
            return None
        box, (trace,) = held.box, gone
        # Its underside is out of sight, so its height is the one that it had on the table.
        height_m = max(box.size[2], trace.box.size[2])
        box = Box((*box.center[:2], box.top - height_m / 2), (*box.size[:2], height_m), box.yaw)
        return Thing(trace.thing.name, color=trace.thing.color, box=box, on="")


def _could_be_part(instance: Instance, trace: Trace) -> bool:
    """The more of it that shows, the more alike its colours must be."""
    share = min(instance.cloud.area_m2 / trace.area_m2, 1.0)
    return likeness(instance.palette, trace.palette) > PART_ALIKE * (1 + share)
