"""An operator's controls for running nodes. Light to import, so that `saycan stop` is quick."""

import contextlib
import os
import secrets
import time
from collections.abc import Iterator
from functools import partial

from std_msgs.msg import Empty
from std_srvs.srv import Trigger

from saycan_ros.core.errors import FaultError
from saycan_ros.msg import ArmStatus
from saycan_ros.ros import names
from saycan_ros.ros.calls import Service, greet
from saycan_ros.ros.host import LATCHED, Host, wait_until
from saycan_ros.ros.peer import PEER_VARIABLE, running_peer

FIND_S, ENABLE_S = 5.0, 40.0
SETTLE_S = 0.7
"""For discovery to find a second arm node, if there is one."""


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
    time.sleep(SETTLE_S)
    arms = nodes_named(host, "arm")
    if not arms:
        raise FaultError("no arm node is running; start one with `saycan up` or `ros2 launch`")
    if len(arms) > 1:
        raise FaultError(
            f"{len(arms)} arm nodes are running, in {' and '.join(arms)}; stop all but one"
        )
    return arms[0]


def stop(host: Host) -> str:
    """Keep asking until every arm node that can be found says that it has stopped."""
    topic = host.node.create_publisher(Empty, host.public(names.STOP), 1)
    statuses: dict[str, ArmStatus] = {}
    for namespace in (names.REAL, names.SIM):
        name, hear = f"{namespace}/{names.ARM_STATUS}", partial(statuses.__setitem__, namespace)
        host.on_spinner(partial(host.node.create_subscription, ArmStatus, name, hear, LATCHED))
    began_s = time.monotonic()

    def stopped() -> set[str]:
        return {name for name, status in dict(statuses).items() if status.fault}

    def confirmed() -> bool:
        topic.publish(Empty())
        # A simulator here answers sooner than a real arm on the other machine.
        expected = {*nodes_named(host, "arm"), *([names.REAL] if host.peer else [])}
        return bool(expected) and expected <= stopped() and time.monotonic() - began_s > SETTLE_S

    if not wait_until(confirmed, FIND_S):
        raise FaultError(
            "the stop is NOT confirmed: no answer from the arm. Use the emergency stop"
        )
    return f"stopped the arm in {' and '.join(sorted(stopped()))}; `saycan enable` allows motion"


def enable(host: Host) -> str:
    namespace = arm_namespace(host)
    service = Service(host, Trigger, f"{namespace}/{names.ENABLE}", "the arm node")
    greet(host, f"{namespace}/arm")
    reply = service.call(ENABLE_S)
    if not reply.success:
        raise FaultError(f"not enabled: {reply.message}")
    return str(reply.message)
