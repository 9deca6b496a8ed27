"""The planner node: the RunTask action, which runs the SayCan loop across the other nodes."""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from rclpy.action import ActionServer, CancelResponse
from rclpy.action.server import ServerGoalHandle
from std_msgs.msg import Empty, String
from std_srvs.srv import SetBool

from saycan_ros import msg
from saycan_ros.action import RunTask
from saycan_ros.core import decision as outcomes
from saycan_ros.core.decision import Decision, TaskResult, clean_instruction
from saycan_ros.core.errors import BadInputError, BusyError, CancelledError, FaultError
from saycan_ros.core.goal import Goal
from saycan_ros.core.reading import Question
from saycan_ros.core.skill import DONE
from saycan_ros.learning.recall import library_for
from saycan_ros.planning.decide import Decider
from saycan_ros.planning.imagined import dry_run
from saycan_ros.planning.loop import Task
from saycan_ros.ros import names
from saycan_ros.ros.calls import require_single
from saycan_ros.ros.convert import error_msg, to_msg
from saycan_ros.ros.host import NEWEST, Host, run_node, wait_until
from saycan_ros.ros.parameters import declare, profile_for
from saycan_ros.ros.ports import RemoteArm, RemoteEyes, RemoteLanguage, RemoteValue
from saycan_ros.ros.scribe import Scribe
from saycan_ros.ros.setups import announce
from saycan_ros.settings.parameters import PlannerParameters
from saycan_ros.skills import load_skills, skills_version
from saycan_ros.srv import Answer

CONFIRM_S, LATCH_S, PLANNING_S = 600.0, 0.5, 1.0
RESULT_KEPT_S = 60


class PlannerNode:
    def __init__(self, host: Host) -> None:
        self._host, self._parameters, node = host, declare(host, PlannerParameters), host.node
        self._eyes = RemoteEyes(host, self._check)
        self._looks_round = profile_for(host, self._parameters.robot).camera.on_wrist
        self._moving = threading.Event()
        self._arm = RemoteArm(host, self._check, host.namespace, lambda _: self._moving.set())
        self._decider = Decider(
            RemoteLanguage(host, self._check), RemoteValue(host, self._check), load_skills(),
            self._parameters.can_threshold, self._parameters.max_tries,
            self._parameters.progress_weight,
        )  # fmt: skip
        real_robot = "" if names.is_simulated(host.namespace) else self._parameters.robot
        self._library = library_for(
            self._parameters.library, self._decider.skills, node.get_logger().warning, real_robot
        )
        if self._library:
            host.work(self._library.warm_up)
        self._scribe = Scribe(host, self._parameters.trials)
        announce(host, self._parameters, version=skills_version(self._decider.skills))
        self._task: ServerGoalHandle | None = None
        self._await_enable_s = self._parameters.await_enable
        self._answers: list[bool] | None = None
        self._choices: list[int] | None = None
        self._thinker = ThreadPoolExecutor(1) if self._parameters.think_ahead else None
        self._decisions = node.create_publisher(msg.Decision, host.public(names.DECISION), 10)
        # A stop from a tool that can see this machine alone still reaches an arm on the other.
        self._stops = node.create_publisher(String, names.RELAYED_STOP, 10)
        node.create_subscription(
            Empty, host.public(names.STOP), lambda _: self._stops.publish(String()), NEWEST
        )
        node.create_service(SetBool, host.public(names.CONFIRM), self._confirm)
        node.create_service(Answer, host.public(names.ANSWER), self._answer)
        self._server = ActionServer(
            node, RunTask, host.public(names.RUN_TASK), self._execute,
            cancel_callback=lambda _: CancelResponse.ACCEPT, callback_group=host.reentrant,
            result_timeout=RESULT_KEPT_S,
        )  # fmt: skip

    def settled(self) -> bool:
        return self._task is None

    def _check(self) -> None:
        if self._host.ending.is_set():
            raise CancelledError("the planner is shutting down")
        if self._task and self._task.is_cancel_requested:
            raise CancelledError("the task was cancelled")
        self._arm.require_permit()

    def _confirm(self, request: SetBool.Request, _: SetBool.Response) -> SetBool.Response:
        if self._answers is None:
            return SetBool.Response(success=False, message="no step is waiting for an answer")
        self._answers.append(request.data)
        return SetBool.Response(success=True)

    def _answer(self, request: Answer.Request, _: Answer.Response) -> Answer.Response:
        if self._choices is None:
            return Answer.Response(error=error_msg(BadInputError("no question is waiting")))
        self._choices.append(request.choice)
        return Answer.Response()

    def ask(self, question: Question) -> int | None:
        if self._task is None or not self._task.request.can_answer:
            return None
        choices = self._choices = []
        try:
            self._feed_back(RunTask.Feedback(question=[to_msg(question)]))
            wait_until(lambda: choices, self._parameters.answer_timeout, self._check)
        finally:
            self._choices = None
        return choices[0] - 1 if choices and choices[0] else None

    def _feed_back(self, feedback: RunTask.Feedback) -> None:
        task = self._task
        self._host.on_spinner(lambda: task and task.publish_feedback(feedback))

    def goal_stated(self, goal: Goal) -> None:
        self._feed_back(RunTask.Feedback(goal=[to_msg(wanted) for wanted in goal]))

    def decided(self, decision: Decision) -> None:
        message, chosen = to_msg(decision), decision.chosen
        still = (DONE, *(routine.step for routine in decision.situation.routines))
        moves = bool(self._arm.permit and chosen and chosen.step not in still)
        ask = moves and self._task is not None and self._task.request.confirm_steps
        answers = self._answers = [] if ask else None
        self._decisions.publish(message)
        message.situation.scene.snapshot = []  # Clients print feedback, and may be far away.
        self._feed_back(RunTask.Feedback(
            goal=message.situation.goal, decision=[message], awaiting_confirmation=ask,
            dry_run=not self._arm.permit,
        ))  # fmt: skip
        if answers is not None:
            try:
                if not wait_until(lambda: answers, CONFIRM_S, self._check) or not answers[0]:
                    raise CancelledError("the step was not confirmed")
            finally:
                self._answers = None
        if moves and self._thinker:  # On one machine, thinking would slow the arm's planning.
            self._moving.clear()
            self._thinker.submit(self._moving.wait, PLANNING_S)

    def _run(self, instruction: str) -> TaskResult:
        instruction, arm, limit = (
            clean_instruction(instruction),
            self._arm,
            self._parameters.max_steps,
        )
        require_single(self._host, self._host.public(names.RUN_TASK), "planners")
        wait_until(lambda: arm.status().permit or arm.status().fault, self._await_enable_s)
        self._await_enable_s = 0.0
        status, note = arm.status(), self._scribe.for_task()
        if not status.permit:
            scene = self._eyes.look()
            result = dry_run(instruction, scene, self._decider, self, limit, note, self._library)
            why = f"was stopped ({status.fault})" if status.fault else "is disabled"
            reason = f"{result.reason}, because the arm {why}; `saycan enable` allows motion"
            if result.outcome == outcomes.DRY_RUN or result.steps:
                return replace(result, outcome=outcomes.DRY_RUN, reason=reason)
            return result
        arm.take(status.permit)
        task = Task(self._eyes, arm, self._decider, self, limit, self._thinker, note)
        task.looks_round, task.library = self._looks_round, self._library
        try:
            result = task.run(instruction)
            if isinstance(task.error, FaultError) and arm.has_permit():
                self._stops.publish(String(data=result.reason))
                wait_until(lambda: not arm.has_permit(), LATCH_S)
            return result
        finally:
            arm.leave()

    async def _execute(self, handle: ServerGoalHandle) -> RunTask.Result:
        try:
            if self._task:
                raise BusyError("another task is running; cancel it or wait for it")
            self._task = handle
            work = self._host.work(lambda: self._run(handle.request.instruction))
            result = await self._host.awaitable(work)
        except Exception as raised:  # noqa: BLE001
            result = outcomes.ended_by(self._host.expected(raised))
        if self._task is handle:
            self._task = None
        if result.outcome in (outcomes.SUCCEEDED, outcomes.DRY_RUN):
            handle.succeed()
        else:
            (handle.canceled if handle.is_cancel_requested else handle.abort)()
        return RunTask.Result(
            outcome=result.outcome, reason=result.reason,
            goal=[to_msg(wanted) for wanted in result.goal],
            steps=[to_msg(s) for s in result.steps],
        )  # fmt: skip


if __name__ == "__main__":
    run_node("planner", PlannerNode)
