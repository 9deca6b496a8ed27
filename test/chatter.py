"""A plain rclpy node for test_network.py. Ten times a second it says its name and what it knows."""

import argparse
import array
import json
import os

import rclpy
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import Image
from std_msgs.msg import String

from saycan_ros.ros.network import network_environment


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("name")
    parser.add_argument("--peer", default="")
    parser.add_argument("--driver", action="store_true", help="use the environment as it is")
    parser.add_argument("--camera", action="store_true", help="send a 1280x720 image each time")
    options = parser.parse_args()
    if not options.driver:
        os.environ.update(network_environment(options.peer))

    rclpy.init()
    node = rclpy.create_node(options.name)
    heard: list[str] = []
    names = node.create_publisher(String, "names", 10)
    node.create_subscription(String, "names", lambda message: heard.append(message.data), 10)
    if options.camera:
        images = node.create_publisher(Image, "images", qos_profile_sensor_data)
        image = Image(data=array.array("B", bytes(1280 * 720 * 3)))
        node.create_timer(0.1, lambda: images.publish(image))
    else:
        node.create_subscription(
            Image, "images", lambda _: heard.append("image"), qos_profile_sensor_data
        )

    def report() -> None:
        names.publish(String(data=options.name))
        print(json.dumps({"heard": heard, "nodes": node.get_node_names()}), flush=True)
        heard.clear()

    node.create_timer(0.1, report)
    rclpy.spin(node)


if __name__ == "__main__":
    main()
