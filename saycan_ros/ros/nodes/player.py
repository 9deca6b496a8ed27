"""The player node: shows a bag as the monitor would have. It publishes only displays."""

from functools import partial
from pathlib import Path

from saycan_ros.core.record import Record, Route
from saycan_ros.review.setup import recorded_profile
from saycan_ros.ros import names
from saycan_ros.ros.bag_reader import Bag
from saycan_ros.ros.host import Host, run_node
from saycan_ros.ros.parameters import declare
from saycan_ros.ros.view import View
from saycan_ros.settings.parameters import PlayerParameters

LONGEST_PAUSE_S = 6.0


class PlayerNode:
    def __init__(self, host: Host) -> None:
        self._host, self._parameters = host, declare(host, PlayerParameters)
        self._bag = Bag(Path(self._parameters.bag), host.node.get_logger().warning)
        (last,), _ = self._bag.records(last=1)
        self._view = View(host, recorded_profile(last.value()), names.REPLAY_FRAME)
        host.run_thread(self._play)

    def _play(self) -> None:
        """Over and over."""
        while True:
            before_s = -float("inf")
            for stored in self._bag.messages(Record, Route):
                pause_s = min(stored.time_s - before_s, LONGEST_PAUSE_S) / self._parameters.speed
                if self._host.ending.wait(max(pause_s, 0.0)):
                    return
                self._host.on_spinner(partial(self._view.show, stored.value()))
                before_s = stored.time_s


if __name__ == "__main__":
    run_node("player", PlayerNode, namespace=names.REPLAY)
