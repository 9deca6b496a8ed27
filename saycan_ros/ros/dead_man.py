"""Cancels the arm's motion if the arm node dies or hangs, since the controller would run on.

It is a process of its own. It reads lines from a pipe: a goal's id, then an empty line for each
tick of supervision, then "idle". It acts if the pipe breaks or falls silent before that.
"""

import contextlib
import io
import os
import select
import subprocess
import sys
import uuid

from action_msgs.msg import GoalInfo
from action_msgs.srv import CancelGoal
from unique_identifier_msgs.msg import UUID

from saycan_ros.core.errors import FaultError
from saycan_ros.ros.calls import Service
from saycan_ros.ros.host import Host

SILENCE_S, CANCEL_S, EXIT_S = 0.5, 1.0, 3.0
IDLE = b"idle"


class DeadMan:
    def __init__(self, host: Host, action: str) -> None:
        # Its own process group spares it from Ctrl-Z, and from a kill of the arm node's.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, host.namespace, action],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0, process_group=0,
        )  # fmt: skip
        self._ready = self._armed = False

    def connect(self) -> None:
        assert self._process.stdout is not None
        self._ready = self._ready or bool(self._process.stdout.readline())
        if not self._ready or self._process.poll() is not None:
            raise FaultError("the arm node's dead-man process has ended; restart the arm node")

    def _tell(self, line: bytes) -> None:
        assert self._process.stdin is not None
        self._process.stdin.write(line + b"\n")

    def guard(self, goal: uuid.UUID) -> None:
        self._tell(str(goal).encode())
        self._armed = True

    def tick(self, moving: bool) -> None:
        if self._armed:
            self._tell(b"" if moving else IDLE)
            self._armed = moving

    def dismiss(self) -> None:
        """It still cancels a motion whose end was never confirmed."""
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.communicate(timeout=EXIT_S)


def main(namespace: str, action: str) -> None:
    host = Host("dead_man", namespace)
    service = Service(host, CancelGoal, f"{action}/_action/cancel_goal", "the controller")
    host.start()
    with contextlib.suppress(BrokenPipeError):
        os.write(sys.stdout.fileno(), b"ready\n")
    pipe, goal, line = io.FileIO(sys.stdin.fileno()), b"", b"\n"
    while line:
        heard = select.select([pipe], [], [], SILENCE_S if goal else None)[0]
        line = pipe.readline() if heard else b"\n"
        if word := line.strip():
            goal = b"" if word == IDLE else word
        elif goal and not (heard and line) and service.ready():
            with contextlib.suppress(FaultError):
                identity = UUID(uuid=list(uuid.UUID(goal.decode()).bytes))
                service.call(CANCEL_S, goal_info=GoalInfo(goal_id=identity))
                goal = b""
    host.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
