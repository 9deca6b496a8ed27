"""Publishes what RViz and Foxglove show, for the monitor and for a bag that is being played."""

import numpy as np
from sensor_msgs.msg import Image
from std_msgs.msg import Header
from visualization_msgs.msg import MarkerArray

from saycan_ros.core.record import Record, Route
from saycan_ros.core.scene import Scene
from saycan_ros.review.chart import draw_chart
from saycan_ros.ros import names
from saycan_ros.ros.host import Host
from saycan_ros.ros.images import image_msg
from saycan_ros.ros.markers import markers
from saycan_ros.settings.profile import Profile


class View:
    """Nothing is drawn while nobody looks, and a newcomer is sent the present state."""

    def __init__(self, host: Host, profile: Profile, frame: str) -> None:
        self._profile, self._frame, node = profile, frame, host.node
        self._scene = Scene(zones=profile.named_zones(), table_height_m=profile.table.height)
        self.record: Record | None = None
        self._route: Route | None = None
        self._markers = node.create_publisher(MarkerArray, host.public(names.MARKERS), 1)
        self._scores = node.create_publisher(Image, host.public(names.SCORES), 1)
        self._watchers = [0, 0]
        node.create_timer(0.5, self._greet)

    def show(self, news: Scene | Record | Route) -> None:
        if isinstance(news, Record):
            self.record, self._route = news, None
            self._scene = news.situation.scene if news.situation.scene.things else self._scene
            self._publish_scores()
        elif isinstance(news, Route):
            self._route = news
        else:
            self._scene = news
        self._publish_markers()

    def _greet(self) -> None:
        watchers = [topic.get_subscription_count() for topic in (self._markers, self._scores)]
        if watchers != self._watchers:
            self._publish_markers()
            self._publish_scores()
        self._watchers = watchers

    def _publish_markers(self) -> None:
        if self._markers.get_subscription_count():
            self._markers.publish(
                markers(self._frame, self._profile, self._scene, self.record, self._route)
            )

    def _publish_scores(self) -> None:
        if self._scores.get_subscription_count():
            pixels = np.asarray(draw_chart(self.record))
            self._scores.publish(image_msg(Header(frame_id=self._frame), pixels, "rgb8"))
