"""One frame in, one scene out."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from saycan_ros.core.frame import Frame, RobotView
from saycan_ros.core.geometry import Box
from saycan_ros.core.scene import Scene, Thing, Zone
from saycan_ros.core.snapshot import Snapshot
from saycan_ros.perception.cloud import Cloud
from saycan_ros.perception.detection import detect, fringe
from saycan_ros.perception.held import Held, find_held
from saycan_ros.perception.memory import Memory, Track
from saycan_ros.perception.obstacles import cover, hole_points, solid_points
from saycan_ros.perception.relations import describe, relate
from saycan_ros.perception.robot_mask import on_robot, part_corners

ROBOT_PAD_M = 0.01
UNKNOWN_HELD = "held object"


class Perceiver:
    """Looks within `region`, and remembers what it sees. `labels` renames by colour and shape."""

    def __init__(
        self,
        region: Box,
        table_height_m: float,
        zones: tuple[Zone, ...],
        labels: Mapping[str, str] | None = None,
    ) -> None:
        self._region, self._table_height_m, self._zones = region, table_height_m, zones
        self._labels = labels or {}
        self.forget()

    def forget(self) -> None:
        self._memory = Memory(self._labels)

    def see(self, frame: Frame, robot: RobotView) -> Scene:
        """Raises FaultError, and remembers nothing of the frame, if it cannot be trusted."""
        cloud = Cloud.of(frame, self._region, self._table_height_m).without_speckle()
        held = find_held(cloud, robot, self._memory.known)
        if held is not None:
            cloud = cloud[~np.isin(cloud.pixels, held.pixels)]
        cloud = cloud[~on_robot(robot, cloud.points, ROBOT_PAD_M)]
        sightings, rest = detect(cloud, self._memory.known)

        in_hand = held.sighting if held else None
        named = self._memory.identify(sightings, in_hand, cloud)
        missing = self._memory.missing(named, cloud)
        hidden = [track for track in missing if not track.gone]
        standing = {name: sighting for name, sighting in named.items() if sighting is not in_hand}
        carried = [describe(name, s, cloud) for name, s in named.items() if s is in_hand]
        seen = relate(standing, [track.thing for track in hidden], cloud) + carried
        things = self._memory.keep([Track(thing, named[thing.name]) for thing in seen] + missing)
        if held is not None and not carried:
            carried = [_unclassified(held)]
            things += carried

        for track in hidden:
            rest = rest[~fringe(track.sighting.solid, rest)]
        outlines = [sighting.solid.outline.corners()[None] for sighting in named.values()]
        explained = np.concatenate([part_corners(robot, ROBOT_PAD_M), *outlines])
        unknown = np.vstack([solid_points(rest), hole_points(cloud, self._region, explained)])
        return Scene(
            tuple(things),
            obstacles=cover(unknown, self._table_height_m),
            table_height_m=self._table_height_m,
            joints=robot.joints,
            grip_width_m=robot.grip_width_m,
            held=carried[0].name if carried else "",
            parked=robot.parked,
            hand=robot.hand,
            snapshot=Snapshot.of(replace(frame, camera_pose=cloud.view.pose)),
        ).with_zones(self._zones)


def _unclassified(held: Held) -> Thing:
    return Thing(UNKNOWN_HELD, color=held.color, box=held.box, on="")
