"""Starts nodes as processes of their own, and leaves none behind."""

import contextlib
import os
import random
import secrets
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Self

from saycan_ros.core.errors import BadInputError, FaultError
from saycan_ros.ros import names
from saycan_ros.ros.orphans import PARENT_VARIABLE
from saycan_ros.ros.stack import NodeCommand

GRACE_S = 6.0
PRIVATE_DOMAINS = (*range(60, 102), *range(215, 233))
"""Rarely chosen by people, and clear of Linux's ephemeral ports."""


@contextlib.contextmanager
def _uninterrupted() -> Iterator[None]:
    """Holds Ctrl-C back until the end, so that it cannot fall between a fork and its record."""
    caught: list[int] = []
    handler = signal.signal(signal.SIGINT, lambda number, _: caught.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
    if caught:
        raise KeyboardInterrupt


class Processes:
    """With `logs`, each node writes to a file there instead of to the terminal."""

    def __init__(
        self,
        commands: Sequence[NodeCommand],
        environment: Mapping[str, str] | None = None,
        logs: Path | None = None,
    ) -> None:
        self._commands = {command.name: command for command in commands}
        self._environment, self._logs = dict(environment or {}), logs
        self.running: dict[str, subprocess.Popen[bytes]] = {}

    def __enter__(self) -> Self:
        try:
            for name in self._commands:
                self.start(name)
        except BaseException:
            self.__exit__()
            raise
        return self

    def start(self, name: str) -> None:
        command, owner = self._commands[name], {PARENT_VARIABLE: str(os.getpid())}
        with _uninterrupted(), contextlib.ExitStack() as files:
            log = (
                files.enter_context((self._logs / f"{name}.log").open("ab")) if self._logs else None
            )
            # In a group of its own: Ctrl-C reaches only this process, which orders the stop.
            self.running[name] = subprocess.Popen(
                [sys.executable, *command.arguments()],
                env=os.environ | command.environment | self._environment | owner,
                stdin=subprocess.DEVNULL, stdout=log or sys.stderr, stderr=log,
                process_group=0,
            )  # fmt: skip

    def check(self) -> None:
        """Raise if a node has ended, with its last words. RViz may be closed."""
        for name, process in self.running.items():
            if (status := process.poll()) is not None and name != "rviz":
                log = (self._logs / f"{name}.log").read_text(errors="replace") if self._logs else ""
                last = log.strip().rpartition("\n")[2]
                if status == 2 and last:
                    raise BadInputError(last)
                raise FaultError(f"the {name} node ended with status {status} {last}".strip())

    def __exit__(self, *_: object) -> None:
        """The arm goes first: it needs the others to stop a motion properly."""
        first, last = self.running.keys() & {"arm"}, self.running.keys() & {"recorder"}
        with _uninterrupted():
            for group in (first, self.running.keys() - first - last, last):
                deadline_s = time.monotonic() + GRACE_S
                for name in group:
                    self.running[name].terminate()
                for name in group:
                    with contextlib.suppress(subprocess.TimeoutExpired):
                        self.running[name].wait(max(0.0, deadline_s - time.monotonic()))
            for process in self.running.values():
                process.kill()
                process.wait()


@contextlib.contextmanager
def only_one(stack: str) -> Iterator[None]:
    """A second of the same stack would take the first one's names, and spoil its tasks."""
    domain = os.environ.get("ROS_DOMAIN_ID") or "0"
    with socket.socket(socket.AF_UNIX) as claim:
        try:
            claim.bind(f"\0saycan_ros-{stack}-{domain:.9}")
        except OSError as error:
            raise FaultError(
                f"`saycan up {stack}` is running already; stop it, or set another ROS_DOMAIN_ID"
            ) from error
        yield


@contextlib.contextmanager
def private_graph() -> Iterator[tuple[int, str]]:
    """A ROS domain that nothing on this host uses, and a namespace that nothing else knows."""
    domains = [d for d in PRIVATE_DOMAINS if str(d) != os.environ.get("ROS_DOMAIN_ID")]
    for domain in random.sample(domains, len(domains)):
        with socket.socket(socket.AF_UNIX) as claim:
            try:
                claim.bind(f"\0saycan_ros-domain-{domain}")
                # DDS gives a domain's participants these ports for discovery.
                for participant in range(8):
                    with socket.socket(type=socket.SOCK_DGRAM) as probe:
                        probe.bind(("127.0.0.1", 7410 + 250 * domain + 2 * participant))
            except OSError:
                continue
            yield domain, f"{names.SIM}/run_{secrets.token_hex(4)}"
            return
    raise FaultError("too many simulators are running on this host")
