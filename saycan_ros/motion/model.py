"""Turns a URDF into a MuJoCo model of convex parts, for the checks and the simulator alike."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from xml.etree import ElementTree as ET

import mujoco
import numpy as np
import trimesh
from scipy.spatial import ConvexHull
from scipy.spatial.transform import Rotation

from saycan_ros.core.errors import BadInputError
from saycan_ros.core.geometry import Array, transform
from saycan_ros.motion.urdf import TOOL_PREFIX, pose_matrix, resolve, with_tool
from saycan_ros.settings.profile import Profile
from saycan_ros.settings.values import Pose

TCP = "tcp"
SLICES = 6
HULL_TOLERANCE_M = 0.0003


@dataclass(frozen=True)
class DrivenJoint:
    """A joint that follows the gripper's: position = offset + multiplier x gripper position."""

    name: str
    multiplier: float = 1.0
    offset: float = 0.0


@dataclass(frozen=True, eq=False)
class RobotSpec:
    spec: mujoco.MjSpec
    finger_joints: tuple[DrivenJoint, ...]
    """The gripper's own joint first."""
    speed_limits: Array
    effort_limits: Array


def _numbers(element: ET.Element | None, key: str, default: str) -> Array:
    return np.array((default if element is None else element.get(key, default)).split(), float)


def _mesh(path: Path) -> trimesh.Trimesh:
    try:
        mesh = trimesh.load_mesh(path, process=False)
    except Exception as error:  # Each format's reader has errors of its own.
        raise BadInputError(f"the mesh {path} cannot be read: {error!r}") from error
    if not len(mesh.faces):
        raise BadInputError(f"the mesh {path} is empty or damaged")
    return mesh


def _surface(collision: ET.Element) -> tuple[Array, Array]:
    """A collision element's vertices, in its link's frame, and its faces."""
    shape, origin = collision.findall("geometry/*")[0], collision.find("origin")
    if shape.tag == "mesh":
        mesh = _mesh(resolve(shape.attrib["filename"]))
    elif shape.tag == "box":
        mesh = trimesh.creation.box(_numbers(shape, "size", ""))
    elif shape.tag == "sphere":
        mesh = trimesh.creation.icosphere(2, float(shape.attrib["radius"]))
    else:
        radius, length = float(shape.attrib["radius"]), float(shape.attrib["length"])
        mesh = trimesh.creation.cylinder(radius, length)
    xyz, rpy = _numbers(origin, "xyz", "0 0 0"), _numbers(origin, "rpy", "0 0 0")
    placed = pose_matrix(Pose(xyz=tuple(xyz), rpy_deg=tuple(np.degrees(rpy))))
    return transform(placed, mesh.vertices * _numbers(shape, "scale", "1 1 1")), mesh.faces


def _slices(vertices: Array, faces: Array) -> Iterator[Array]:
    """The points of each slab across the longest axis, with the edges' crossings."""
    axis = int(np.ptp(vertices, axis=0).argmax())
    cuts = np.linspace(vertices[:, axis].min(), vertices[:, axis].max(), SLICES + 1)
    edges = vertices[trimesh.geometry.faces_to_edges(faces)]

    def crossings(level: float) -> Array:
        above = edges[..., axis] - level
        cut = above[:, 0] * above[:, 1] < 0
        share = above[cut, :1] / (above[cut, :1] - above[cut, 1:])
        return np.asarray(edges[cut, 0] + share * (edges[cut, 1] - edges[cut, 0]))

    for low, high in itertools.pairwise(cuts):
        within = vertices[(vertices[:, axis] >= low) & (vertices[:, axis] <= high)]
        yield np.vstack([within, crossings(low), crossings(high)])


def _hull(points: Array) -> Array:
    """The hull's vertices, thinned until none that is left out lies beyond the tolerance."""
    points = points[ConvexHull(points).vertices]
    if len(points) <= 32:
        return np.asarray(points)
    directions = np.random.default_rng(0).normal(size=(3, 32))
    kept = np.unique((points @ directions).argmax(axis=0))
    while True:
        planes = ConvexHull(points[kept]).equations
        outside = points @ planes[:, :3].T + planes[:, 3]
        worst = outside.argmax(axis=0)[outside.max(axis=0) > HULL_TOLERANCE_M]
        if not len(worst):
            return np.asarray(points[kept])
        kept = np.union1d(kept, worst)


@cache
def _convex_parts(collision: bytes, concave: bool) -> list[Array]:
    vertices, faces = _surface(ET.fromstring(collision))
    return [_hull(points) for points in (_slices(vertices, faces) if concave else [vertices])]


def _finger_joints(robot: ET.Element, gripper_joint: str) -> tuple[DrivenJoint, ...]:
    followers = (
        DrivenJoint(
            joint.attrib["name"], float(m.get("multiplier", 1.0)), float(m.get("offset", 0.0))
        )
        for joint in robot.findall("joint")
        for m in joint.findall("mimic")
        if m.get("joint") == gripper_joint
    )
    return (DrivenJoint(gripper_joint), *followers)


def _skeleton(robot: ET.Element) -> mujoco.MjSpec:
    """Links, joints and inertia alone."""
    bare = ET.Element("robot", name="robot")
    kept = {"inertial", "parent", "child", "origin", "axis", "limit"}
    for part in robot.findall("link") + robot.findall("joint"):
        ET.SubElement(bare, part.tag, part.attrib).extend(e for e in part if e.tag in kept)
    spec = mujoco.MjSpec.from_string(ET.tostring(bare, encoding="unicode"))
    spec.compiler.fusestatic = spec.compiler.discardvisual = False
    spec.compiler.balanceinertia = True
    spec.compiler.boundmass, spec.compiler.boundinertia = 1e-3, 1e-7
    spec.compiler.inertiafromgeom = mujoco.mjtInertiaFromGeom.mjINERTIAFROMGEOM_AUTO
    return spec


def _set_pose(element: mujoco.MjsBody | mujoco.MjsSite, pose: Array) -> None:
    element.pos = pose[:3, 3]
    element.quat = np.roll(Rotation.from_matrix(pose[:3, :3]).as_quat(), 1)


def body_pose(data: mujoco.MjData, name: str) -> Array:
    pose = np.eye(4)
    pose[:3, :3], pose[:3, 3] = data.body(name).xmat.reshape(3, 3), data.body(name).xpos
    return pose


def _move_to_frame(spec: mujoco.MjSpec, frame: str) -> None:
    """Make the profile's frame the model's world."""
    model = spec.compile()
    data = mujoco.MjData(model)
    mujoco.mj_kinematics(model, data)
    if model.body(frame).weldid[0] != 0:
        raise BadInputError(f"the profile's frame, {frame}, moves with the arm; name a fixed link")
    for root in spec.worldbody.bodies:
        _set_pose(root, np.linalg.inv(body_pose(data, frame)) @ body_pose(data, root.name))


def build_robot(urdf: str, profile: Profile) -> RobotSpec:
    robot, tool = with_tool(urdf, profile), profile.require_tool()
    joints = {j.attrib["name"]: j for j in robot.findall("joint") if j.get("type") != "fixed"}
    fingers = _finger_joints(robot, profile.gripper.joint)
    wanted = {*profile.arm.joints, *(finger.name for finger in fingers)}
    if missing := sorted(wanted - set(joints)):
        raise BadInputError(f"the URDF has no joint {missing[0]}; it has {', '.join(joints)}")
    if unknown := sorted(set(joints) - wanted):
        raise BadInputError(f"the URDF's joint {unknown[0]} can move but is not in the profile")
    try:
        spec = _skeleton(robot)
        _move_to_frame(spec, profile.frame)
    except ValueError as error:
        raise BadInputError(f"the URDF is not usable: {' '.join(str(error).split())}") from error
    for link in robot.findall("link"):
        body = spec.body(link.attrib["name"])
        for collision in link.findall("collision"):
            concave = body.name.removeprefix(TOOL_PREFIX) in tool.concave_links
            for points in _convex_parts(ET.tostring(collision), concave):
                mesh = spec.add_mesh(name=f"part{len(spec.meshes)}", uservert=points.ravel())
                body.add_geom(type=mujoco.mjtGeom.mjGEOM_MESH, meshname=mesh.name)
    if profile.camera.body:
        mesh = spec.add_mesh(name="camera", uservert=profile.camera.body.box.corners().ravel())
        spec.body(tool.link).add_geom(type=mujoco.mjtGeom.mjGEOM_MESH, meshname=mesh.name)
    _set_pose(spec.body(tool.link).add_site(name=TCP), pose_matrix(tool.tcp))
    limits = [joints[name].find("limit") for name in profile.arm.joints]
    speed, effort = (
        np.concatenate([_numbers(limit, key, "100") for limit in limits])
        for key in ("velocity", "effort")
    )
    return RobotSpec(spec, fingers, speed, effort)
