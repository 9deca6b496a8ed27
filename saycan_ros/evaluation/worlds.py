"""The two tables that an episode can run on. Each is Eyes and Arm, and knows its true state."""

import math
from dataclasses import replace
from typing import Protocol

import mujoco
import numpy as np

from saycan_ros.core.geometry import Array, vec3
from saycan_ros.core.goal import PLACEMENTS
from saycan_ros.core.moves import Pull, Put, Take
from saycan_ros.core.scene import TABLE, Scene
from saycan_ros.core.skill import Skills, Step
from saycan_ros.evaluation.bench_top import BenchTop
from saycan_ros.motion import contacts, targets
from saycan_ros.motion.checks import HardChecks
from saycan_ros.motion.robot import Robot
from saycan_ros.motion.solids import scene_solids
from saycan_ros.sim.camera import Optics
from saycan_ros.sim.dimensions import DRAWER_TRAVEL_M
from saycan_ros.sim.layout import Item, Layout
from saycan_ros.sim.objects import THING_PREFIX

IN_HAND_M = 0.06
RAISE_M, SETTLE_STEPS = 0.004, 400


class World(Protocol):
    def look(self) -> Scene: ...

    def perform(self, step: Step) -> None: ...

    def truth(self) -> Scene: ...


class Physical:
    """Camera, motion and physics. With `noise_m`, each thing that is placed lands that far off:
    the standard deviation along x and along y."""

    def __init__(
        self, robot: Robot, layout: Layout, skills: Skills, seed: int, noise_m: float,
        optics: Optics | None = None, start: Array | None = None,
    ) -> None:  # fmt: skip
        self._bench = BenchTop(robot, layout, skills, seed, optics=optics, start=start)
        self._robot, self._skills, self._noise_m = robot, skills, noise_m
        self._random = np.random.default_rng(seed)

    def look(self) -> Scene:
        return self._bench.look()

    def perform(self, step: Step) -> None:
        self._bench.arm.perform(step)
        for effect in self._skills.effects(step):
            if self._noise_m and effect.predicate in PLACEMENTS:
                self._jog(effect.args[0])

    def _jog(self, name: str) -> None:
        """Shift it, raise it clear of whatever it then cuts into, and let it fall."""
        world = self._bench.world
        body = world.model.body(THING_PREFIX + name)
        place = world.data.joint(body.jntadr[0]).qpos
        place[:2] += self._random.normal(0.0, self._noise_m, 2)
        mujoco.mj_forward(world.model, world.data)
        while any(
            c.dist < -0.001 and body.id in world.model.geom_bodyid[c.geom]
            for c in world.data.contact
        ):
            place[2] += RAISE_M
            mujoco.mj_forward(world.model, world.data)
        world.step(SETTLE_STEPS)

    def truth(self) -> Scene:
        scene, tool = self._bench.world.truth(), self._robot.tool_pose(self._bench.world.joints)
        for thing in scene.things:
            if not thing.on and thing.box and math.dist(thing.box.center, tool[:3, 3]) < IN_HAND_M:
                return replace(scene, held=thing.name)
        return scene


class Ideal:
    """The quick mode: a step that passes the cheap hard checks has its effect, at the spot that
    the arm would aim for. Things in a drawer are unknown until it has been open."""

    def __init__(self, robot: Robot, layout: Layout, skills: Skills) -> None:
        self._robot, self._layout, self._skills = robot, layout, skills
        self._held, self._seen = "", set[str]()

    def truth(self) -> Scene:
        return replace(self._layout.scene(), held=self._held)

    def look(self) -> Scene:
        scene = self.truth()
        self._seen |= {thing.name for thing in scene.things if thing.visible}
        return replace(scene, things=tuple(t for t in scene.things if t.name in self._seen))

    def perform(self, step: Step) -> None:
        HardChecks(self._robot, self._skills, self.look()).quick(step)
        for move in self._skills[step.skill].moves(step):
            if isinstance(move, Take):
                self._held = move.thing
            elif isinstance(move, Put):
                self._put(move)
            elif isinstance(move, Pull):
                self._pull(move)
        if self._held:
            item, tool = self._item(self._held), self._robot.tool_pose(self._robot.home)
            self._change(item, box=replace(item.box, center=vec3(tool[:3, 3])), on="", inside="")

    def _item(self, name: str) -> Item:
        return next(item for item in self._layout.items if item.name == name)

    def _change(self, item: Item, **changes: object) -> None:
        changed = replace(item, **changes)  # type: ignore[arg-type]
        items = tuple(changed if other is item else other for other in self._layout.items)
        self._layout = replace(self._layout, items=items)

    def _put(self, put: Put) -> None:
        scene, item = self.truth(), self._item(self._held)
        solids = scene_solids(scene, self._robot.profile)
        spot = next(
            targets.spots(put, scene.thing(item.name), item.box, scene, solids, self._robot)
        )
        on, inside = (put.target, put.target) if put.predicate == "in" else (TABLE, "")
        for below in self._layout.items:
            flat = below.thing().kind.flat_top and math.isclose(below.box.top, spot.bottom)
            if (
                below is not item
                and flat
                and below.box.contains(spot.center, spot.size[2] / 2 + 0.001)
            ):
                on, inside = below.name, below.inside
        self._change(item, box=spot, on=on, inside=inside)
        self._held = ""

    def _pull(self, pull: Pull) -> None:
        drawer = self._item(pull.drawer)
        shift = contacts.stroke(drawer.thing(), pull)
        for item in [item for item in self._layout.items if item.inside == drawer.name]:
            self._change(item, box=item.box.moved(shift))
        self._change(drawer, opening_m=0.95 * DRAWER_TRAVEL_M * pull.open)
