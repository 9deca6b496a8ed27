"""One frame in, one scene out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from saycan_ros.core.frame import Frame, RobotView
from saycan_ros.core.geometry import Box
from saycan_ros.core.scene import Scene, Thing, Zone
from saycan_ros.core.snapshot import Snapshot
from saycan_ros.perception.alignment import require_aligned
from saycan_ros.perception.change import unchanged
from saycan_ros.perception.cloud import Cloud
from saycan_ros.perception.covering import cover
from saycan_ros.perception.detection import detect
from saycan_ros.perception.held import Held, find_held
from saycan_ros.perception.instances import Instance, has_room_for_an_object, instances, sort_out
from saycan_ros.perception.memory import Memory, Track
from saycan_ros.perception.naming import Namer
from saycan_ros.perception.obstacles import hole_points, solid_points
from saycan_ros.perception.relations import relate, sketch
from saycan_ros.perception.robot_mask import on_robot, part_corners
from saycan_ros.perception.segments import Segments
from saycan_ros.perception.sighting import Sighting, fringe
from saycan_ros.perception.stillness import Stillness
from saycan_ros.perception.things import describe
from saycan_ros.perception.tracks import Tracks
from saycan_ros.perception.unseen import shadow
from saycan_ros.perception.view import Indices

ROBOT_PAD_M = 0.01
UNKNOWN_HELD = "held object"
TOUCHED_SHARE = 0.3


class Perceiver:
    """Looks within `region`, and remembers what it sees. `labels` renames by colour and shape."""

    def __init__(
        self,
        region: Box,
        table_height_m: float,
        zones: tuple[Zone, ...],
        labels: Mapping[str, str] | None = None,
        namer: Namer | None = None,
        fixtures: Sequence[Box] = (),
    ) -> None:
        self._region, self._table_height_m, self._zones = region, table_height_m, zones
        self._labels, self._namer, self._fixtures = labels or {}, namer, fixtures
        self._aligned = False
        self.forget()

    def forget(self) -> None:
        self._memory, self._tracks, self._stillness = Memory(self._labels), Tracks(), Stillness()
        self._last: tuple[Cloud, Scene, dict[str, Cloud]] | None = None
        self.surfaces: dict[str, Cloud] = {}
        """What showed of each thing in the last frame."""
        if self._namer:
            self._namer.forget()

    def see(
        self, frame: Frame, robot: RobotView, another: Callable[[], Frame] | None = None
    ) -> Scene:
        """Raises FaultError, and remembers nothing of the frame, if it cannot be trusted.

        `another` gives a frame from just before or after, by which to tell what is `moving`. It
        is only called if something is not where it last stood still.
        """
        cloud = self._cloud(frame).without_speckle()
        if not self._aligned and has_room_for_an_object(cloud):
            self._aligned = require_aligned(cloud.view)
        held = find_held(cloud, robot, self._memory.known, self._tracks.any)
        cloud = cloud.without([held.surface] if held else [])
        cloud = cloud[~on_robot(robot, cloud.points, ROBOT_PAD_M)]
        # Known shapes alone are fitted afresh every time, which is both quick and more exact.
        settled = self._tracks.present and not any(t.retries for t in self._tracks.present)
        if held or not (self._last and settled and unchanged(self._last[0], cloud)):
            self._last = None
            reading = (cloud, *self._read(cloud, held, robot))
            self._last = None if held else reading
        else:
            reading = self._last
        _, scene, self.surfaces = reading
        scene = replace(
            scene,
            joints=robot.joints,
            grip_width_m=robot.grip_width_m,
            parked=robot.parked,
            hand=robot.hand,
            snapshot=Snapshot.of(replace(frame, camera_pose=cloud.view.pose)),
        )
        if self._namer:
            scene, self.surfaces = self._namer.named(scene, self.surfaces)
        if another is None:
            return scene
        return self._stillness.marked(scene, self.surfaces, lambda: self._cloud(another()))

    def _cloud(self, frame: Frame) -> Cloud:
        return Cloud.of(frame, self._region, self._table_height_m)

    def _read(
        self, cloud: Cloud, held: Held | None, robot: RobotView
    ) -> tuple[Scene, dict[str, Cloud]]:
        """Known shapes first, then objects of any other, then whatever is left."""
        segments = Segments(cloud)
        still, sightings, rest = self._divided(segments)
        in_hand = held.sighting if held else None
        expected = in_hand and self._memory.expects(in_hand, cloud)
        carried = self._tracks.carried(None if expected else held, cloud)
        in_hand = None if carried else in_hand
        named = self._memory.identify(sightings, in_hand, cloud)
        missing = self._memory.missing(named, cloud)
        for track in (track for track in missing if not track.gone):
            rest = rest[~fringe(track.sighting.solid, rest)]
        strange = [i for i in instances(segments, rest) if not self._tracks.holds(i, still)]
        objects, outsiders = sort_out([i for i in strange if not self._fixed(i)], self._region)
        others = self._tracks.identify(objects, still, cloud)

        below = [sketch(name, instance) for name, instance in others.items()]
        below += [t.thing for t in self._tracks.present if t.thing.name in still]
        things = self._known_things(named, in_hand, missing, below, cloud)
        things += self._tracks.keep(others, still, things, cloud)
        in_gripper = next((name for name, s in named.items() if s is in_hand), "")
        if held and not in_gripper:
            things.append(carried or _unclassified(held))
            in_gripper = things[-1].name
        surfaces = still | {name: s.surface for name, s in named.items() if s is not in_hand}
        surfaces |= {name: instance.cloud for name, instance in others.items()}
        touched = _touched(surfaces, segments, outsiders)

        rest = self._tracks.outside(rest.without(instance.cloud for instance in objects))
        hiding = [instance for instance in strange if instance not in objects]
        outlines = [s.solid.outline for s in named.values()] + [t.box for t in self._tracks.present]
        scene = Scene(
            tuple(replace(thing, moving=thing.name in touched) for thing in things),
            obstacles=self._obstacles(rest, hiding, outlines, robot),
            table_height_m=self._table_height_m,
            held=in_gripper,
        )
        return scene.with_zones(self._zones), surfaces

    def _known_things(
        self,
        named: dict[str, Sighting],
        in_hand: Sighting | None,
        missing: list[Track],
        others: list[Thing],
        cloud: Cloud,
    ) -> list[Thing]:
        standing = {name: sighting for name, sighting in named.items() if sighting is not in_hand}
        seen = relate(
            standing, [track.thing for track in missing if not track.gone] + others, cloud
        )
        seen += [describe(name, s, cloud) for name, s in named.items() if s is in_hand]
        return self._memory.keep([Track(thing, named[thing.name]) for thing in seen] + missing)

    def _divided(self, segments: Segments) -> tuple[dict[str, Cloud], list[Sighting], Cloud]:
        """What shows of each object that has not moved, the known shapes, and all the rest."""
        cloud, present = segments.cloud, self._tracks.present
        unmoved = self._tracks.unmoved(list(instances(segments, cloud)) if present else [], cloud)
        still = {name: cloud.only([i.cloud for i in parts]) for name, parts in unmoved.items()}
        settled = [still[t.thing.name] for t in present if t.thing.name in still and not t.retries]
        fits, rest = detect(cloud.without(settled), self._memory.known, segments, bool(present))
        sightings = [fit for fit in fits if not self._mistaken(fit, cloud)]
        fitted = [sighting.surface for sighting in sightings]
        still = {n: own for n, own in still.items() if len(own.without(fitted)) > len(own) / 2}
        if len(sightings) < len(fits):
            rest = cloud.only([rest, *(fit.surface for fit in fits)]).without(fitted)
        return still, sightings, rest.without(still.values())

    def _mistaken(self, sighting: Sighting, cloud: Cloud) -> bool:
        return self._tracks.claims(sighting, cloud) and not self._memory.expects(sighting, cloud)

    def _fixed(self, instance: Instance) -> bool:
        return any(
            box.contains(instance.points, ROBOT_PAD_M).mean() > 0.5 for box in self._fixtures
        )

    def _obstacles(
        self, rest: Cloud, hiding: list[Instance], outlines: list[Box], robot: RobotView
    ) -> tuple[Box, ...]:
        """What is no thing, holes in depth, and the space behind all that has no known shape."""
        corners = [part_corners(robot, ROBOT_PAD_M), *(box.corners()[None] for box in outlines)]
        holes = hole_points(rest, self._region, np.concatenate(corners))
        unseen = [box for trace in self._tracks.present for box in trace.shadow]
        for instance in hiding:
            unseen += shadow(instance.points, rest.view.eye, self._table_height_m)
        return (*cover(np.vstack([solid_points(rest), holes]), self._table_height_m), *unseen)


def _touched(surfaces: Mapping[str, Cloud], segments: Segments, outsiders: Indices) -> set[str]:
    """The things in contact with something that reaches in. It may be about to move them."""
    if not len(outsiders):
        return set()
    labels = segments.touching(outsiders)
    return {
        n for n, s in surfaces.items() if np.isin(segments.of(s), labels).mean() > TOUCHED_SHARE
    }


def _unclassified(held: Held) -> Thing:
    return Thing(UNKNOWN_HELD, color=held.color, box=held.box, on="")
