"""A driver's own word that the robot has stopped: protective stops, pauses and the like."""

import importlib
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from saycan_ros.core.errors import BadInputError, FaultError
from saycan_ros.ros.demand import OnDemand
from saycan_ros.ros.host import LATCHED, Host, wait_until
from saycan_ros.ros.robot_feed import FIRST_MESSAGE_S
from saycan_ros.settings.profile import Profile, StopSignal


def message_type(signal: StopSignal) -> Any:
    package, _, name = signal.type.split("/")
    try:
        kind = getattr(importlib.import_module(f"{package}.msg"), name)
    except (ImportError, AttributeError) as error:
        raise BadInputError(f"stop_signals: the type {signal.type} is not installed") from error
    if signal.field not in kind.get_fields_and_field_types():
        raise BadInputError(f"stop_signals: {signal.type} has no field {signal.field}")
    return kind


class StopSignals:
    """`stop` is called on the spinner, with the reason, as soon as a signal leaves its range."""

    def __init__(
        self, host: Host, demand: OnDemand, profile: Profile, stop: Callable[[str], None]
    ) -> None:
        self._host, self._signals, self._stop = host, profile.stop_signals, stop
        self._demand, self._timeout_s = demand, profile.limits.camera_timeout
        self._latest: dict[StopSignal, tuple[str, float]] = {}
        for signal in self._signals:
            kind, topic = message_type(signal), host.driver(signal.topic)
            if signal.latched:
                host.node.create_subscription(kind, topic, partial(self._receive, signal), LATCHED)
            else:
                demand.add(kind, topic, partial(self._receive, signal))

    def _receive(self, signal: StopSignal, message: Any) -> None:
        value, (low, high) = float(getattr(message, signal.field)), signal.normal
        complaint = "" if low <= value <= high else f"the robot's {signal.name} is {value:g}"
        self._latest[signal] = (complaint, time.monotonic())
        if complaint:
            self._stop(complaint)

    def _silent(self) -> list[StopSignal]:
        oldest_s = time.monotonic() - self._timeout_s
        return [
            signal
            for signal in self._signals
            if signal not in self._latest
            or (not signal.latched and self._latest[signal][1] < oldest_s)
        ]

    def connect(self) -> None:
        wait_until(lambda: not self._silent(), FIRST_MESSAGE_S, self._demand.use)
        self.check()

    def check(self) -> None:
        for signal in self._silent():
            raise FaultError(
                f"nothing on {self._host.driver(signal.topic)}; start that part of the driver, "
                f"or remove the {signal.name} from the profile's stop_signals"
            )
        for complaint, _ in list(self._latest.values()):
            if complaint:
                raise FaultError(f"{complaint}; clear that on the robot first")
