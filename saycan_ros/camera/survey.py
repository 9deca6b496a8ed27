"""The scene from a camera on the wrist: one look from each viewpoint, and memory in between."""

import math
import time
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from saycan_ros.camera.bump import require_agreeing
from saycan_ros.camera.carrying import Carrying, Grasp
from saycan_ros.camera.merging import center, merged_obstacles, merged_things, same
from saycan_ros.core.errors import FaultError
from saycan_ros.core.frame import Frame, RobotView
from saycan_ros.core.scene import Scene, Thing, stem_of
from saycan_ros.motion.robot import viewpoint_at
from saycan_ros.perception import Perceiver
from saycan_ros.perception.cloud import Cloud
from saycan_ros.settings.profile import Profile

LASTS_S = 120.0
SAME_PLACE_M = 0.02


def _left_behind(thing: Thing, grasp: Grasp) -> bool:
    there = math.dist(center(thing), grasp.origin.center) < SAME_PLACE_M
    return there and stem_of(thing.name) == stem_of(grasp.thing.name)


def _without_load(scene: Scene) -> Scene:
    return replace(scene, things=tuple(t for t in scene.things if t.name != scene.held), held="")


class Survey:
    """Stands in for a Perceiver. Each viewpoint has its own, to which the camera seems fixed.

    A scene is `parked` only at home, after a look from every other viewpoint on the way there.
    """

    def __init__(self, profile: Profile, new_perceiver: Callable[[], Perceiver]) -> None:
        self._profile, self._new_perceiver = profile, new_perceiver
        self._perceivers = [new_perceiver() for _ in profile.viewpoints()]
        self.forget()

    def forget(self) -> None:
        for perceiver in self._perceivers:
            perceiver.forget()
        self._scenes: dict[int, Scene] = {}
        self._taken_s: dict[int, float] = {}
        self._settled: Scene | None = None
        """As it was last seen from home, with what the hand has set down since."""
        self._carrying = Carrying()
        self.surfaces: dict[str, Cloud] = {}
        """What showed of each thing in the last frame."""

    def expire(self) -> None:
        """Anything may have changed out of sight, so every viewpoint must be visited again."""
        self._taken_s = {}

    def follow(self, robot: RobotView) -> None:
        """Call it often while the arm works."""
        if self._settled and (released := self._carrying.follow(robot, self._settled.things)):
            self._settled = self._settled.with_thing(released)

    def see(
        self, frame: Frame, robot: RobotView, another: Callable[[], Frame] | None = None
    ) -> Scene:
        self.surfaces = {}
        self.follow(robot)
        index = viewpoint_at(self._profile, robot.joints)
        if index in (None, 0):
            self.expire()
        if index is None:
            return self._in_hand(self._from_elsewhere(frame, robot), robot)
        self._scenes[index] = self._perceivers[index].see(frame, self._laden(robot), another)
        self._taken_s[index] = now_s = time.monotonic()
        fresh = {i: self._scenes[i] for i, s in self._taken_s.items() if now_s - s < LASTS_S}
        if robot.parked and self._profile.camera.notice_bumps:
            require_agreeing(fresh.values(), self._profile.camera.bump_tolerance)
        complete, things = len(fresh) == len(self._perceivers), self._things(fresh)
        if not complete and self._settled:
            names = {thing.name for thing in things}
            things += [
                replace(t, visible=False) for t in self._settled.things if t.name not in names
            ]
        here = self._scenes[index]
        self.surfaces = {
            thing.name: surface
            for name, surface in self._perceivers[index].surfaces.items()
            for thing in things
            if same(thing, here.thing(name))
        }
        held = next(
            (t.name for t in things if here.held and t.box == here.thing(here.held).box), ""
        )
        scene = replace(
            here, things=tuple(things), held=held, parked=robot.parked and complete,
            obstacles=merged_obstacles(self._scenes.values(), things),
        )  # fmt: skip
        scene = self._in_hand(scene, robot)
        if robot.parked:
            self._settled = _without_load(scene)
        return scene

    def _laden(self, robot: RobotView) -> RobotView:
        """With the load as one more part, which explains the hole that it leaves in depth."""
        if (grasp := self._carrying.grasp) is None:
            return robot
        box = grasp.box(robot.tool_pose)
        poses, sizes = np.vstack([robot.part_poses, [box.pose]]), [*robot.part_sizes, box.size]
        return replace(robot, part_poses=poses, part_sizes=np.array(sizes), gripping=False)

    def _things(self, fresh: dict[int, Scene]) -> list[Thing]:
        # A load that was seen in the hand at an earlier viewpoint has come along.
        *earlier, _ = fresh
        for index in earlier:
            fresh[index] = _without_load(fresh[index])
        known, grasp = self._settled.things if self._settled else (), self._carrying.grasp
        seen = (thing for scene in fresh.values() for thing in scene.things if thing.visible)
        if grasp and any(_left_behind(thing, grasp) for thing in seen):
            grasp = self._carrying.grasp = None
        things = merged_things(fresh, known, [grasp.thing.name] if grasp else [])
        return [thing for thing in things if not (grasp and _left_behind(thing, grasp))]

    def _in_hand(self, scene: Scene, robot: RobotView) -> Scene:
        if (grasp := self._carrying.grasp) is None:
            return scene
        return replace(scene.with_thing(grasp.carried(robot.tool_pose)), held=grasp.thing.name)

    def _from_elsewhere(self, frame: Frame, robot: RobotView) -> Scene:
        """Enough to go home by. Nothing in it counts as seen."""
        try:
            scene = self._settled or self._new_perceiver().see(frame, robot)
        except FaultError as error:
            raise FaultError(f"{error}; the camera is on the wrist, so jog the arm home") from error
        return replace(
            scene, things=tuple(replace(thing, visible=False) for thing in scene.things), held="",
            joints=robot.joints, grip_width_m=robot.grip_width_m, parked=False,
        )  # fmt: skip


def surveying(profile: Profile, new_perceiver: Callable[[], Perceiver]) -> Perceiver | Survey:
    return Survey(profile, new_perceiver) if profile.camera.on_wrist else new_perceiver()
