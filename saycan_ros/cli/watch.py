"""Watch a running simulator in a browser, or save a video of it, until Ctrl-C."""

from __future__ import annotations

import argparse
import contextlib
import threading
from collections.abc import Iterator
from typing import TYPE_CHECKING

from saycan_ros.cli import status
from saycan_ros.cli.flags import add_flags
from saycan_ros.cli.terminal import progress
from saycan_ros.core.errors import FaultError

if TYPE_CHECKING:
    from saycan_ros.review.screens import Video
    from saycan_ros.ros.host import Host


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_flags(parser, "video")


def video_for(options: argparse.Namespace) -> Video | None:
    if options.video is None:
        return None
    from saycan_ros.review.screens import Video

    return Video(options.video)


@contextlib.contextmanager
def watching(host: Host, sim: str, live: bool, video: Video | None) -> Iterator[None]:
    from saycan_ros.review.screens import LivePage
    from saycan_ros.ros.spectating import Spectator

    if page := LivePage() if live else None:
        progress(f"watch at {page.address}")
    with contextlib.closing(Spectator(host, sim, page, video)):
        yield


def main(options: argparse.Namespace) -> int:
    from saycan_ros.ros import console, names
    from saycan_ros.ros.host import wait_until

    video = video_for(options)
    with console.connected(namespace=names.SIM) as host:
        if not wait_until(lambda: console.nodes_named(host, "sim"), console.FIND_S):
            raise FaultError("no simulator is running; start one with `saycan up sim`")
        with watching(host, names.SIM, True, video):
            threading.Event().wait()
    return status.DONE
