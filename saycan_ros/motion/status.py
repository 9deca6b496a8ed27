"""How a goal at a controller or an action server stands."""

from enum import Enum


class Status(Enum):
    ACTIVE = "active"
    SUCCEEDED = "succeeded"
    REJECTED = "rejected"
    ABORTED = "aborted"
    CANCELLED = "cancelled"
