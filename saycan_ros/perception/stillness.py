"""Tells which things are moving, by a second frame."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace

from saycan_ros.core.geometry import Box
from saycan_ros.core.scene import Scene
from saycan_ros.perception.cloud import Cloud, thinned

UNMOVED_M, MOVED_SHARE, PROBES = 0.003, 0.04, 400


class Stillness:
    def __init__(self) -> None:
        self._steady: dict[str, Box] = {}
        """Where each thing last stood still."""

    def marked(
        self, scene: Scene, surfaces: Mapping[str, Cloud], another: Callable[[], Cloud]
    ) -> Scene:
        """A thing is `moving` if the other frame shows empty space where it is in this one."""
        boxes = {t.name: t.box for t in scene.things if t.box and t.name in surfaces}
        self._steady = {
            name: box
            for name, box in self._steady.items()
            if name in boxes and math.dist(box.center, boxes[name].center) <= UNMOVED_M
        }
        if doubtful := boxes.keys() - self._steady:
            then = another()
            for name in doubtful:
                clearance = then.view.clearance(thinned(surfaces[name].points, PROBES), True)
                if (clearance > 2 * then.tolerance_m).mean() > MOVED_SHARE:
                    scene = scene.with_thing(replace(scene.thing(name), moving=True))
                else:
                    self._steady[name] = boxes[name]
        return scene
