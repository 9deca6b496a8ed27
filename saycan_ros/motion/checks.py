"""The hard checks, for many steps in one scene. Each failure is a RefusedError with its reason."""

from collections.abc import Hashable
from dataclasses import replace

import numpy as np

from saycan_ros.core.errors import RefusedError
from saycan_ros.core.geometry import Box
from saycan_ros.core.goal import unmet
from saycan_ros.core.moves import Move, Pull, Put, Take
from saycan_ros.core.scene import Scene, Thing
from saycan_ros.core.skill import Skills, Step
from saycan_ros.motion import contacts, targets
from saycan_ros.motion.planner import MotionPlanner, starting_state
from saycan_ros.motion.robot import Posture, Robot
from saycan_ros.motion.solids import load_of
from saycan_ros.motion.targets import LastingError

SAME_SIZE_M = 0.005


class HardChecks:
    def __init__(self, robot: Robot, skills: Skills, scene: Scene) -> None:
        self._robot, self._skills, self._scene = robot, skills, scene
        self._takes: dict[str, RefusedError | None] = {}
        self._puts: dict[Hashable, bool] = {}
        """Whether a thing of some shape and size could be set down somewhere."""

    def quick(self, step: Step) -> None:
        """Preconditions, and reach, width and room at each contact. A lasting reason wins."""
        skill = self._skills[step.skill]
        skill.check(step, self._scene)
        refusals = [RefusedError(n.why_not()) for n in unmet(self._skills.needs(step), self._scene)]
        carried = self._scene.find(self._scene.held)
        for move in skill.moves(step):
            carried = self._scene.thing(move.thing) if isinstance(move, Take) else carried
            try:
                self._contact(move, carried, doomed=bool(refusals))
            except LastingError:
                raise
            except RefusedError as error:
                refusals.append(error)
        if refusals:
            raise refusals[0]

    def path(self, step: Step) -> None:
        """Plan the whole motion. A scene that was only imagined has no posture to plan from."""
        scene = self._scene
        if scene.joints:
            posture = Posture(np.array(scene.joints), scene.grip_width_m)
            state = starting_state(self._robot, scene, posture)
            MotionPlanner(self._robot).plan(state, self._skills[step.skill].moves(step))

    def _contact(self, move: Move, carried: Thing | None, doomed: bool) -> None:
        robot, scene = self._robot, self._scene
        if isinstance(move, Take) and carried and carried.box:
            self._take(carried)
        elif isinstance(move, Put) and carried:
            self._put(move, carried, doomed)
        elif isinstance(move, Pull) and scene.thing(move.drawer).slide:
            next(contacts.pull_contacts(robot, scene, move, robot.home))

    def _take(self, thing: Thing) -> None:
        if thing.name not in self._takes:
            try:
                next(contacts.take_contacts(self._robot, self._scene, thing, self._robot.home))
                self._takes[thing.name] = None
            except RefusedError as error:
                self._takes[thing.name] = error
        if refusal := self._takes[thing.name]:
            raise refusal

    def _put(self, put: Put, thing: Thing, doomed: bool) -> None:
        """A thing that has no outline yet is taken to be of its kind's usual size.

        Of a step that is `doomed` already, only a lasting reason matters, and that is the same for
        all things of one size.
        """
        robot, scene, target = self._robot, self._scene, self._scene.find(put.target)
        box = thing.box or Box(robot.tool_pose(robot.home)[:3, 3].tolist(), thing.kind.size)
        surface = target and (target.interior if put.predicate == "in" else target.box)
        if (target and not surface) or not min(box.size):
            return
        key = (
            put,
            thing.shape or thing.name,
            *(round(extent / SAME_SIZE_M) for extent in box.size),
        )
        if thing.name == scene.held and not thing.shape:
            return  # How it is gripped is known only to the full plan.
        if self._puts.get(key) or (doomed and key in self._puts):
            return
        grasp = targets.grasps(thing, box, robot, 0.0)[0 if thing.parts else -1]
        load = load_of(replace(thing, box=box), box.moved(grasp.shift), grasp.tool_pose)
        try:
            next(contacts.put_contacts(robot, scene, put, load, grasp.width_m, robot.home))
        except RefusedError as error:
            if not isinstance(error, LastingError):
                self._puts[key] = False
            raise
        self._puts[key] = True
