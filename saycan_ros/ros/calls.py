"""Service calls and action goals that have deadlines and can be cancelled."""

import time
import uuid
from collections.abc import Callable
from typing import Any

from action_msgs.msg import GoalStatus
from rclpy.action import ActionClient
from rclpy.action.client import ClientGoalHandle
from unique_identifier_msgs.msg import UUID

from saycan_ros.core.errors import FaultError
from saycan_ros.motion.status import Status
from saycan_ros.ros import names
from saycan_ros.ros.convert import raise_error
from saycan_ros.ros.host import Host, wait_until
from saycan_ros.srv import Ping

DISCOVERY_S, REPEAT_S = 10.0, 0.2
BLINK_S = 0.5
"""A server reads as not ready while another node is being discovered."""
GREETING_S = 0.5
ENDINGS = {
    GoalStatus.STATUS_SUCCEEDED: Status.SUCCEEDED,
    GoalStatus.STATUS_CANCELED: Status.CANCELLED,
}


def require_single(host: Host, action: str, what: str) -> None:
    if (count := host.node.count_publishers(names.servers_topic(action))) > 1:
        raise FaultError(
            f"{count} {what} serve {action}; stop all but one, or give each its own ROS_DOMAIN_ID"
        )


def has_left(host: Host, client: ActionClient, action: str) -> bool:
    topic = names.servers_topic(action)
    return not wait_until(
        lambda: client.server_is_ready() or host.node.count_publishers(topic), BLINK_S
    )


def greet(host: Host, node: str, check: Callable[[], None] = lambda: None) -> "Service":
    """Wait until `node` can answer each client that this host has made so far.

    A server drops its reply to a client that it has not discovered yet, which on a lossy link can
    take seconds. It learns of a host's clients in order, so the newest vouches for the rest.
    """
    ping = Service(host, Ping, f"{node}/{names.PING}", f"the {node.rpartition('/')[2]} node")
    ping.require(check)
    deadline_s = time.monotonic() + DISCOVERY_S
    while True:
        try:
            ping.call(GREETING_S, check)
            return ping
        except FaultError:
            if time.monotonic() > deadline_s:
                raise


class Service:
    """`provider` says, for error messages, who should be serving it."""

    def __init__(self, host: Host, kind: Any, name: str, provider: str) -> None:
        self._host, self._kind, self._provider = host, kind, provider
        self._client = host.node.create_client(kind, name)

    def ready(self) -> bool:
        return bool(self._client.service_is_ready())

    def _served(self) -> bool:
        node = self._host.node
        return self.ready() or bool(
            node.count_services(node.resolve_service_name(self._client.srv_name))
        )

    def require(self, check: Callable[[], None], timeout_s: float = DISCOVERY_S) -> None:
        if not wait_until(self.ready, timeout_s, check):
            raise FaultError(f"{self._provider} is not running, or cannot be reached")

    def call(
        self, timeout_s: float, check: Callable[[], None] = lambda: None, **fields: Any
    ) -> Any:
        def still_there() -> None:
            check()
            if not wait_until(self._served, BLINK_S, check):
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
        goal_id: uuid.UUID | None = None,
    ) -> None:
        identity = UUID(uuid=list((goal_id or uuid.uuid4()).bytes))
        # Cancelling needs only the id, so it does not wait for an acceptance that may be lost.
        self._host, self._handle = host, ClientGoalHandle(client, identity, None)
        self._cancelled_s: float | None = None
        self.status, self.detail, self.accepted = Status.ACTIVE, "", False
        self.result: Any = None
        relay = (lambda message: feedback(message.feedback)) if feedback else None
        client.send_goal_async(goal, relay, identity).add_done_callback(self._answered)

    def _answered(self, future: Any) -> None:
        handle = future.result()
        if not handle.accepted:
            self.status = Status.REJECTED
            return
        self.accepted = True
        if self._cancelled_s is not None:
            handle.cancel_goal_async()
        handle.get_result_async().add_done_callback(self._ended)

    def _ended(self, future: Any) -> None:
        response = future.result()
        self.result, status = response.result, ENDINGS.get(response.status, Status.ABORTED)
        # A cancelled trajectory also has error code 0, so only the status says how it went.
        self.detail = getattr(self.result, "error_string", "") or status.value
        self.status = status

    def cancel_now(self) -> None:
        """On the spinner. Calling it again repeats the request, now and then."""
        now_s, last_s = time.monotonic(), self._cancelled_s
        if self.status == Status.ACTIVE and (last_s is None or now_s - last_s > REPEAT_S):
            self._cancelled_s = now_s
            self._handle.cancel_goal_async()

    def cancel(self) -> None:
        self._host.post(self.cancel_now)

    def withdraw(self, timeout_s: float, gone: Callable[[], bool] = lambda: False) -> bool:
        """Cancel until the goal ends or its server is `gone`. Returns whether it has ended."""
        wait_until(lambda: self.ended() or gone(), timeout_s, self.cancel)
        return self.ended()

    def ended(self) -> bool:
        return self.status != Status.ACTIVE
