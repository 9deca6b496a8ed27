"""Cancels the arm's motion if the arm node dies, since a trajectory controller would run on.

It is a process of its own, which reads goal ids from a pipe and acts when the pipe breaks.
"""

import contextlib
import os
import signal
import subprocess
import sys
import uuid

from action_msgs.msg import GoalInfo
from action_msgs.srv import CancelGoal
from unique_identifier_msgs.msg import UUID

from saycan_ros.core.errors import FaultError
from saycan_ros.ros.calls import Service
from saycan_ros.ros.host import Host

CANCEL_S = 1.0


class DeadMan:
    def __init__(self, host: Host, action: str) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, host.namespace, action],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0,
        )  # fmt: skip
        self._ready = False

    def connect(self) -> None:
        assert self._process.stdout is not None
        self._ready = self._ready or bool(self._process.stdout.readline())
        if not self._ready or self._process.poll() is not None:
            raise FaultError("the arm node's dead-man process has ended; restart the arm node")

    def guard(self) -> UUID:
        """An id for the next goal, which is cancelled if this process dies."""
        assert self._process.stdin is not None
        goal = uuid.uuid4()
        self._process.stdin.write(f"{goal}\n".encode())
        return UUID(uuid=list(goal.bytes))

    def dismiss(self) -> None:
        self._process.kill()
        self._process.wait()


def main(namespace: str, action: str) -> None:
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_IGN)
    host = Host("dead_man", namespace)
    cancel = Service(host, CancelGoal, f"{action}/_action/cancel_goal", "the controller")
    host.start()
    with contextlib.suppress(BrokenPipeError):
        os.write(sys.stdout.fileno(), b"ready\n")
    last = ""
    for line in sys.stdin:
        last = line.strip()
    if last and cancel.ready():
        with contextlib.suppress(FaultError):
            cancel.call(
                CANCEL_S, goal_info=GoalInfo(goal_id=UUID(uuid=list(uuid.UUID(last).bytes)))
            )
    host.close()
    os._exit(0)


if __name__ == "__main__":
    main(*sys.argv[1:])
