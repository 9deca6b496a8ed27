"""Lets a command such as `saycan stop` reach the same peer as the nodes running on this host."""

import fcntl
import os
from pathlib import Path
from typing import TextIO

PEER_VARIABLE = "SAYCAN_PEER"


def _note() -> Path:
    folder = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state", "saycan_ros")
    return folder / f"peer-{os.environ.get('ROS_DOMAIN_ID', '0')}"


def announce_peer(peer: str) -> TextIO:
    """The note counts for as long as the returned file stays open."""
    _note().parent.mkdir(parents=True, exist_ok=True)
    file = _note().open("w")
    fcntl.flock(file, fcntl.LOCK_SH)
    print(peer, file=file, flush=True)
    return file


def running_peer() -> str:
    if not _note().exists():
        return ""
    with _note().open() as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return file.read().strip()
    return ""
