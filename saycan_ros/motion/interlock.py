"""Whether the arm may move, and for whom. It starts disabled, and a stop stays until `enable`."""

import secrets
import threading
import time
from collections.abc import Callable

from saycan_ros.core.errors import BusyError, CancelledError, FaultError


class Interlock:
    def __init__(
        self, heartbeat_timeout_s: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._timeout_s, self._clock, self._lock = heartbeat_timeout_s, clock, threading.RLock()
        self.permit = self.fault = self._owner = ""
        self.busy = self._cancelled = False
        self._heard_s = -float("inf")

    def enable(self) -> None:
        with self._lock:
            if self.busy and not self.permit:
                raise FaultError("the arm is still coming to rest; try again")
            self.permit, self.fault = self.permit or secrets.token_hex(8), ""

    def trip(self, reason: str) -> None:
        """The first reason is kept: later ones are usually its consequences."""
        with self._lock:
            self.permit, self.fault = "", self.fault or reason

    def heard(self, owner: str) -> None:
        """One that comes too late revives nothing, even if this process was the one that hung."""
        if owner == self._owner:
            self._watch_owner()
            self._heard_s = self._clock()

    def _owner_alive(self) -> bool:
        return self._clock() - self._heard_s <= self._timeout_s

    def begin(self, owner: str, permit: str) -> None:
        """Take the arm for one step. Its owner keeps it between steps while it is heard."""
        with self._lock:
            if not self.permit:
                why = f"was stopped: {self.fault}" if self.fault else "is disabled"
                raise FaultError(f"the arm {why}; `saycan enable` allows motion")
            if permit != self.permit:
                raise FaultError("the arm was stopped or restarted after this task began")
            if self.busy or (owner != self._owner and self._owner_alive()):
                raise BusyError("another task owns the arm")
            self._owner, self._heard_s = owner, self._clock()
            self.busy, self._cancelled = True, False

    def cancel(self) -> None:
        self._cancelled = True

    def end(self) -> None:
        self.busy = False

    def _watch_owner(self) -> None:
        if self.busy and not self._owner_alive():
            self.trip("the task's planner went silent, or the arm node hung")

    def check(self) -> None:
        self._watch_owner()
        if not self.permit:
            raise FaultError(self.fault)
        if self._cancelled:
            raise CancelledError("the task was cancelled")
