"""Becomes RViz 2, with our configuration and with the topics of the stack that started it."""

import os
import sys
from pathlib import Path

from saycan_ros.ros.orphans import end_with_parent
from saycan_ros.settings.files import cache_folder


def _index_of_wheels() -> str:
    """RViz finds `package://` meshes by the ament index, and the simulator's wheels have none."""
    prefix = cache_folder() / "ament"
    (listed := prefix / "share/ament_index/resource_index/packages").mkdir(
        parents=True, exist_ok=True
    )
    for entry in reversed(sys.path):
        for package in Path(entry).glob("cmeel.prefix/share/*_models"):
            (link := prefix / "share" / package.name).unlink(missing_ok=True)
            link.symlink_to(package)
            (listed / package.name).touch()
    return str(prefix)


if __name__ == "__main__":
    end_with_parent()
    prefixes = os.environ.get("AMENT_PREFIX_PATH"), _index_of_wheels()
    os.environ["AMENT_PREFIX_PATH"] = os.pathsep.join(filter(None, prefixes))
    os.execvp("rviz2", ["rviz2", *sys.argv[1:]])
