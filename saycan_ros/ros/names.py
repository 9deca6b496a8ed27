"""Where things live on the ROS graph. The namespace alone decides which drivers a node can reach.

A simulated stack has its own namespace, for its nodes and for its drivers' topics and actions, so
nothing in it has a name that a real driver or a real arm node listens to. It shares only the
public names below, none of which leads from a simulated node to a real one.
"""

REAL, SIM = "/saycan", "/saycan_sim"
REPLAY, REPLAY_FRAME = "/saycan_replay", "base_link"
ROBOT_PC, WORKSTATION = ("arm", "perception"), ("language", "value", "planner")

# Public
RUN_TASK, STOP, CONFIRM, DECISION, SCENE = "run_task", "stop", "confirm", "decision", "scene"
ANSWER, RECORD, EXPOSURE, ROUTE = "answer", "record", "exposure", "route"
MARKERS, SCORES, DIAGNOSTICS = "markers", "scores", "diagnostics"

# Relative to the stack's namespace
ENABLE, ARM_STATUS, PERFORM_STEP, HEARTBEAT = "enable", "arm_status", "perform_step", "heartbeat"
RELAYED_STOP, LOOK, FORGET, OCCUPANCY = "relayed_stop", "look", "forget", "occupancy"
TEACH, PRACTICE = "teach", "practice"
READ, SCORE_SAY, SCORE_CAN = "read", "score_say", "score_can"
TRUTH, DISTURB, PING, URDF = "truth", "disturb", "ping", "urdf"
SETUP, SPECTATOR = "setup", "spectator"


def is_simulated(namespace: str) -> bool:
    return namespace == SIM or namespace.startswith(f"{SIM}/")


def public(namespace: str, name: str) -> str:
    """A private simulator, one level below SIM, shares nothing at all."""
    if name == DIAGNOSTICS and namespace in (REAL, SIM):
        return f"/{DIAGNOSTICS}"
    return f"{REAL if namespace == SIM else namespace}/{name}"


def driver(namespace: str, name: str) -> str:
    return namespace + name if is_simulated(namespace) else name


def servers_topic(action: str) -> str:
    """A topic that each server of an action publishes, by which they can be counted."""
    return f"{action}/_action/status"
