"""The recorder node: one bag, for as long as the nodes run."""

from pathlib import Path

from saycan_ros.ros.host import Host, run_node
from saycan_ros.ros.parameters import declare
from saycan_ros.ros.recorder import Recorder
from saycan_ros.settings.files import user_path
from saycan_ros.settings.parameters import RecorderParameters


class RecorderNode:
    def __init__(self, host: Host) -> None:
        folder, logger = Path(declare(host, RecorderParameters).record), host.node.get_logger()
        self._recorder = host.load(lambda: Recorder(host, user_path(folder), logger.error))

    def settled(self) -> bool:
        self._recorder.result().close()
        return True


if __name__ == "__main__":
    run_node("recorder", RecorderNode, niceness=10)
