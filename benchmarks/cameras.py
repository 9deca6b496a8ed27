"""The figures in docs/cameras.md: `python -m benchmarks.cameras calibration|bumps|slips|wrist`."""

import argparse
import itertools
import time
from collections import Counter
from dataclasses import replace
from xml.etree import ElementTree as ET

import mujoco
import numpy as np
import trimesh
from scipy.spatial.transform import Rotation

from benchmarks.scripted import ScriptedLanguage, Silent
from saycan_ros.calibration.board import SQUARE_MM
from saycan_ros.calibration.captures import Capture, Captures
from saycan_ros.calibration.handeye import solve
from saycan_ros.camera.survey import Survey
from saycan_ros.camera.trust import require_trusted
from saycan_ros.core.errors import RefusedError, SayCanError
from saycan_ros.core.geometry import pose_at, transform
from saycan_ros.evaluation.bench_top import BenchTop
from saycan_ros.evaluation.scenes import cup_task
from saycan_ros.motion import urdf
from saycan_ros.motion.clearance import Clearance
from saycan_ros.motion.robot import simulated_robot
from saycan_ros.motion.solids import fixed_solids
from saycan_ros.perception import Perceiver
from saycan_ros.planning.decide import Decider
from saycan_ros.planning.loop import Task
from saycan_ros.settings.profile import load_profile
from saycan_ros.settings.values import Pose
from saycan_ros.sim.camera import Optics, RayCamera
from saycan_ros.sim.faults import Faults
from saycan_ros.sim.mounted import MountedCamera
from saycan_ros.sim.scene_file import parse_layout
from saycan_ros.sim.world import World
from saycan_ros.skills import load_skills
from saycan_ros.value.rules import RuleValue

TILT_DEG = 25


def turned(degrees):
    pose = np.eye(4)
    pose[:3, :3] = Rotation.from_rotvec(degrees, degrees=True).as_matrix()
    return pose


def showing_postures(robot, world, random):
    """As a person would: the board and the camera face each other, 35 to 60 cm apart."""
    table, home = robot.profile.table, robot.tool_pose(robot.home)
    middle = pose_at((np.mean(table.x), np.mean(table.y), table.height))
    clearance = Clearance(robot, fixed_solids(robot.profile, table.height), 0.0)
    for _ in range(2000):
        turn = turned(random.uniform(-TILT_DEG, TILT_DEG, 3))
        near = pose_at(random.uniform((-0.08, -0.06, 0.35), (0.08, 0.06, 0.6)))
        if robot.profile.camera.on_wrist:
            down = world.camera_pose.copy()
            to_tool, down[:3, 3] = np.linalg.inv(down) @ home, 0
            tool = middle @ down @ turn @ np.linalg.inv(near) @ to_tool
        else:
            tool = world.camera_pose @ near @ turn @ turned((180, 0, 0))
        seeds = robot.home + random.uniform(-1.5, 1.5, (4, len(robot.home))) * [[0], [1], [1], [1]]
        solutions = (robot.solve(tool, seed.clip(robot.lower, robot.upper)) for seed in seeds)
        free = (
            found for found in solutions if found is not None and not clearance.violation(found)
        )
        yield from itertools.islice(free, 1)


def captured(robot, seed, count=15, joint_noise_rad=0.0):
    """Captures from rendered pictures, and the camera's true pose in the link that carries it."""
    profile, random = robot.profile, np.random.default_rng(seed)
    world = World(profile, parse_layout({"objects": []}, "an empty table"))
    camera, data = MountedCamera(world, Faults(board=True), seed=seed), mujoco.MjData(world.model)
    data.qpos, data.mocap_pos, found = world.data.qpos, world.data.mocap_pos, []
    captures = Captures(
        format=1,
        mount=profile.camera.mount,
        frame=profile.frame,
        tool_link=profile.tool.link,
        optical_frame="optical",
        square_mm=SQUARE_MM,
    )
    for joints in showing_postures(robot, world, random):
        for name, position in zip(profile.arm.joints, joints, strict=True):
            data.joint(name).qpos = position
        mujoco.mj_kinematics(world.model, data)
        frame = camera.render(data)
        if corners := captures.board.find(frame.color):
            reported = joints + random.normal(0, joint_noise_rad, len(joints))
            hand = robot.link_pose(profile.tool.link, reported)
            found.append(Capture.of(hand, frame.intrinsics, corners))
        if len(found) == count:
            break
    truth = np.linalg.inv(robot.link_pose(profile.camera_link(), world.joints)) @ world.camera_pose
    return captures.model_copy(update={"captures": tuple(found)}), truth


def apart(one, other):
    """In millimetres and degrees."""
    step = np.linalg.inv(one) @ other
    turn = Rotation.from_matrix(step[:3, :3])
    return 1000 * np.linalg.norm(step[:3, 3]), np.degrees(turn.magnitude())


def calibration(robot, options):
    for seed in range(options.seed, options.seed + options.runs):
        captures, truth = captured(robot, seed, joint_noise_rad=options.joint_noise_mrad / 1000)
        try:
            found = solve(captures)
        except RefusedError as error:
            print(f"refused: {error}")
            continue
        off_mm, off_deg = apart(found.calibration.transform.matrix, truth)
        print(
            f"off by {off_mm:.2f} mm, {off_deg:.3f} deg; it reports an error of "
            f"{found.error_mm:.2f} mm, within {found.within_mm:.2f} mm, {found.within_deg:.3f} deg"
        )


class DrawnWorld:
    """The robot in its URDF's visual meshes, which differ from the hulls that the check uses."""

    def __init__(self, world):
        self.profile, self.camera_pose_in = world.profile, lambda _: world.camera_pose
        spec = mujoco.MjSpec()
        spec.nuser_geom = 2
        spec.worldbody.add_geom(type=mujoco.mjtGeom.mjGEOM_BOX, size=(1, 1, 0.1), pos=(0, 0, -0.1),
                                rgba=(0.8, 0.8, 0.7, 1))  # fmt: skip
        description = urdf.with_tool(world.urdf, world.profile)
        for link in description.findall("link"):
            for visual in link.findall("visual"):
                if (shape := visual.find("geometry/mesh")) is not None:
                    self._add(spec, world.data.body(link.get("name")), visual, shape)
        self.model = spec.compile()
        self.data = mujoco.MjData(self.model)
        mujoco.mj_kinematics(self.model, self.data)

    @staticmethod
    def _add(spec, body, visual, shape):
        mesh = trimesh.load_mesh(urdf.resolve(shape.get("filename")))
        origin = next(visual.iter("origin"), ET.Element("origin"))
        xyz, rpy = (np.array(origin.get(key, "0 0 0").split(), float) for key in ("xyz", "rpy"))
        placed = urdf.pose_matrix(Pose(xyz=tuple(xyz), rpy_deg=tuple(np.degrees(rpy))))
        points = transform(placed, mesh.vertices * np.array(shape.get("scale", "1").split(), float))
        added = spec.add_mesh(
            name=str(len(spec.meshes)), userface=mesh.faces.ravel(),
            uservert=(points @ body.xmat.reshape(3, 3).T + body.xpos).ravel(),
            inertia=mujoco.mjtMeshInertia.mjMESH_INERTIA_SHELL,
        )  # fmt: skip
        spec.worldbody.add_geom(type=mujoco.mjtGeom.mjGEOM_MESH, meshname=added.name,
                                contype=0, conaffinity=0, rgba=(0.3, 0.3, 0.35, 1))  # fmt: skip


def bumped(frame, kind, size, bearing):
    """The frame of a camera that has moved since it was calibrated: by mm, or by degrees."""
    way, pose = np.array([np.cos(bearing), np.sin(bearing), 0.0]), frame.camera_pose
    if kind == "slide":
        return replace(frame, camera_pose=pose_at(way * size / 1000) @ pose)
    axis = way if kind == "tilt" else np.array([0, 0, np.sign(way[0])])
    about_eye = pose_at(pose[:3, 3]) @ turned(size * axis) @ pose_at(-pose[:3, 3])
    return replace(frame, camera_pose=about_eye @ pose)


BUMPS = {"slide": (0, 3, 5, 12, 15, 20, 50, 200), "turn": (0.2, 1, 2, 10), "tilt": (0.2, 1, 2, 10)}


def bumps(robot, options):
    """Every other scene has the arm away from home."""
    stopped, times_ms, profile = Counter(), [], robot.profile
    for seed in range(options.seed, options.seed + options.runs):
        random = np.random.default_rng(seed)
        astray = random.uniform(-0.15, 0.15, len(robot.home)) * (seed % 2)
        start = (robot.home + astray).clip(robot.lower, robot.upper)
        world = World(profile, cup_task(profile, seed).layout, start)
        drawn = DrawnWorld(world) if options.visual_meshes else world
        optics = Optics(depth_noise_m=0.002)
        frame = MountedCamera(drawn, Faults(), optics=optics, seed=seed).render(drawn.data)
        for kind, size in ((kind, size) for kind, sizes in BUMPS.items() for size in sizes):
            moved, began_s = bumped(frame, kind, size, random.uniform(0, 6.28)), time.process_time()
            try:
                require_trusted(moved, robot, world.posture())
            except SayCanError as error:
                stopped[kind, size] += isinstance(error, RefusedError)
                stopped["other faults"] += not isinstance(error, RefusedError)
            times_ms += [1000 * (time.process_time() - began_s)] * (size == 0)
    for kind, sizes in BUMPS.items():
        print(kind, ", ".join(f"{size}: {stopped[kind, size]}" for size in sizes))
    print(
        f"of {options.runs}; {stopped['other faults']} other faults; {np.median(times_ms):.0f} ms"
    )


def slip(kind, size, bearing):
    """In the camera's own frame."""
    way = np.array([np.cos(bearing), np.sin(bearing), 0.0])
    axis = way if kind == "tilt" else np.array([0, 0, np.sign(way[0])])
    return pose_at(way * size / 1000) if kind == "slide" else turned(size * axis)


def wrist_refusal(robot, world, error):
    """When a camera that has slipped by `error` is refused: "at once", "after looking" or ""."""
    profile, when = robot.profile, "at once"
    survey = Survey(profile, lambda: Perceiver(profile.watched_region(), profile.table.height, ()))
    for joints in (robot.home, *profile.viewpoints()):
        world.start_at(joints)
        frame = RayCamera(world.model, world.camera_pose @ error).render(world.data)
        depth_m = frame.depth_m * (frame.depth_m >= profile.camera.min_range)
        frame = replace(frame, depth_m=depth_m, camera_pose=world.camera_pose)
        try:
            require_trusted(frame, robot, world.posture())
            survey.see(frame, robot.view(world.posture()))
        except RefusedError:
            return when
        when = "after looking"
    return ""


def slips(robot, options):
    for kind, sizes in {"slide": (0, 3, 12, 20), "turn": (2, 5), "tilt": (1, 2)}.items():
        for size in sizes:
            print(kind, size, dict(Counter(
                wrist_refusal(robot, World(robot.profile, cup_task(robot.profile, seed).layout),
                              slip(kind, size, 2.4 * seed)) or "passed"
                for seed in range(options.seed, options.seed + options.runs)
            )))  # fmt: skip


def run_task(bench, robot, goal):
    skills = load_skills()
    decider = Decider(ScriptedLanguage(), RuleValue(robot, skills), skills, 0.3, 3)
    task = Task(bench, bench.arm, decider, Silent(), 25, looks_round=robot.profile.camera.on_wrist)
    return task.run(str(goal))


def wrist(robot, options):
    for seed in range(options.seed, options.seed + options.runs):
        task = cup_task(robot.profile, seed)
        bench = BenchTop(robot, task.layout, load_skills(), seed)
        result = run_task(bench, robot, task.goal)
        print(
            f"{result.outcome} in {len(result.steps)} steps ({result.reason}); truly done: "
            f"{task.goal.holds(bench.world.truth())}; "
            f"unintended contacts: {len(task.unintended(bench.world.touches))}"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("calibration", "bumps", "slips", "wrist"))
    parser.add_argument("--robot", default="ur5e")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--seed", type=int, default=100)
    parser.add_argument("--joint-noise-mrad", type=float, default=0.0)
    parser.add_argument("--visual-meshes", action="store_true")
    given = parser.parse_args()
    globals()[given.what](simulated_robot(load_profile(given.robot).simulated()), given)
