"""A bag, shown in RViz. No node is started that could move an arm."""

from launch import LaunchDescription
from saycan_ros.ros.launching import launch_description


def generate_launch_description() -> LaunchDescription:
    return launch_description("replay")
