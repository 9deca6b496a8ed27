"""What a record tells of the nodes that made it."""

import json
from typing import Any

from saycan_ros.core.errors import BadInputError
from saycan_ros.core.record import Record
from saycan_ros.settings.profile import Profile
from saycan_ros.settings.schema import validated


def told(record: Record, node: str) -> Any:
    try:
        return json.loads(record.setup)[node]
    except (KeyError, TypeError, ValueError) as error:
        raise BadInputError(f"the record of task {record.task} says nothing of {node}") from error


def recorded_profile(record: Record) -> Profile:
    return validated(Profile, told(record, "value").get("profile"), "the bag's robot profile")
