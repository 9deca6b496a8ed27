"""Shows a running simulator, with its decisions, on a page or in a video."""

import threading
import time

from PIL import Image as Pictures
from sensor_msgs.msg import Image

from saycan_ros import msg
from saycan_ros.core.record import Record
from saycan_ros.review import chart
from saycan_ros.review.screens import RATE, LivePage, Video
from saycan_ros.ros import names
from saycan_ros.ros.convert import from_msg
from saycan_ros.ros.host import Host
from saycan_ros.ros.images import color_of

LINGER_S = 0.5


class Spectator:
    """Puts the simulator's picture beside the chart. A video starts at the first decision."""

    def __init__(self, host: Host, sim: str, page: LivePage | None, video: Video | None) -> None:
        self._page, self._video, self._closing = page, video, threading.Event()
        self._image: Image | None = None
        self._chart, self._decided = chart.draw_chart(None), False
        subscribe = host.node.create_subscription
        host.on_spinner(lambda: subscribe(Image, f"{sim}/{names.SPECTATOR}", self._see, 1))
        host.on_spinner(lambda: subscribe(msg.Record, host.public(names.RECORD), self._hear, 10))
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def _see(self, image: Image) -> None:
        self._image = image

    def _hear(self, record: msg.Record) -> None:
        self._chart, self._decided = chart.draw_chart(from_msg(record, Record)), True

    def _run(self) -> None:
        next_s = time.monotonic()
        while not self._closing.wait(max(0.0, (next_s := next_s + 1 / RATE) - time.monotonic())):
            if image := self._image:
                picture = Pictures.new("RGB", (image.width + chart.SIZE[0], image.height))
                picture.paste(Pictures.fromarray(color_of(image)))
                picture.paste(self._chart, (image.width, 0))
                if self._page:
                    self._page.show(picture)
                if self._video and self._decided:
                    self._video.show(picture)

    def close(self) -> None:
        time.sleep(LINGER_S)  # For the task's outcome to be shown.
        self._closing.set()
        self._thread.join()
        for screen in (self._page, self._video):
            if screen:
                screen.close()
