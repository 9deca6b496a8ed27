"""A Perceiver from the perception node's settings, for the node and for a replay."""

from collections.abc import Sequence

from saycan_ros.core.scene import Zone
from saycan_ros.perception.naming import Namer, Recogniser
from saycan_ros.perception.perceiver import Perceiver
from saycan_ros.settings.parameters import PerceptionParameters
from saycan_ros.settings.profile import Profile


def perceiver_for(
    profile: Profile, settings: PerceptionParameters, recognisers: Sequence[Recogniser]
) -> Perceiver:
    centers = zip(settings.zone_centers[::2], settings.zone_centers[1::2], strict=True)
    zones = tuple(map(Zone, settings.zone_names, centers)) or profile.named_zones()
    labels = dict(label.partition("=")[::2] for label in settings.labels)
    fixtures = [volume.box for volume in profile.fixtures]
    return Perceiver(
        profile.watched_region(), profile.table.height, zones, labels, Namer(recognisers), fixtures
    )
