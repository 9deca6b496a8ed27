"""The one table of nodes, which the launch files and `saycan up` both start from."""

import json
import shutil
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

import yaml
from pydantic import Field

from saycan_ros.core.errors import BadInputError
from saycan_ros.ros import names
from saycan_ros.ros.handover import hand_over
from saycan_ros.ros.names import ROBOT_PC, WORKSTATION
from saycan_ros.ros.network import network_environment
from saycan_ros.ros.peer import PEER_VARIABLE
from saycan_ros.settings.files import CONFIG_DIR, library_folder, require_new_bag, user_path
from saycan_ros.settings.parameters import NODE_PARAMETERS, RobotParameters, SimParameters
from saycan_ros.settings.profile import Profile, load_profile, profile_path
from saycan_ros.settings.schema import Strict, settings_for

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


class MachineSettings(Strict):
    peer: str = Field("", description="The other machine's address, in place of the profile's.")


@dataclass(frozen=True)
class NodeCommand:
    name: str
    module: str
    namespace: str
    parameters: dict[str, object]
    environment: dict[str, str]
    words: tuple[str, ...] = ()
    """Its own arguments, before those of ROS."""
    remaps: Mapping[str, str] = field(default_factory=dict)

    def arguments(self) -> list[str]:
        """For Python. Values go as JSON, which ROS reads as YAML, so that text stays text."""
        pairs = (f"{k}:={json.dumps(v, ensure_ascii=False)}" for k, v in self.parameters.items())
        remaps = (f"{k}:={v}" for k, v in {"__ns": self.namespace, **self.remaps}.items())
        ros = [w for flag, some in (("-r", remaps), ("-p", pairs)) for s in some for w in (flag, s)]
        return ["-P", "-m", self.module, *self.words, "--ros-args", *ros]


def settings_of(stack: str) -> dict[str, tuple[str, str]]:
    """The default and the help of each setting that a stack takes."""
    models = [NODE_PARAMETERS[node] for node in STACKS[stack]]
    models += [] if stack in NAMESPACES else [MachineSettings]
    return {
        name: (str(OWN_DEFAULTS.get(stack, {}).get(name, about.default)), about.description or "")
        for model in models
        for name, about in model.model_fields.items()
        if name not in INTERNAL
    }


def commands(stack: str, settings: Mapping[str, object], namespace: str = "") -> list[NodeCommand]:
    """Check every setting and file that can be checked before a node runs, and say how to start."""
    known = settings_of(stack)
    for name in settings.keys() - known.keys():
        raise BadInputError(f"the {stack} stack has no setting {name}; it has {', '.join(known)}")
    given = {name: str(v) if isinstance(v, Path) else v for name, v in settings.items()}
    values, profile, peer = {**OWN_DEFAULTS.get(stack, {}), **given}, None, ""
    namespace = namespace or NAMESPACES.get(stack, names.REAL)
    rehearse = settings_for(SimParameters, values).rehearse
    if stack != "replay":
        values["robot"] = str(profile_path(settings_for(RobotParameters, values).robot))
        profile = load_profile(str(values["robot"]))
        if stack == "sim":
            values |= _simulated(profile, str(values.get("scene", "")))
        else:
            peer = settings_for(MachineSettings, values).peer or profile.network.peer
        if rehearse:
            values |= {"robot": _with_real_limits(str(values["robot"]), profile), "await_enable": 0}
    _check_files(stack, values)
    environment, nodes = network_environment(peer) | {PEER_VARIABLE: peer}, []
    for node in STACKS[stack]:
        parameters = settings_for(NODE_PARAMETERS[node], values).model_dump(exclude_unset=True)
        # Small matrices gain nothing from threads, and would take the driver's and the model's CPU.
        threads = {} if node in ("language", "learner") else ONE_THREAD
        module = f"saycan_ros.ros.nodes.{node}"
        command = NodeCommand(node, module, namespace, parameters, environment | threads)
        if node == "rviz" and parameters.get("rviz"):
            nodes.append(_rviz(command, profile))
        elif node != "rviz" and (node != "recorder" or parameters.get("record")):
            nodes.append(command)
    return nodes


def _check_files(stack: str, values: Mapping[str, object]) -> None:
    bag = str(values.get("bag", ""))
    if stack == "replay" and not (bag and user_path(bag).exists()):
        raise BadInputError(f"there is no bag {bag!r}; give one as `bag`")
    if "value" in STACKS[stack]:
        from saycan_ros.value import card

        card.version(str(values.get("value", card.AUTO)), real=stack != "sim")
    if "library" in values:
        library_folder(str(values["library"]))
    if values.get("record"):
        require_new_bag(Path(str(values["record"])))


def _with_real_limits(robot: str, profile: Profile) -> str:
    changed = {"base": robot, "simulation": {"limits": profile.limits.model_dump()}}
    return str(hand_over(yaml.safe_dump(changed), ".yaml"))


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


def _rviz(command: NodeCommand, profile: Profile | None) -> NodeCommand:
    """A replay has no profile."""
    if not shutil.which("rviz2"):
        raise BadInputError("rviz2 is not on the path; install and source it, or set rviz to false")
    frame = profile.frame if profile else names.REPLAY_FRAME
    return replace(
        command, parameters={}, words=("-d", str(CONFIG_DIR / "saycan.rviz"), "-f", frame),
        remaps=rviz_topics(command.namespace, profile.arm.description if profile else None),
    )  # fmt: skip
