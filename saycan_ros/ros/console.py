"""An operator's controls for running nodes. Light to import, so that `saycan stop` is quick."""

import contextlib
import os
import secrets
from collections.abc import Iterator

from std_msgs.msg import Empty
from std_srvs.srv import Trigger

from saycan_ros.core.errors import FaultError
from saycan_ros.ros import names
from saycan_ros.ros.calls import Service
from saycan_ros.ros.host import Host, wait_until
from saycan_ros.ros.peer import PEER_VARIABLE, running_peer

FIND_S, STOP_S, ENABLE_S = 5.0, 2.0, 40.0


@contextlib.contextmanager
def connected(
    peer: str = "", namespace: str = names.REAL, domain: int | None = None
) -> Iterator[Host]:
    if not names.is_simulated(namespace):
        peer = peer or os.environ.get(PEER_VARIABLE) or running_peer()
    host = Host(f"command_{secrets.token_hex(4)}", namespace, peer, domain)
    host.start()
    try:
        yield host
    finally:
        host.close()


def nodes_named(host: Host, name: str) -> list[str]:
    """The namespace of each node with this name that shares the host's public names."""
    return [
        namespace
        for found, namespace in host.node.get_node_names_and_namespaces()
        if found == name and names.public(namespace, "") == host.public("")
    ]


def arm_namespace(host: Host) -> str:
    """Where the one arm node is, real or simulated."""
    wait_until(lambda: nodes_named(host, "arm"), FIND_S)
    arms = nodes_named(host, "arm")
    if not arms:
        raise FaultError("no arm node is running; start one with `saycan up` or `ros2 launch`")
    if len(arms) > 1:
        raise FaultError(
            f"{len(arms)} arm nodes are running, in {' and '.join(arms)}; stop all but one"
        )
    return arms[0]


def stop(host: Host) -> str:
    """By topic as soon as anyone listens, then by service for the confirmation."""
    topic = host.on_spinner(lambda: host.node.create_publisher(Empty, host.public(names.STOP), 1))
    service = Service(host, Trigger, host.public(names.STOP), "the arm node")

    def shout() -> None:
        if topic.get_subscription_count():
            topic.publish(Empty())

    try:
        service.require(shout, FIND_S)
        return str(service.call(STOP_S, shout).message)
    except FaultError as error:
        raise FaultError(f"the stop is NOT confirmed: {error}. Use the emergency stop") from error


def enable(host: Host) -> str:
    reply = Service(host, Trigger, f"{arm_namespace(host)}/{names.ENABLE}", "the arm node").call(
        ENABLE_S
    )
    if not reply.success:
        raise FaultError(f"not enabled: {reply.message}")
    return str(reply.message)
