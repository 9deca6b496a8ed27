"""Print the named groups of pyproject.toml's requirements, to install them without the package.

The groups are `base`, the extras, `jazzy` (the ROS wheels) and `build` (the other build tools).
"""

import sys
import tomllib
from pathlib import Path


def main(names: list[str]) -> None:
    settings = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())
    tools = settings["build-system"]["requires"]
    groups = {
        "base": settings["project"]["dependencies"],
        "jazzy": [tool for tool in tools if tool.startswith("ros-")],
        "build": [tool for tool in tools if not tool.startswith("ros-")],
        **settings["project"]["optional-dependencies"],
    }
    # One would cover a system ROS, and the other would ask PyPI for this package by name.
    del groups["ros"], groups["standalone"]
    for name in names:
        if name not in groups:
            sys.exit(f"No group named {name!r}. There are: {', '.join(groups)}")
        print(*groups[name], sep="\n")


if __name__ == "__main__":
    main(sys.argv[1:])
