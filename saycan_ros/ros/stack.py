"""The one table of nodes, which the launch files and `saycan up` both start from."""

import json
import shutil
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from saycan_ros.core.errors import BadInputError
from saycan_ros.ros import names
from saycan_ros.ros.names import ROBOT_PC, WORKSTATION
from saycan_ros.ros.network import network_environment
from saycan_ros.ros.peer import PEER_VARIABLE
from saycan_ros.settings.files import CONFIG_DIR, library_folder, require_new_bag, validated
from saycan_ros.settings.parameters import NODE_PARAMETERS, RobotParameters
from saycan_ros.settings.profile import Profile, load_profile, profile_path

ONLOOKERS = ("learner", "monitor", "recorder", "rviz")
"""No task needs them. The last two start only if they are asked for."""
STACKS = {
    "sim": (*WORKSTATION, "sim", *ROBOT_PC, *ONLOOKERS),
    "robot": ROBOT_PC,
    "workstation": (*WORKSTATION, *ONLOOKERS),
    "replay": ("player", "rviz"),
}
NAMESPACES = {"sim": names.SIM, "replay": names.REPLAY}
OWN_DEFAULTS: dict[str, dict[str, object]] = {"replay": {"rviz": True}}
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
    words: tuple[str, ...] = ()
    """Its own arguments, before those of ROS."""

    def arguments(self) -> list[str]:
        """For Python. Values go as JSON, which ROS reads as YAML, so that text stays text."""
        pairs = (f"{k}:={json.dumps(v, ensure_ascii=False)}" for k, v in self.parameters.items())
        ros = ["-r", f"__ns:={self.namespace}", *(word for p in pairs for word in ("-p", p))]
        return ["-P", "-m", self.module, *self.words, "--ros-args", *ros]


def settings_of(stack: str) -> dict[str, tuple[str, str]]:
    """The default and the help of each setting that a stack takes."""
    settings = {
        name: (str(OWN_DEFAULTS.get(stack, {}).get(name, field.default)), field.description or "")
        for node in STACKS[stack]
        for name, field in NODE_PARAMETERS[node].model_fields.items()
        if name not in INTERNAL
    }
    if stack not in NAMESPACES:
        settings["peer"] = ("", "The other machine's address, in place of the profile's.")
    return settings


def commands(stack: str, settings: Mapping[str, object], namespace: str = "") -> list[NodeCommand]:
    """Check every setting and file that can be checked before a node runs, and say how to start."""
    known = settings_of(stack)
    for name in settings.keys() - known.keys():
        raise BadInputError(f"the {stack} stack has no setting {name}; it has {', '.join(known)}")
    values, peer, frame = {**OWN_DEFAULTS.get(stack, {}), **settings}, "", names.REPLAY_FRAME
    namespace = namespace or NAMESPACES.get(stack, names.REAL)
    if stack == "replay":
        if not values.get("bag") or not Path(str(values["bag"])).expanduser().exists():
            raise BadInputError(f"there is no bag {values.get('bag', '')!r}; give one as `bag`")
    else:
        values["robot"] = str(profile_path(str(values.get("robot", RobotParameters().robot))))
        profile = load_profile(str(values["robot"]))
        frame = profile.frame
        if stack == "sim":
            values |= _simulated(profile, str(values.get("scene", "")))
        else:
            peer = str(values.pop("peer", "") or profile.network.peer)
    if "value" in known:
        from saycan_ros.value import card

        card.version(str(values.get("value", card.AUTO)), real=stack != "sim")
    if "library" in values:
        library_folder(str(values["library"]))
    if values.get("record"):
        require_new_bag(Path(str(values["record"])))
    environment, nodes = network_environment(peer) | {PEER_VARIABLE: peer}, []
    for node in STACKS[stack]:
        model = NODE_PARAMETERS[node]
        given = {name: value for name, value in values.items() if name in model.model_fields}
        parameters = validated(model, given, "setting").model_dump(exclude_unset=True)
        # Small matrices gain nothing from threads, and would take the driver's and the model's CPU.
        threads = {} if node in ("language", "learner") else ONE_THREAD
        module = f"saycan_ros.ros.nodes.{node}"
        command = NodeCommand(node, module, namespace, parameters, environment | threads)
        if node == "rviz" and parameters.get("rviz"):
            topic = None if stack == "replay" else profile.arm.description
            nodes.append(replace(command, parameters={}, words=_rviz(namespace, frame, topic)))
        elif node != "rviz" and (node != "recorder" or parameters.get("record")):
            nodes.append(command)
    return nodes


def _simulated(profile: Profile, scene: str) -> dict[str, object]:
    """What the nodes are told of a scene file."""
    from saycan_ros.sim.scene_file import load_layout

    profile.require_tool(), profile.require_workspace()
    layout = load_layout(path := profile.scene_path(scene))
    values: dict[str, object] = {"scene": str(path), "await_enable": SIM_START_S}
    if labels := layout.labels():
        values["labels"] = [f"{look}={name}" for look, name in labels.items()]
    if zones := layout.zones:
        values["zone_names"] = [zone.name for zone in zones]
        values["zone_centers"] = [value for zone in zones for value in zone.center]
    return values


def rviz_topics(namespace: str, description: str | None) -> dict[str, str]:
    """Where each topic of the RViz configuration is. A replay is shown no live robot."""
    ours = (names.MARKERS, names.SCORES)
    theirs = {"/robot_description": description, "/tf": "/tf", "/tf_static": "/tf_static"}
    return {names.public(names.REAL, name): names.public(namespace, name) for name in ours} | {
        usual: names.driver(namespace, topic) if topic and description else namespace + usual
        for usual, topic in theirs.items()
    }


def _rviz(namespace: str, frame: str, description: str | None) -> tuple[str, ...]:
    if not shutil.which("rviz2"):
        raise BadInputError("rviz2 is not on the path; install and source it, or set rviz to false")
    remaps = (f"{usual}:={topic}" for usual, topic in rviz_topics(namespace, description).items())
    own = ("-d", str(CONFIG_DIR / "saycan.rviz"), "-f", frame)
    return (*own, "--ros-args", *(word for remap in remaps for word in ("-r", remap)), "--")
