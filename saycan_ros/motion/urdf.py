"""Reads URDFs, and fixes the profile's gripper to a robot whose own description lacks it."""

import os
import sys
from pathlib import Path
from xml.etree import ElementTree as ET

import numpy as np
import xacro
from scipy.spatial.transform import Rotation

from saycan_ros.core.errors import BadInputError
from saycan_ros.core.geometry import Array, pose_at
from saycan_ros.settings.profile import Profile
from saycan_ros.settings.values import Pose

TOOL_PREFIX = "tool/"


def pose_matrix(pose: Pose) -> Array:
    matrix = pose_at(pose.xyz)
    matrix[:3, :3] = Rotation.from_euler("xyz", pose.rpy_deg, degrees=True).as_matrix()
    return matrix


def resolve(address: str) -> Path:
    """The file that a path, or a `file://` or `package://` address, names."""
    if not address.startswith("package://"):
        candidates = [Path(address.removeprefix("file://"))]
    else:
        prefixes = os.environ.get("AMENT_PREFIX_PATH", "").split(os.pathsep)
        # ROS packages first, then wheels, which keep files in the module or in a cmeel prefix.
        roots = [Path(prefix, "share") for prefix in prefixes if prefix]
        roots += [Path(entry, sub) for entry in sys.path for sub in ("", "cmeel.prefix/share")]
        candidates = [root / address.removeprefix("package://") for root in roots]
    for path in candidates:
        if path.is_file():
            return path
    raise BadInputError(f"cannot find {address}; is its package installed and sourced?")


def parse(urdf: str | bytes, source: str) -> ET.Element:
    # airo-models uses the `drake:` prefix without declaring it, which no XML parser accepts.
    raw = urdf.encode() if isinstance(urdf, str) else urdf
    try:
        return ET.fromstring(raw.replace(b"drake:", b"drake_"))
    except ET.ParseError as error:
        raise BadInputError(f"{source} is not valid URDF: {error}") from error


def read(address: str) -> str:
    """A URDF or xacro file as plain URDF, with mesh addresses that work from any folder."""
    path = resolve(address)
    root = parse(path.read_bytes(), address)
    if any("xacro}" in element.tag for element in root.iter()):
        root = parse(xacro.process_file(str(path)).toxml(), address)
    for mesh in root.iter("mesh"):
        if "://" not in mesh.attrib["filename"]:
            mesh.set("filename", f"file://{(path.parent / mesh.attrib['filename']).resolve()}")
    return ET.tostring(root, encoding="unicode")


def with_tool(urdf: str, profile: Profile) -> ET.Element:
    """The whole robot. A description that already has the gripper's joint is taken as it is."""
    robot, tool = parse(urdf, "the robot's description"), profile.require_tool()
    links = [link.get("name", "") for link in robot.findall("link")]
    for key, link in (("frame", profile.frame), ("tool.link", tool.link)):
        if link not in links:
            raise BadInputError(f"the profile's {key}, {link}, is not among {', '.join(links)}")
    if any(joint.get("name") == profile.gripper.joint for joint in robot.findall("joint")):
        return robot
    if tool.urdf is None:
        raise BadInputError(
            f"the robot's URDF has no joint {profile.gripper.joint}; "
            "name the gripper's own URDF as `tool.urdf` in the profile"
        )
    gripper = ET.fromstring(read(tool.urdf))
    parts = gripper.findall("link") + gripper.findall("joint")

    def renamed(name: str) -> str:
        driven = name == (tool.urdf_joint or profile.gripper.joint)
        return profile.gripper.joint if driven else TOOL_PREFIX + name

    for part in parts:
        part.set("name", renamed(part.attrib["name"]))
        for element in part:
            for key in {"link", "joint"} & set(element.attrib):
                element.set(key, renamed(element.attrib[key]))
    children = {child.get("link") for part in parts for child in part.findall("child")}
    root = next(part.attrib["name"] for part in parts if part.get("name") not in children)
    mount = ET.Element("joint", name="tool_mount", type="fixed")
    ET.SubElement(mount, "parent", link=tool.link)
    ET.SubElement(mount, "child", link=root)
    xyz, rpy = (" ".join(map(str, v)) for v in (tool.mount.xyz, np.radians(tool.mount.rpy_deg)))
    ET.SubElement(mount, "origin", xyz=xyz, rpy=rpy)
    robot.extend([*parts, mount])
    return robot
