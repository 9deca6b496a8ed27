"""Service calls and action goals that have deadlines and can be cancelled."""

from collections.abc import Callable
from typing import Any

from action_msgs.msg import GoalStatus
from rclpy.action import ActionClient

from saycan_ros.core.errors import FaultError
from saycan_ros.motion.status import Status
from saycan_ros.ros import names
from saycan_ros.ros.convert import raise_error
from saycan_ros.ros.host import Host, wait_until

DISCOVERY_S = 10.0
ENDINGS = {
    GoalStatus.STATUS_SUCCEEDED: Status.SUCCEEDED,
    GoalStatus.STATUS_CANCELED: Status.CANCELLED,
}


def require_single(host: Host, action: str, what: str) -> None:
    if (count := host.node.count_publishers(names.servers_topic(action))) > 1:
        raise FaultError(
            f"{count} {what} serve {action}; stop all but one, or give each its own ROS_DOMAIN_ID"
        )


class Service:
    """`provider` says, for error messages, who should be serving it."""

    def __init__(self, host: Host, kind: Any, name: str, provider: str) -> None:
        self._host, self._kind, self._provider = host, kind, provider
        self._client = host.node.create_client(kind, name)

    def ready(self) -> bool:
        return bool(self._client.service_is_ready())

    def require(self, check: Callable[[], None], timeout_s: float = DISCOVERY_S) -> None:
        if not wait_until(self.ready, timeout_s, check):
            raise FaultError(f"{self._provider} is not running, or cannot be reached")

    def call(
        self, timeout_s: float, check: Callable[[], None] = lambda: None, **fields: Any
    ) -> Any:
        def still_there() -> None:
            check()
            if not self.ready():
                raise FaultError(f"{self._provider} went away")

        self.require(check)
        request = self._kind.Request(**fields)
        reply = self._host.on_spinner(lambda: self._client.call_async(request))
        try:
            if not wait_until(reply.done, timeout_s, still_there):
                raise FaultError(f"{self._provider} did not answer in {timeout_s:.0f} s")
        finally:
            if not reply.done():
                self._host.post(lambda: self._client.remove_pending_request(reply))
        response = reply.result()
        if hasattr(response, "error"):
            raise_error(response.error)
        return response


class SentGoal:
    """One goal, sent once. It must be created on the spinner; the rest works from any thread."""

    def __init__(
        self,
        host: Host,
        client: ActionClient,
        goal: Any,
        feedback: Callable[[Any], None] | None = None,
        goal_id: Any = None,
    ) -> None:
        self._host, self._handle, self._withdrawn = host, None, False
        self.status, self.detail, self.accepted = Status.ACTIVE, "", False
        self.result: Any = None
        relay = (lambda message: feedback(message.feedback)) if feedback else None
        client.send_goal_async(goal, relay, goal_id).add_done_callback(self._answered)

    def _answered(self, future: Any) -> None:
        handle = future.result()
        if not handle.accepted:
            self.status = Status.REJECTED
            return
        self._handle, self.accepted = handle, True
        if self._withdrawn:
            handle.cancel_goal_async()
        handle.get_result_async().add_done_callback(self._ended)

    def _ended(self, future: Any) -> None:
        response = future.result()
        self.result, status = response.result, ENDINGS.get(response.status, Status.ABORTED)
        # A cancelled trajectory also has error code 0, so only the status says how it went.
        self.detail = getattr(self.result, "error_string", "") or status.value
        self.status = status

    def cancel_now(self) -> None:
        """On the spinner."""
        if self._handle and self.status == Status.ACTIVE and not self._withdrawn:
            self._handle.cancel_goal_async()
        self._withdrawn = True

    def cancel(self) -> None:
        self._host.post(self.cancel_now)

    def ended(self) -> bool:
        return self.status != Status.ACTIVE
