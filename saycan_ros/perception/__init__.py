"""Pixels to scene. See docs/perception.md."""

from saycan_ros.perception.perceiver import Perceiver
from saycan_ros.perception.voxels import occupancy

__all__ = ["Perceiver", "occupancy"]
