"""A known shape, as one frame shows it."""

from dataclasses import dataclass

from saycan_ros.core.geometry import Array
from saycan_ros.perception.cloud import Cloud
from saycan_ros.perception.colors import color_name
from saycan_ros.perception.solids import Solid
from saycan_ros.perception.view import Mask


@dataclass(frozen=True, eq=False)
class Sighting:
    solid: Solid
    color: str
    tint: Array
    surface: Cloud

    @classmethod
    def of(cls, solid: Solid, surface: Cloud) -> "Sighting":
        return cls(solid, color_name(surface.rgb), surface.tint, surface)


def fringe(solid: Solid, cloud: Cloud) -> Mask:
    """The points that noise, or an edge's mixed colour, kept from being claimed."""
    reach_m = 2 * cloud.tolerance_m
    return solid.distances(cloud.points, cloud.view.eye, reach_m) < reach_m
