"""Where things live on the ROS graph. The namespace alone decides which drivers a node can reach.

A simulated stack has its own namespace, for its nodes and for its drivers' topics and actions, so
nothing in it has a name that a real driver or a real arm node listens to. It shares only the
public names below, none of which leads from a simulated node to a real one.
"""

from dataclasses import dataclass
from functools import partial

REAL, SIM = "/saycan", "/saycan_sim"
REPLAY, REPLAY_FRAME = "/saycan_replay", "base_link"
ROBOT_PC, WORKSTATION = ("arm", "perception"), ("language", "value", "planner")


@dataclass(frozen=True)
class Interface:
    name: str
    node: str
    kind: str
    """Its ROS type. One of ours goes without the package."""
    meaning: str
    public: bool = False
    """It has the same name for a real stack and a simulated one."""


INTERFACES: list[Interface] = []


def _own(name: str, node: str, kind: str, meaning: str, public: bool = False) -> str:
    INTERFACES.append(Interface(name, node, kind, meaning, public))
    return name


_public = partial(_own, public=True)

# fmt: off
RUN_TASK = _public(
    "run_task", "planner", "action/RunTask",
    "A task. Its feedback has the goal, each decision, and any question")
ANSWER = _public(
    "answer", "planner", "srv/Answer",
    "The `choice`, counted from 1, for a task with `can_answer`. Without that, a question ends the "
    "task, with the choices in its `reason`")
CONFIRM = _public(
    "confirm", "planner", "std_srvs/srv/SetBool", "The answer for a task with `confirm_steps`")
DECISION = _public("decision", "planner", "msg/Decision", "The situation, with each Say and Can")
RECORD = _public("record", "planner", "msg/Record", "A decision with all its inputs, for bags")
RELAYED_STOP = _own("relayed_stop", "planner", "std_msgs/msg/String", "A stop, passed to the arm")
HEARTBEAT = _own("heartbeat", "planner", "msg/Heartbeat", "The arm stops without it")

STOP = _public(
    "stop", "arm", "std_srvs/srv/Trigger",
    "Stops and latches. So does a `std_msgs/msg/Empty` on the topic of the same name")
ROUTE = _public("route", "arm", "msg/Route", "The tool's planned path")
ENABLE = _own("enable", "arm", "std_srvs/srv/Trigger", "Allows motion")
PERFORM_STEP = _own("perform_step", "arm", "action/PerformStep", "Checks and performs one step")
ARM_STATUS = _own("arm_status", "arm", "msg/ArmStatus", "Enabled, stopped or busy. Latched")
URDF = _own("urdf", "arm", "std_msgs/msg/String", "The driver's, for the workstation. Latched")

SCENE = _public("scene", "perception", "msg/Scene", "The latest look. Latched")
EXPOSURE = _public("exposure", "perception", "msg/Exposure", "That look's whole frame, for bags")
LOOK = _own("look", "perception", "srv/Look", "The scene in a fresh frame")
TEACH = _own("teach", "perception", "srv/Teach", "Names a thing that is shown")
FORGET = _own("forget", "perception", "std_srvs/srv/Trigger", "Drops what is only remembered")
OCCUPANCY = _own("occupancy", "perception", "msg/Occupancy", "Filled space, while the arm is busy")

READ = _own("read", "language", "srv/Read", "What an instruction may mean")
SCORE_SAY = _own("score_say", "language", "srv/ScoreSay", "Say for each option")
SCORE_CAN = _own("score_can", "value", "srv/ScoreCan", "Can for each option")
PRACTICE = _public("practice", "learner", "action/Practice", "Practice, in a simulator of its own")

MARKERS = _public("markers", "monitor", "visualization_msgs/msg/MarkerArray", "For RViz")
SCORES = _public("scores", "monitor", "sensor_msgs/msg/Image", "A chart of Say and Can")
DIAGNOSTICS = _public(
    "diagnostics", "monitor", "diagnostic_msgs/msg/DiagnosticArray", "Each node's health")

SPECTATOR = _own("spectator", "sim", "sensor_msgs/msg/Image", "A view for `saycan watch`")
TRUTH = _own("truth", "sim", "srv/GetTruth", "The true state, for evaluation")
DISTURB = _own("disturb", "sim", "srv/Disturb", "Injects a fault, or resets the table")
# fmt: on

SETUP, PING = "setup", "ping"
"""Several nodes have these: their settings, for bags; and a service under the node's own name."""


def is_simulated(namespace: str) -> bool:
    return namespace == SIM or namespace.startswith(f"{SIM}/")


def public(namespace: str, name: str) -> str:
    """A private simulator, one level below SIM, shares nothing at all."""
    if name == DIAGNOSTICS and namespace in (REAL, SIM):
        return f"/{DIAGNOSTICS}"
    return f"{REAL if namespace == SIM else namespace}/{name}"


def full(namespace: str, interface: Interface) -> str:
    name = interface.name
    return public(namespace, name) if interface.public else f"{namespace}/{name}"


def driver(namespace: str, name: str) -> str:
    return namespace + name if is_simulated(namespace) else name


def servers_topic(action: str) -> str:
    """A topic that each server of an action publishes, by which they can be counted."""
    return f"{action}/_action/status"
