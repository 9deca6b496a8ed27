"""Each node tells its settings and versions, so that a decision's record can carry them all."""

import json
from typing import Any

from pydantic import BaseModel
from std_msgs.msg import String

from saycan_ros.ros import names
from saycan_ros.ros.host import LATCHED, LATCHED_BY_MANY, Host


def announce(host: Host, settings: BaseModel, **more: object) -> None:
    told = {host.node.get_name(): {"settings": settings.model_dump(mode="json"), **more}}
    host.node.create_publisher(String, names.SETUP, LATCHED).publish(String(data=json.dumps(told)))


class Setups:
    def __init__(self, host: Host) -> None:
        self._told: dict[str, Any] = {}
        node = host.node
        node.create_subscription(
            String, names.SETUP, lambda m: self._told.update(json.loads(m.data)), LATCHED_BY_MANY
        )
        node.create_subscription(
            String, names.URDF, lambda m: self._told.update(urdf=m.data), LATCHED
        )

    def as_json(self) -> str:
        return json.dumps(dict(self._told), sort_keys=True)
