"""Asks the running perception node to learn a name."""

from saycan_ros.ros import names
from saycan_ros.ros.calls import Service
from saycan_ros.ros.host import Host
from saycan_ros.srv import Teach

TEACH_S = 300.0
"""The first lesson may have to download the encoder."""


def teach(host: Host, namespace: str, name: str, thing: str) -> tuple[str, int]:
    """What the thing was called until now, and how many views the name has."""
    service = Service(host, Teach, f"{namespace}/{names.TEACH}", "the perception node")
    reply = service.call(TEACH_S, name=name, thing=thing)
    return reply.thing, reply.views
