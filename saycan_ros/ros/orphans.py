"""Ends a node together with the command that started it, even one that was killed."""

import ctypes
import os
import signal

PARENT_VARIABLE = "SAYCAN_PARENT"
PR_SET_PDEATHSIG = 1


def end_with_parent() -> None:
    if parent := os.environ.pop(PARENT_VARIABLE, ""):
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGTERM)
        if os.getppid() != int(parent):
            raise SystemExit
