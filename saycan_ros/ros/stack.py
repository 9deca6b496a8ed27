"""The one table of nodes, which the launch files and `saycan up` both start from."""

import json
from collections.abc import Mapping
from dataclasses import dataclass

from saycan_ros.core.errors import BadInputError
from saycan_ros.ros import names
from saycan_ros.ros.network import network_environment
from saycan_ros.ros.peer import PEER_VARIABLE
from saycan_ros.settings.files import validated
from saycan_ros.settings.parameters import NODE_PARAMETERS, RobotParameters
from saycan_ros.settings.profile import load_profile, profile_path

ROBOT_PC, WORKSTATION = ("arm", "perception"), ("language", "value", "planner")
STACKS = {"sim": (*WORKSTATION, "sim", *ROBOT_PC), "robot": ROBOT_PC, "workstation": WORKSTATION}
SIM_START_S = 60.0
INTERNAL = ("labels", "zone_names", "zone_centers", "await_enable")
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "OPENCV_FOR_THREADS_NUM": "1"}


@dataclass(frozen=True)
class NodeCommand:
    name: str
    module: str
    namespace: str
    parameters: dict[str, object]
    environment: dict[str, str]

    def arguments(self) -> list[str]:
        """For Python. Values go as JSON, which ROS reads as YAML, so that text stays text."""
        pairs = (f"{k}:={json.dumps(v, ensure_ascii=False)}" for k, v in self.parameters.items())
        ros = ["-r", f"__ns:={self.namespace}", *(word for p in pairs for word in ("-p", p))]
        return ["-P", "-m", self.module, "--ros-args", *ros]


def settings_of(stack: str) -> dict[str, tuple[str, str]]:
    """The default and the help of each setting that a stack takes."""
    settings = {
        name: (str(field.default), field.description or "")
        for node in STACKS[stack]
        for name, field in NODE_PARAMETERS[node].model_fields.items()
        if name not in INTERNAL
    }
    if stack != "sim":
        settings["peer"] = ("", "The other machine's address, in place of the profile's.")
    return settings


def commands(stack: str, settings: Mapping[str, object], namespace: str = "") -> list[NodeCommand]:
    """Check every setting and file that can be checked without ROS, and say how to start."""
    known = settings_of(stack)
    for name in settings.keys() - known.keys():
        raise BadInputError(f"the {stack} stack has no setting {name}; it has {', '.join(known)}")
    values = dict(settings)
    robot = values["robot"] = str(profile_path(str(values.get("robot", RobotParameters().robot))))
    profile = load_profile(robot)
    peer = "" if stack == "sim" else str(values.pop("peer", "") or profile.network.peer)
    if stack == "sim":
        from saycan_ros.sim.scene_file import load_layout

        profile.require_tool(), profile.require_workspace()
        path = profile.scene_path(str(values.get("scene", "")))
        layout = load_layout(path)
        zones = layout.zones
        values |= {"scene": str(path), "await_enable": SIM_START_S}
        if labels := layout.labels():
            values["labels"] = [f"{look}={name}" for look, name in labels.items()]
        if zones:
            values["zone_names"] = [zone.name for zone in zones]
            values["zone_centers"] = [value for zone in zones for value in zone.center]
    if "value" in known:
        from saycan_ros.value import card

        if model_path := card.choose(str(values.get("value", card.AUTO)), real=stack != "sim"):
            card.read_card(model_path)
    environment = network_environment(peer) | {PEER_VARIABLE: peer}

    def command(node: str) -> NodeCommand:
        model = NODE_PARAMETERS[node]
        given = {name: value for name, value in values.items() if name in model.model_fields}
        parameters = validated(model, given, "setting").model_dump(exclude_unset=True)
        # Small matrices gain nothing from threads, and would take the driver's and the model's CPU.
        threads = {} if node == "language" else ONE_THREAD
        default = names.SIM if stack == "sim" else names.REAL
        return NodeCommand(
            node,
            f"saycan_ros.ros.nodes.{node}",
            namespace or default,
            parameters,
            environment | threads,
        )

    return [command(node) for node in STACKS[stack]]
