"""Performs one step: looks, checks it, plans all of it, and runs the plan under supervision."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from saycan_ros.core.errors import FaultError, RefusedError, StepFailedError
from saycan_ros.core.geometry import Array
from saycan_ros.core.goal import unmet
from saycan_ros.core.moves import Delegate, Move, Park
from saycan_ros.core.ports import Eyes
from saycan_ros.core.scene import Scene
from saycan_ros.core.skill import Skills, Step
from saycan_ros.motion import supervision
from saycan_ros.motion.driver import Driver, Policy
from saycan_ros.motion.intrusion import IntrusionWatch
from saycan_ros.motion.plan import CheckGrip, Close, Look, Motion, Open, Plan, State
from saycan_ros.motion.planner import MotionPlanner, starting_state
from saycan_ros.motion.robot import FINGER_SLACK_M, Robot
from saycan_ros.motion.status import Status

WIDTH_TOLERANCE_M, ROUGH_WIDTH_TOLERANCE_M = 0.008, 0.014


@contextmanager
def _having_moved() -> Iterator[None]:
    """A refusal would promise that nothing moved."""
    try:
        yield
    except RefusedError as error:
        raise StepFailedError(str(error)) from error


class CheckedArm:
    """The Arm port. It trusts neither its caller's view of the scene nor its caller's checks."""

    def __init__(
        self,
        robot: Robot,
        skills: Skills,
        driver: Driver,
        eyes: Eyes,
        policy: Policy | None = None,
        announce: Callable[[str], None] = lambda _: None,
        show: Callable[[Plan], None] = lambda _: None,
    ) -> None:
        self._robot, self._skills, self._driver, self._eyes = robot, skills, driver, eyes
        self._policy, self._announce, self._show = policy, announce, show
        self._held_m = 0.0

    def perform(self, step: Step) -> None:
        scene = self._look()
        if scene.parked or not (step.args and self._robot.profile.camera.on_wrist):
            self._perform(step, scene)
            return
        # A camera on the wrist sees the table only on the way home.
        self._make(scene, [Park()])
        with _having_moved():
            self._perform(step, self._look())

    def _perform(self, step: Step, scene: Scene) -> None:
        skill = self._skills[step.skill]
        skill.check(step, scene)
        for need in unmet(skill.needs_of(step), scene):
            raise RefusedError(need.why_not())
        pending: list[Move] = []
        for move in skill.moves(step):
            if isinstance(move, Delegate):
                if pending:
                    self._make(scene, pending)
                    scene, pending = self._look(), []
                scene = self._delegate(move, step, scene)
            else:
                pending.append(move)
        self._make(scene, pending)

    def _look(self) -> Scene:
        if not supervision.has_rested(self._driver):
            supervision.await_rest(self._driver, "the arm is moving; is something else driving it?")
        return self._eyes.look()

    def _delegate(self, move: Delegate, step: Step, scene: Scene) -> Scene:
        if self._policy is None:
            raise RefusedError(f"the policy {move.action} cannot be reached from here")
        for _ in range(move.max_rounds):
            if (stroke := self._policy.propose(move, step, scene)) is None:
                return scene
            self._make(scene, [stroke, Park()])
            scene = self._look()
        return scene

    def _plan(self, state: State, moves: Sequence[Move]) -> Plan:
        return MotionPlanner(self._robot, self._driver.check).plan(state, moves)

    def _make(self, scene: Scene, moves: Sequence[Move]) -> None:
        self._held_m = self._driver.posture().grip_width_m
        plan = self._plan(starting_state(self._robot, scene, self._driver.posture()), moves)
        self._show(plan)
        self._run(plan, IntrusionWatch(self._robot, scene, plan.expected))

    def _run(self, plan: Plan, watch: IntrusionWatch) -> None:
        for segment in plan.segments:
            if not isinstance(segment, CheckGrip):
                self._announce(segment.phase)
            match segment:
                case Motion():
                    self._follow(segment, watch)
                case Open(_, width_m):
                    self._open(width_m)
                case Close():
                    self._close(segment, watch)
                case Look():
                    with _having_moved():
                        self._look()
                case CheckGrip(name, without):
                    if self._driver.posture().grip_width_m <= FINGER_SLACK_M:
                        self._give_up(without, watch, f"the {name} slipped out of the gripper")

    def _follow(self, motion: Motion, watch: IntrusionWatch) -> None:
        """The latest sighting is checked before the motion starts, and each new one during it."""
        driver, checked = self._driver, None

        def look_ahead(ahead: Array) -> None:
            nonlocal checked
            slipping = driver.posture().grip_width_m < self._held_m - FINGER_SLACK_M
            if motion.load and motion.sets_down and slipping:
                raise StepFailedError(f"the {motion.load.thing.name} slipped out of the gripper")
            if (sighting := driver.sighting()) and sighting is not checked:
                watch.check(sighting, ahead, driver.posture().grip_width_m, motion.load)
                checked = sighting

        supervision.follow(driver, self._robot.profile, motion.trajectory, look_ahead)

    def _open(self, width_m: float) -> None:
        profile = self._robot.profile
        if profile.gripper.closing_grasps and width_m <= self._driver.posture().grip_width_m:
            return  # To such a driver, a goal that is any narrower than the fingers is a grasp.
        reached_m, _ = supervision.move_fingers(self._driver, profile, width_m)
        if abs(reached_m - width_m) > FINGER_SLACK_M:
            raise FaultError(
                f"the gripper stopped at {1000 * reached_m:.0f} mm on its way to "
                f"{1000 * width_m:.0f} mm; is it blocked, or not homed?"
            )

    def _squeeze(self, close: Close) -> tuple[float, bool]:
        """The width at which the fingers settle, and whether they are pressing there."""
        profile = self._robot.profile
        move = partial(supervision.move_fingers, self._driver, profile, keep_on=not close.name)
        if not profile.gripper.closing_grasps:
            return move(0.0)[0], True
        # Franka's hand lets go of a grasp that ends more than 5 mm from the width asked for.
        width_m, status = move(close.width_m)
        if status != Status.SUCCEEDED and width_m > FINGER_SLACK_M:
            width_m, status = move(width_m - FINGER_SLACK_M / 2)
        return width_m, status == Status.SUCCEEDED

    def _close(self, close: Close, watch: IntrusionWatch) -> None:
        width_m, firm = self._squeeze(close)
        self._held_m, empty = width_m, width_m <= FINGER_SLACK_M
        tolerance_m = ROUGH_WIDTH_TOLERANCE_M if close.rough else WIDTH_TOLERANCE_M
        if close.escape is None:
            if not empty:
                raise RefusedError("the gripper holds something that I cannot see; release it")
        elif empty or not firm or abs(width_m - close.width_m) > tolerance_m:
            self._run(close.escape, watch)
            found = "nothing" if empty else f"something {1000 * width_m:.0f} mm wide"
            reason = f"the grasp of the {close.name} closed on {found}"
            self._give_up(close.escape.end, watch, reason)

    def _give_up(self, state: State, watch: IntrusionWatch, reason: str) -> None:
        try:
            home = self._plan(state, [Park()])
        except RefusedError as error:
            raise StepFailedError(f"{reason}, and I cannot go home: {error}") from error
        self._run(home, watch)
        raise StepFailedError(reason)
