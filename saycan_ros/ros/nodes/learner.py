"""The learner node: the Practice action. It has a simulator of its own, and talks to no arm."""

from functools import partial

from rclpy.action import ActionServer, CancelResponse
from rclpy.action.server import ServerGoalHandle

from saycan_ros.action import Practice
from saycan_ros.core.errors import BadInputError, BusyError, CancelledError
from saycan_ros.ros import names
from saycan_ros.ros.convert import error_msg, to_msg
from saycan_ros.ros.host import Host, run_node
from saycan_ros.ros.parameters import declare
from saycan_ros.settings.parameters import LearnerParameters


class LearnerNode:
    """It loads its models for each goal, and takes little memory in between."""

    def __init__(self, host: Host) -> None:
        self._host, self._parameters, self._busy = host, declare(host, LearnerParameters), False
        self._server = ActionServer(
            host.node, Practice, host.public(names.PRACTICE), self._execute,
            cancel_callback=lambda _: CancelResponse.ACCEPT, callback_group=host.reentrant,
        )  # fmt: skip

    def _practise(self, handle: ServerGoalHandle, result: Practice.Result) -> None:
        from saycan_ros.learning import practice

        def check(_: str) -> None:
            if handle.is_cancel_requested or self._host.ending.is_set():
                raise CancelledError("the practice was cancelled")

        goal = handle.request
        if not goal.minutes >= 0:
            raise BadInputError("minutes must be 0 or more")
        school = practice.Practice(self._parameters)
        asked = school.understand(goal.task) if goal.task else None
        with school.opened(check) as voyager:
            for lesson in practice.lessons(voyager, asked, goal.iterations, goal.minutes):
                result.lessons.append(to_msg(lesson))
                feedback = Practice.Feedback(lesson=result.lessons[-1])
                self._host.post(partial(handle.publish_feedback, feedback))

    async def _execute(self, handle: ServerGoalHandle) -> Practice.Result:
        result, was_busy, self._busy = Practice.Result(), self._busy, True
        try:
            if was_busy:
                raise BusyError("another practice is running; cancel it or wait for it")
            await self._host.awaitable(self._host.work(lambda: self._practise(handle, result)))
            handle.succeed()
        except Exception as error:  # noqa: BLE001
            result.error = error_msg(self._host.expected(error))
            (handle.canceled if handle.is_cancel_requested else handle.abort)()
        if not was_busy:
            self._busy = False
        return result


if __name__ == "__main__":
    run_node("learner", LearnerNode, niceness=15)
