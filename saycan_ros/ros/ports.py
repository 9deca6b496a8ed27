"""The loop's ports, as clients of the other nodes. `check` ends any wait by raising."""

import secrets
from collections.abc import Callable, Sequence

import numpy as np
from rclpy.action import ActionClient

from saycan_ros.action import PerformStep, ProposeMotion
from saycan_ros.core.decision import CanScore, SayScore, Situation
from saycan_ros.core.errors import CancelledError, FaultError, RefusedError, StepFailedError
from saycan_ros.core.geometry import vec3
from saycan_ros.core.moves import Delegate, Stroke
from saycan_ros.core.reading import Understanding
from saycan_ros.core.scene import Scene
from saycan_ros.core.skill import Step
from saycan_ros.motion.status import Status
from saycan_ros.msg import ArmStatus, Heartbeat
from saycan_ros.ros import names
from saycan_ros.ros.calls import DISCOVERY_S, SentGoal, Service, has_left
from saycan_ros.ros.convert import from_msg, raise_error, to_msg
from saycan_ros.ros.host import LATCHED, NEWEST, Host, wait_until
from saycan_ros.srv import Look, Read, ScoreCan, ScoreSay

Check = Callable[[], None]

LOOK_S, CAN_S, POLICY_S = 20.0, 60.0, 30.0
LANGUAGE_S = 3600.0
"""The first request may wait behind the model's download. A dead node is noticed sooner."""
STEP_S, HALT_S = 1800.0, 6.0
HEARTBEAT_S = 0.05
MAX_WAYPOINTS = 50


class RemoteEyes:
    def __init__(
        self,
        host: Host,
        check: Check,
        looked: Check = lambda: None,
        namespace: str = "",
        max_age_s: float = 0.0,
    ) -> None:
        self._look = Service(
            host, Look, f"{namespace or host.namespace}/{names.LOOK}", "the perception node"
        )
        self._check, self._looked, self._max_age_s = check, looked, max_age_s

    def look(self) -> Scene:
        reply = self._look.call(LOOK_S, self._check, max_age_s=self._max_age_s)
        self._looked()
        return from_msg(reply.scene, Scene)


class RemoteLanguage:
    def __init__(self, host: Host, check: Check) -> None:
        self._read = Service(host, Read, names.READ, "the language node")
        self._say = Service(host, ScoreSay, names.SCORE_SAY, "the language node")
        self._check = check

    def read(self, instruction: str, scene: Scene) -> Understanding:
        reply = self._read.call(
            LANGUAGE_S, self._check, instruction=instruction, scene=to_msg(scene)
        )
        return from_msg(reply.understanding, Understanding)

    def say(
        self, situation: Situation, options: Sequence[Step], weights: Sequence[float]
    ) -> list[SayScore]:
        reply = self._say.call(
            LANGUAGE_S, self._check, situation=to_msg(situation),
            options=[to_msg(step) for step in options], weights=[float(w) for w in weights],
        )  # fmt: skip
        return [from_msg(score, SayScore) for score in reply.scores]


class RemoteValue:
    def __init__(self, host: Host, check: Check, namespace: str = "") -> None:
        name = f"{namespace or host.namespace}/{names.SCORE_CAN}"
        self._can, self._check = Service(host, ScoreCan, name, "the value node"), check

    def can(
        self, scene: Scene, options: Sequence[Step], paths: bool = False, instruction: str = ""
    ) -> list[CanScore]:
        steps = [to_msg(step) for step in options]
        reply = self._can.call(
            CAN_S,
            self._check,
            scene=to_msg(scene),
            options=steps,
            paths=paths,
            instruction=instruction,
        )
        return [from_msg(score, CanScore) for score in reply.scores]


class RemoteArm:
    """Owns the arm from `take` to `leave`, by sending heartbeats."""

    def __init__(
        self, host: Host, check: Check, namespace: str, phase: Callable[[str], None] | None = None
    ) -> None:
        self._host, self._check, node = host, check, host.node
        self._action = f"{namespace}/{names.PERFORM_STEP}"
        self._client = ActionClient(node, PerformStep, self._action)
        self._owner, self.permit = secrets.token_hex(8), ""
        self._feedback = (lambda feedback: phase(feedback.phase)) if phase else None
        self._status: ArmStatus | None = None
        self._performing = False
        node.create_subscription(ArmStatus, f"{namespace}/{names.ARM_STATUS}", self._hear, LATCHED)
        beats = node.create_publisher(Heartbeat, f"{namespace}/{names.HEARTBEAT}", NEWEST)
        self._timer = node.create_timer(
            HEARTBEAT_S, lambda: beats.publish(Heartbeat(owner=self._owner))
        )
        self._timer.cancel()

    def _hear(self, status: ArmStatus) -> None:
        self._status = status

    def status(self) -> ArmStatus:
        wait_until(
            lambda: self._status and self._client.server_is_ready(), DISCOVERY_S, self._check
        )
        if self._status is None or not self._client.server_is_ready():
            raise FaultError("the arm node is not running, or cannot be reached")
        return self._status

    def take(self, permit: str) -> None:
        self.permit = permit
        self._host.on_spinner(self._timer.reset)

    def leave(self) -> None:
        self.permit = ""
        self._host.post(self._timer.cancel)

    def has_permit(self) -> bool:
        return self._status is not None and self._status.permit == self.permit

    def require_permit(self) -> None:
        """Raise if the arm was stopped since `take`. A step in progress reports that itself."""
        if self.permit and not self._performing:
            self._still_allowed()

    def _still_allowed(self) -> None:
        if self._status and not self.has_permit():
            raise FaultError(self._status.fault or "the arm was stopped or restarted")

    def perform(self, step: Step) -> None:
        self._check()
        goal = PerformStep.Goal(step=to_msg(step), owner=self._owner, permit=self.permit)
        sent = self._host.on_spinner(
            lambda: SentGoal(self._host, self._client, goal, self._feedback)
        )

        def going_well() -> None:
            self._check()
            if has_left(self._host, self._client, self._action):
                raise FaultError("the arm node went away")
            self._still_allowed()

        self._performing = True
        try:
            if not wait_until(lambda: sent.accepted or sent.ended(), DISCOVERY_S, going_well):
                raise FaultError("the arm node did not answer")
            if not wait_until(sent.ended, STEP_S, going_well):
                raise FaultError(f"the step took more than {STEP_S:.0f} s")
        except (CancelledError, FaultError, KeyboardInterrupt) as error:
            sent.withdraw(HALT_S, lambda: has_left(self._host, self._client, self._action))
            if sent.result is None and isinstance(error, CancelledError):
                raise FaultError(f"{error}, but the arm node did not confirm the stop") from error
            if sent.result is not None and sent.result.error.code == FaultError.code:
                raise_error(sent.result.error)
            raise
        finally:
            self._performing = False
        if sent.result is None:
            raise FaultError("the arm node rejected the step")
        raise_error(sent.result.error)


class RemotePolicy:
    def __init__(self, host: Host, check: Check) -> None:
        self._host, self._check = host, check
        self._clients: dict[str, ActionClient] = {}

    def propose(self, move: Delegate, step: Step, scene: Scene) -> Stroke | None:
        host = self._host
        if move.action not in self._clients:
            self._clients[move.action] = host.on_spinner(
                lambda: ActionClient(host.node, ProposeMotion, move.action)
            )
        client, goal = (
            self._clients[move.action],
            ProposeMotion.Goal(step=to_msg(step), scene=to_msg(scene)),
        )
        if not wait_until(client.server_is_ready, DISCOVERY_S, self._check):
            raise RefusedError(f"the policy {move.action} is not running")
        sent = host.on_spinner(lambda: SentGoal(host, client, goal))
        try:
            wait_until(sent.ended, POLICY_S, self._check)
        finally:
            sent.cancel()
        if sent.status != Status.SUCCEEDED or sent.result.failure:
            why = sent.result.failure if sent.result else ""
            raise StepFailedError(f"the policy {move.action} gave up: {why or 'it did not answer'}")
        numbers = np.array([*sent.result.waypoints, sent.result.yaw])
        if len(numbers) == 1:
            return None
        if (
            len(numbers) % 3 != 1
            or len(numbers) > 3 * MAX_WAYPOINTS + 1
            or not (abs(numbers) < 10).all()
        ):
            raise StepFailedError(f"the policy {move.action} proposed no usable waypoints")
        return Stroke(move.thing, tuple(map(vec3, numbers[:-1].reshape(-1, 3))), float(numbers[-1]))
