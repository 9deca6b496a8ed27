"""Reads URDFs, and fixes the profile's gripper to a robot whose own description lacks it."""

import math
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree as ET
from xml.parsers.expat import ExpatError

import numpy as np
import xacro
from scipy.spatial.transform import Rotation

from saycan_ros.core.errors import BadInputError
from saycan_ros.core.geometry import Array, pose_at
from saycan_ros.core.libraries import group_of, not_installed
from saycan_ros.settings.files import read_bytes, user_path
from saycan_ros.settings.profile import Gripper, Profile
from saycan_ros.settings.values import MAX_DISTANCE_M, Pose

TOOL_PREFIX = "tool/"
MAX_URDF_BYTES = 10_000_000
NEEDED = {
    "link": ["name"], "joint": ["name", "type"], "parent": ["link"], "child": ["link"],
    "mesh": ["filename"], "box": ["size"], "sphere": ["radius"], "cylinder": ["radius", "length"],
}  # fmt: skip
VECTORS = ("xyz", "rpy", "size")
NUMBERS = (
    *VECTORS, "scale", "radius", "length", "lower", "upper", "velocity", "effort", "multiplier",
    "offset",
)  # fmt: skip


def pose_matrix(pose: Pose) -> Array:
    matrix = pose_at(pose.xyz)
    matrix[:3, :3] = Rotation.from_euler("xyz", pose.rpy_deg, degrees=True).as_matrix()
    return matrix


def resolve(address: str) -> Path:
    """The file that a path, or a `file://` or `package://` address, names."""
    if not address.startswith("package://"):
        candidates = [user_path(address.removeprefix("file://"))]
    else:
        prefixes = os.environ.get("AMENT_PREFIX_PATH", "").split(os.pathsep)
        # ROS packages first, then wheels, which keep files in the module or in a cmeel prefix.
        roots = [Path(prefix, "share") for prefix in prefixes if prefix]
        roots += [Path(entry, sub) for entry in sys.path for sub in ("", "cmeel.prefix/share")]
        inner = address.removeprefix("package://")
        candidates, package = [root / inner for root in roots], inner.partition("/")[0]
        if group_of(package) == "sim" and not any((root / package).is_dir() for root in roots):
            raise not_installed(package)
    for path in candidates:
        if path.is_file():
            return path
    advice = "; is its package installed and sourced?" * address.startswith("package://")
    raise BadInputError(f"cannot find {address}{advice}")


def parse(urdf: str | bytes, source: str) -> ET.Element:
    # airo-models uses the `drake:` prefix without declaring it, which no XML parser accepts.
    if isinstance(urdf, str):
        urdf = urdf.replace("drake:", "drake_")
    else:
        urdf = urdf.replace(b"drake:", b"drake_")
    try:
        return ET.fromstring(urdf)
    except (ET.ParseError, LookupError, ValueError) as error:  # The last two: its encoding.
        raise BadInputError(f"{source} is not valid URDF: {error}") from error


def _numbers(text: str) -> list[float]:
    """None at all, unless each is one."""
    try:
        numbers = [float(word) for word in text.split()]
    except ValueError:
        return []
    return [] if any(map(math.isnan, numbers)) else numbers


def _faults(part: ET.Element) -> Iterator[str]:
    """Of a link or a joint, in what kinematics and collisions read. The rest is for others."""
    for collision in part.findall("collision"):
        if not any(shape.tag in NEEDED for shape in collision.findall("geometry/*")):
            yield "<collision> needs a mesh, box, sphere or cylinder"
    for element in (part, *(part if part.tag == "joint" else part.findall("collision//*"))):
        for key in NEEDED.get(element.tag, ()):
            if key not in element.attrib:
                yield f"<{element.tag}> needs {key}"
        for key in (key for key in element.attrib if key in NUMBERS):
            numbers = _numbers(text := element.attrib[key])
            if not numbers or (key in VECTORS and len(numbers) != 3):
                wanted = "three numbers" if key in VECTORS else "numbers"
                yield f"{key} needs {wanted}, with decimal points, not {text!r}"
            elif (
                key == "xyz"
                and part.get("type") != "fixed"
                and math.hypot(*numbers) > MAX_DISTANCE_M
            ):
                yield f"xyz is over {MAX_DISTANCE_M:g} m long; give it in metres"


def _checked(robot: ET.Element, source: str) -> ET.Element:
    if not robot.findall("link"):
        raise BadInputError(f"{source} is not valid URDF: it has no <link>")
    for part in robot.findall("link") + robot.findall("joint"):
        for fault in _faults(part):
            raise BadInputError(f"{source}, {part.tag} {part.get('name', 'with no name')}: {fault}")
    return robot


def read(address: str) -> str:
    """A URDF or xacro file as plain URDF, with mesh addresses that work from any folder."""
    path = resolve(address)
    root = parse(read_bytes(path, MAX_URDF_BYTES), address)
    if any("xacro}" in element.tag for element in root.iter()):
        try:
            root = parse(xacro.process_file(str(path)).toxml(), address)
        except (xacro.XacroException, ExpatError, RecursionError) as error:
            why = " ".join(str(error).split())
            raise BadInputError(f"{address} is not valid xacro: {why}") from error
    for mesh in _checked(root, address).iterfind(".//mesh[@filename]"):
        if "://" not in mesh.attrib["filename"]:
            mesh.set("filename", f"file://{(path.parent / mesh.attrib['filename']).resolve()}")
    return ET.tostring(root, encoding="unicode")


def _check_stroke(joint: ET.Element, gripper: Gripper) -> None:
    """A driver may go somewhat past the URDF's limits, but not by their whole span."""
    if (limit := joint.find("limit")) is None:
        return
    low, high = float(limit.get("lower", 0)), float(limit.get("upper", 0))
    for key, value in (("open", gripper.open), ("closed", gripper.closed)):
        if low < high and not 2 * low - high <= value <= 2 * high - low:
            raise BadInputError(
                f"the profile's gripper.{key} is {value:g}, but {gripper.joint} goes from "
                f"{low:g} to {high:g}; use radians or metres"
            )


def with_tool(urdf: str, profile: Profile) -> ET.Element:
    """The whole robot. A description that already has the gripper's joint is taken as it is."""
    source, tool = "the robot's description", profile.require_tool()
    robot = _checked(parse(urdf, source), source)
    links = [link.attrib["name"] for link in robot.findall("link")]
    for key, link in (("frame", profile.frame), ("tool.link", tool.link)):
        if link not in links:
            raise BadInputError(f"the profile's {key}, {link}, is not among {', '.join(links)}")
    if all(joint.get("name") != profile.gripper.joint for joint in robot.findall("joint")):
        robot.extend(_mounted_gripper(profile))
    for joint in robot.findall("joint"):
        if joint.get("name") == profile.gripper.joint:
            _check_stroke(joint, profile.gripper)
    return robot


def _mounted_gripper(profile: Profile) -> list[ET.Element]:
    """Its links and joints, renamed, and the joint that fixes them to `tool.link`."""
    tool = profile.require_tool()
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
    return [*parts, mount]
