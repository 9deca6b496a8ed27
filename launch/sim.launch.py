"""Every node, on a simulated robot."""

from launch import LaunchDescription
from saycan_ros.ros.launching import launch_description


def generate_launch_description() -> LaunchDescription:
    return launch_description("sim")
