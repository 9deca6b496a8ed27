"""Becomes RViz 2, with our configuration and with the topics of the stack that started it."""

import os
import sys

from saycan_ros.ros.orphans import end_with_parent

if __name__ == "__main__":
    end_with_parent()
    os.execvp("rviz2", ["rviz2", *sys.argv[1:]])
