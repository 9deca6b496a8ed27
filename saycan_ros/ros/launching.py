"""Builds the launch descriptions from the table in `stack`.

`ros2 launch` runs on the system's Python, which lacks our libraries, so this file imports none
of them: it asks the package's own Python for the table.
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from ament_index_python.packages import get_package_prefix
from launch.actions import DeclareLaunchArgument, OpaqueFunction
from launch_ros.actions import Node

from launch import LaunchContext, LaunchDescription

PACKAGE = "saycan_ros"
OF_LAUNCH_ITSELF = (
    "launch-prefix", "launch-prefix-filter", "emulate_tty", "sigterm_timeout", "sigkill_timeout",
)  # fmt: skip


def _describe(*arguments: str) -> Any:
    command = [f"{get_package_prefix(PACKAGE)}/lib/{PACKAGE}/saycan", "up", *arguments]
    answer = subprocess.run(command, capture_output=True, text=True, check=False)
    if answer.returncode:
        raise RuntimeError(answer.stderr.strip())
    return json.loads(answer.stdout)


def _typed(context: LaunchContext) -> list[str]:
    """The arguments of the command line, unless they are for a launch file that includes ours."""
    ours = Path(context.locals.current_launch_file_path).resolve()
    if PACKAGE not in sys.argv and all(Path(word).resolve() != ours for word in sys.argv):
        return []
    names = (argument.partition(":=")[0] for argument in context.argv)
    return [name for name in names if name not in OF_LAUNCH_ITSELF]


def launch_description(stack: str) -> LaunchDescription:
    settings = _describe(stack, "--list-settings")

    def nodes(context: LaunchContext) -> list[Node]:
        values = context.launch_configurations
        changed = [name for name, (default, _) in settings.items() if values[name] != default]
        # Launch would ignore these. `saycan up` refuses them.
        unknown = [name for name in _typed(context) if name not in settings]
        given = [f"--set={name}={values[name]}" for name in (*changed, *unknown)]
        return [
            Node(
                package=PACKAGE, executable="python", exec_name=node["name"], output="screen",
                arguments=[*node["arguments"], "--"], additional_env=node["environment"],
            )
            for node in _describe(stack, "--list-nodes", *given)
        ]  # fmt: skip

    arguments = [
        DeclareLaunchArgument(name, default_value=default, description=text)
        for name, (default, text) in settings.items()
    ]
    return LaunchDescription([*arguments, OpaqueFunction(function=nodes)])
