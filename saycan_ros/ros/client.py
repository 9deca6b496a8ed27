"""Sends a task to the planner, or one step to the arm, and follows it to its end."""

import queue
from collections.abc import Callable

from rclpy.action import ActionClient
from std_srvs.srv import SetBool

from saycan_ros.action import RunTask
from saycan_ros.core.decision import CANCELLED, Attempt, Decision, TaskResult
from saycan_ros.core.errors import FaultError
from saycan_ros.core.goal import Relation
from saycan_ros.core.ports import Observer
from saycan_ros.core.reading import Question
from saycan_ros.core.scene import Scene
from saycan_ros.core.skill import Step
from saycan_ros.ros import names
from saycan_ros.ros.calls import DISCOVERY_S, SentGoal, Service, greet, has_left, require_single
from saycan_ros.ros.console import arm_namespace, nodes_named
from saycan_ros.ros.convert import from_msg
from saycan_ros.ros.host import Host, wait_until
from saycan_ros.ros.ports import HALT_S, Check, RemoteArm, RemoteEyes
from saycan_ros.srv import Answer, GetTruth, Ping

START_S = 120.0
FOREVER_S = float("inf")


class TaskClient:
    def __init__(self, host: Host, check: Check = lambda: None) -> None:
        self._host, self._check, self._action = host, check, host.public(names.RUN_TASK)
        self._client = host.on_spinner(lambda: ActionClient(host.node, RunTask, self._action))
        self._confirm = Service(host, SetBool, host.public(names.CONFIRM), "the planner node")
        self._answer = Service(host, Answer, host.public(names.ANSWER), "the planner node")
        self._feedback: queue.SimpleQueue[RunTask.Feedback] = queue.SimpleQueue()
        self.interrupted = self._greeted = False

    def _planner_left(self) -> bool:
        return has_left(self._host, self._client, self._action)

    def send(
        self, instruction: str, confirm_steps: bool = False, can_answer: bool = False
    ) -> SentGoal:
        if not wait_until(
            lambda: self._client.server_is_ready() and nodes_named(self._host, "planner"),
            DISCOVERY_S,
            self._check,
        ):
            raise FaultError("no planner is running; start one with `saycan up`, or add --sim")
        require_single(self._host, self._action, "planners")
        for namespace in () if self._greeted else nodes_named(self._host, "planner"):
            greet(self._host, f"{namespace}/planner", self._check)
        self._greeted = True
        goal = RunTask.Goal(
            instruction=instruction, confirm_steps=confirm_steps, can_answer=can_answer
        )
        feedback = self._feedback = queue.SimpleQueue()
        return self._host.on_spinner(lambda: SentGoal(self._host, self._client, goal, feedback.put))

    def follow(
        self, sent: SentGoal, observer: Observer, ask: Callable[[Decision], bool] = lambda _: False
    ) -> TaskResult:
        """Ctrl-C cancels the task, and its result is still returned."""

        def attend() -> None:
            self._check()
            while not self._feedback.empty():
                self._show(self._feedback.get(), sent, observer, ask)
            if not sent.accepted:
                require_single(self._host, self._action, "planners")
            if self._planner_left():
                raise FaultError("the planner node went away; the arm stops by itself")

        try:
            if not wait_until(lambda: sent.accepted or sent.ended(), DISCOVERY_S, attend):
                raise FaultError("the planner node did not answer")
            wait_until(sent.ended, FOREVER_S, attend)
            attend()
        except KeyboardInterrupt:
            self.interrupted = True
        finally:
            ended = sent.withdraw(2 * HALT_S, self._planner_left)
        if not ended:
            return TaskResult(CANCELLED, "the cancel is NOT confirmed; run `saycan stop`")
        if (result := sent.result) is None:
            raise FaultError("the planner node rejected the task")
        goal = tuple(from_msg(wanted, Relation) for wanted in result.goal)
        steps = tuple(from_msg(step, Attempt) for step in result.steps)
        return TaskResult(result.outcome, result.reason, goal, steps)

    def _show(
        self,
        feedback: RunTask.Feedback,
        sent: SentGoal,
        observer: Observer,
        ask: Callable[[Decision], bool],
    ) -> None:
        if feedback.question:
            choice = observer.ask(from_msg(feedback.question[0], Question))
            if not sent.ended():
                self._answer.call(DISCOVERY_S, choice=0 if choice is None else choice + 1)
            return
        if not feedback.decision:
            observer.goal_stated(tuple(from_msg(wanted, Relation) for wanted in feedback.goal))
            return
        decision = from_msg(feedback.decision[0], Decision)
        observer.decided(decision)
        if feedback.awaiting_confirmation:
            answer = ask(decision)
            # A late answer must not confirm a step of some other task.
            if not sent.ended():
                self._confirm.call(DISCOVERY_S, data=answer)


class RunningArm:
    """Eyes and Arm, on the one arm that is running, for single steps with no planner."""

    def __init__(self, host: Host, phase: Callable[[str], None] | None = None) -> None:
        namespace = self.namespace = arm_namespace(host)
        self._arm = host.on_spinner(lambda: RemoteArm(host, lambda: None, namespace, phase))
        self.look = RemoteEyes(host, lambda: None, namespace=namespace).look
        greet(host, f"{namespace}/arm")

    def perform(self, step: Step) -> None:
        self._arm.take(self._arm.status().permit)
        try:
            self._arm.perform(step)
        finally:
            self._arm.leave()


def await_nodes(
    host: Host, expected: list[str], check: Check, arrived: Callable[[str], None]
) -> None:
    waiting = {name: Service(host, Ping, f"{name}/{names.PING}", name) for name in expected}

    def all_here() -> bool:
        for name in [name for name, ping in waiting.items() if ping.ready()]:
            del waiting[name]
            arrived(name)
        return not waiting

    if not wait_until(all_here, START_S, check):
        raise FaultError(f"these nodes did not start: {', '.join(waiting)}")


def true_scene(host: Host) -> Scene:
    reply = Service(host, GetTruth, names.TRUTH, "the simulator").call(DISCOVERY_S)
    return from_msg(reply.state.scene, Scene)
