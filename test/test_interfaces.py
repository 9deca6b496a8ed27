"""The generated interfaces load, and the stand-ins match the drivers' own on the wire."""

import importlib.metadata
import json
from pathlib import Path

import pytest
from rclpy.serialization import deserialize_message, serialize_message
from rclpy.type_support import check_for_type_support

ROOT = Path(__file__).parents[1]
DEFINITIONS = [path for kind in ("msg", "srv", "action") for path in ROOT.glob(f"{kind}/*.{kind}")]

JAZZY = importlib.metadata.version("rclpy").startswith("7.")

# RIHS01 hashes of the upstream definitions: control_msgs 5.8.0 in Jazzy, and 6.8.0 in Kilted.
UPSTREAM_HASHES = {
    "control_msgs/action/FollowJointTrajectory": (
        "738ebcb7a2d7cfa42f9f1001cc99ce3a4383d1cfe508015d9be8485e4b1c66f6"
        if JAZZY
        else "ff29901b2693f5deb847e96084a1c2cdb26e70b7c847be21859b70a55fb29cf0"
    ),
    "control_msgs/action/GripperCommand": (
        "e17c0e644eccf14bea84a0a93e0977182872c2eb7873ca6694900059b46dbc84"
    ),
    "control_msgs/action/ParallelGripperCommand": (
        "adfd3c1ebe8abc38ebcc0e454b6423d291d4010dd5697d14eca5b9be4726ae18"
    ),
    "tf2_msgs/msg/TFMessage": "e369d0f05a23ae52508854b66f6aa0437f3449d652e8cbf22d5abe85d020f087",
}
OURS = sorted(f"saycan_ros/{path.parent.name}/{path.stem}" for path in DEFINITIONS)
PARTS = {"srv": ("Request", "Response"), "action": ("Goal", "Result", "Feedback")}


@pytest.mark.parametrize("name", [*OURS, *UPSTREAM_HASHES, "ur_dashboard_msgs/msg/SafetyMode"])
def test_an_interface_survives_serialization(name):
    package, kind, title = name.split("/")
    interface = getattr(importlib.import_module(f"{package}.{kind}"), title)
    check_for_type_support(interface)
    for message in [getattr(interface, part) for part in PARTS.get(kind, ())] or [interface]:
        assert deserialize_message(serialize_message(message()), message) == message()


@pytest.mark.parametrize(("name", "upstream"), UPSTREAM_HASHES.items())
def test_a_drivers_interface_has_the_upstream_type_hash(name, upstream):
    # PREFIX/lib/python3.X/site-packages/PACKAGE/__init__.py
    prefix = Path(importlib.import_module(name.split("/")[0]).__file__).parents[4]
    description = json.loads((prefix / "share" / f"{name}.json").read_text())
    hashes = {entry["type_name"]: entry["hash_string"] for entry in description["type_hashes"]}
    assert hashes[name] == f"RIHS01_{upstream}"
