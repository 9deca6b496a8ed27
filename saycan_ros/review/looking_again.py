"""Runs perception again on a bag's frames, and puts what it now sees into the records."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from saycan_ros.core.errors import BadInputError
from saycan_ros.core.record import Exposure, Record
from saycan_ros.core.scene import Scene
from saycan_ros.motion.robot import Posture, Robot
from saycan_ros.perception import Perceiver


class SecondLook:
    """Frames are seen in their order, since perception remembers, and only as far as is needed."""

    def __init__(self, exposures: Iterable[Exposure], perceiver: Perceiver, robot: Robot) -> None:
        if robot.profile.camera.on_wrist:
            raise BadInputError("perception cannot be replayed for a camera on the wrist")
        self._exposures, self._perceiver, self._robot = iter(exposures), perceiver, robot
        self._seen: dict[int, Scene] = {}

    def record(self, record: Record) -> Record:
        """What was expected rested on the old scene, so it is dropped. A dry run's later scenes
        were never seen, and stay."""
        if record.hearing is None or (record.dry_run and record.steps):
            return record
        hearing = replace(record.hearing, scene=self._scene(record.hearing.scene))
        situation = replace(record.situation, scene=self._scene(record.situation.scene))
        return replace(record, hearing=hearing, situation=situation, ahead=None)

    def _scene(self, old: Scene) -> Scene:
        key = old.snapshot.key if old.snapshot else -1
        while key not in self._seen:
            if (exposure := next(self._exposures, None)) is None:
                raise BadInputError(
                    "the bag lacks a frame that a perception setting needs: no /saycan/exposure"
                )
            view = self._robot.view(Posture(np.array(exposure.joints), exposure.grip_width_m))
            self._seen[exposure.key] = self._perceiver.see(exposure.frame.frame(), view)
        scene = self._seen[key]
        for thing in old.things:  # That took a second frame, which is not recorded.
            if thing.moving and (again := scene.find(thing.name)):
                scene = scene.with_thing(replace(again, moving=True))
        return scene
