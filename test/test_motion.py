"""Kinematics, distances, paths and trajectories, against independent oracles where there is one."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import nnls

from saycan_ros.core.errors import RefusedError
from saycan_ros.core.geometry import Box, transform
from saycan_ros.core.moves import Park, Put, Take
from saycan_ros.core.scene import Scene
from saycan_ros.motion import paths
from saycan_ros.motion.clearance import Clearance
from saycan_ros.motion.plan import Motion, State
from saycan_ros.motion.planner import MotionPlanner
from saycan_ros.motion.robot import pointing_down
from saycan_ros.motion.solids import Solid, scene_solids
from saycan_ros.motion.trajectory import Trajectory, recheck, timed
from saycan_ros.settings.profile import Limits
from saycan_ros.settings.values import Volume
from saycan_ros.sim.scene_file import parse_layout

CUP_AND_TRAY = [
    {"shape": "cup", "color": "red", "at": [0.5, -0.3]},
    {"shape": "tray", "color": "blue", "at": [0.5, 0.3]},
]
MOVES = (Take("red cup"), Put("in", "blue tray"), Park())


def with_profile(robot, **changes):
    robot = robot.copy()
    robot.profile = robot.profile.model_copy(update=changes)
    robot.speed_limits = np.minimum(robot.speed_limits, robot.profile.limits.joint_speed)
    return robot


def plan(robot, obstacles=()):
    scene = parse_layout({"objects": CUP_AND_TRAY, "obstacles": list(obstacles)}, "test").scene()
    return MotionPlanner(robot).plan(State(scene, robot.home, robot.profile.gripper.width), MOVES)


def motions(planned):
    return [segment for segment in planned.segments if isinstance(segment, Motion)]


def part_vertices(robot):
    model, data = robot.model, robot.data
    for geom in robot.parts[robot.links > 0]:
        mesh = model.geom_dataid[geom]
        vertices = model.mesh_vert[model.mesh_vertadr[mesh] :][: model.mesh_vertnum[mesh]]
        yield vertices @ data.geom_xmat[geom].reshape(3, 3).T + data.geom_xpos[geom]


def hull_distance(first, second):
    """The nearest points of two hulls, as non-negative weights that sum to one on each."""
    sums = 1e3 * np.array([[1.0] * len(first) + [0.0] * len(second)])
    matrix = np.vstack([np.vstack([first, -second]).T, sums, 1e3 - sums])
    return nnls(matrix, np.array([0, 0, 0, 1e3, 1e3]), maxiter=10_000)[1]


def swept_points(robot, planned):
    for motion in motions(planned):
        for joints in motion.trajectory.spline(motion.trajectory.fine_times_s()):
            robot.set(joints)
            yield from part_vertices(robot)
            if motion.load:
                corners = Box((0, 0, 0), tuple(motion.load.size * (0.7, 0.7, 1))).corners()
                yield transform(motion.load.pose(robot.tool_pose()), corners)


def test_ur5e_kinematics_match_the_makers_denavit_hartenberg_table(ur5e):
    table = [(0, 0.1625, np.pi / 2), (-0.425, 0, 0), (-0.3922, 0, 0),
             (0, 0.1333, np.pi / 2), (0, 0.0997, -np.pi / 2), (0, 0.0996, 0)]  # fmt: skip
    for joints in np.random.default_rng(0).uniform(-3, 3, (10, 6)):
        pose = np.diag([-1.0, -1.0, 1.0, 1.0])
        for q, (a, d, alpha) in zip(joints, table, strict=True):
            c, s, ca, sa = np.cos(q), np.sin(q), np.cos(alpha), np.sin(alpha)
            pose = pose @ [
                [c, -s * ca, s * sa, a * c],
                [s, c * ca, -c * sa, a * s],
                [0, sa, ca, d],
                [0, 0, 0, 1],
            ]
        assert ur5e.tool_pose(joints)[:3, 3] == pytest.approx(
            transform(pose, (0, 0, 0.159)), abs=1e-6
        )


@pytest.mark.parametrize("name", ["ur5e", "fr3", "so101"])
def test_every_zone_of_each_robot_is_in_reach(robot_named, name):
    robot = robot_named(name)
    for zone in robot.profile.named_zones():
        poses = [pointing_down((*zone.center, 0.03), yaw) for yaw in np.arange(4) * np.pi / 2]
        found = [(pose, paths.reach(robot, pose, robot.home)) for pose in poses]
        pose, joints = next(entry for entry in found if entry[1] is not None)
        assert robot.within_limits(joints)
        assert robot.tool_pose(joints) == pytest.approx(pose, abs=0.006)


def test_a_wound_wrist_takes_the_nearest_turn(ur5e):
    wound = ur5e.home + np.array([0, 0, 0, 0, 0, 4.0 - ur5e.home[5]])
    assert paths.reach(ur5e, ur5e.tool_pose(wound), wound) == pytest.approx(wound, abs=0.01)


@pytest.mark.parametrize("name", ["ur5e", "fr3"])
def test_clearance_agrees_with_an_independent_solver(robot_named, name):
    robot, random, verdicts = robot_named(name), np.random.default_rng(1), []
    for _ in range(150):
        joints = robot.home + random.uniform(-0.15, 0.15, len(robot.home))
        center = robot.tool_pose(joints)[:3, 3] + random.uniform(-0.16, 0.16, 3)
        box = Box(tuple(center), tuple(random.uniform(0.004, 0.15, 3)), random.uniform(0, 3))
        violation = Clearance(robot, [Solid("box", box)], 0.05).violation(joints)
        distance = min(hull_distance(part, box.corners()) for part in part_vertices(robot))
        if abs(distance - 0.02) > 1e-4 and (violation is None or violation.other == "box"):
            assert (violation is not None) == (distance < 0.02)
            verdicts.append(violation is None)
    assert 20 < sum(verdicts) < len(verdicts) - 20


def test_an_arm_that_folds_into_itself_is_caught(ur5e):
    folded = np.array([0.0, -1.57, 3.0, 0.0, 0.0, 0.0])
    far = [Solid("box", Box((5, 5, 5), (1, 1, 1)))]
    assert Clearance(ur5e, far, 0.05).violation(folded)


def test_default_speeds_hold_on_the_spline_that_the_controller_runs(ur5e):
    robot = with_profile(ur5e, limits=Limits())
    phases = set()
    for motion in motions(plan(robot)):
        times = np.linspace(0, motion.trajectory.duration_s, 700)
        path, step_s = motion.trajectory.spline(times), times[1]
        tool = np.array([robot.tool_pose(joints)[:3, 3] for joints in path])
        limit = 0.02 if motion.phase in ("approach", "lift", "lower", "withdraw") else 0.1
        assert np.linalg.norm(np.diff(tool, axis=0), axis=1).max() / step_s <= limit
        assert np.abs(np.diff(path, axis=0)).max() / step_s <= 0.5
        assert np.abs(np.diff(path, 2, axis=0)).max() / step_s**2 <= 1.0
        phases.add(motion.phase)
    assert phases >= {"reach", "approach", "lift", "carry", "lower", "withdraw", "go home"}


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda t: t.slowed(0.5), "exceeds the limit"),
        (lambda t: replace(t, positions=t.positions * np.nan), "not a number"),
        (lambda t: replace(t, velocities=t.velocities + 0.01), "at rest"),
        (lambda t: replace(t, positions=t.positions + np.eye(6)[2] * 1.1), "joint's limits"),
        (lambda t: replace(t, positions=t.positions + np.eye(6)[1] * 0.9).slowed(9), "table"),
    ],
)
def test_the_final_check_refuses_a_spoiled_trajectory(ur5e, spoil, why):
    good = timed(np.array([ur5e.home, ur5e.home + np.eye(6)[0] * 0.5]), ur5e, 0.1)
    clearance = Clearance(ur5e, scene_solids(Scene(), ur5e.profile), 0.085)
    recheck(good, clearance, 0.1)
    with pytest.raises(RefusedError, match=why):
        recheck(spoil(good), clearance, 0.1)


def test_a_thin_sheet_between_two_points_of_a_trajectory_is_not_missed(ur5e):
    ends = np.array([ur5e.home - np.eye(6)[0], ur5e.home + np.eye(6)[0]])
    sheet = Solid("sheet", Box((0.36, 0.0, 0.28), (0.1, 0.001, 0.02)))
    sparse = Trajectory(np.array([0.0, 60.0]), ends, 0 * ends)
    with pytest.raises(RefusedError, match="sheet"):
        recheck(
            replace(sparse, positions=ends + np.eye(6)[0] * 0.5),
            Clearance(ur5e, [sheet], 0.085),
            0.1,
        )


@pytest.mark.parametrize("height", [0.15, 0.6])
def test_the_path_goes_over_or_round_a_wall_with_the_cup_upright(ur5e, height):
    wall = {"at": [0.62, 0.0], "size": [0.3, 0.04, height]}
    planned, box = plan(ur5e, [wall]), Box((0.62, 0.0, height / 2), tuple(wall["size"]))
    assert not any(box.contains(points, 0.008).any() for points in swept_points(ur5e, planned))
    for motion in filter(lambda motion: motion.load, motions(planned)):
        for joints in motion.trajectory.positions:
            assert motion.load.pose(ur5e.tool_pose(joints))[2, 2] > np.cos(np.radians(21))


def test_a_step_with_free_ends_but_no_way_between_them_is_refused(ur5e):
    screens = (
        Volume(name="screen", min=(0.0, 0.28, 0.0), max=(0.01, 0.75, 0.95)),
        Volume(name="screen", min=(0.0, -0.75, 0.0), max=(0.01, -0.28, 0.95)),
    )
    scene = [CUP_AND_TRAY[0], {"shape": "tray", "color": "blue", "at": [-0.3, 0.35]}]
    room = Volume(min=(-0.6, -0.75, -0.05), max=(0.95, 0.75, 0.75))
    robot = with_profile(ur5e, keep_out=screens, workspace=room)
    state = State(parse_layout({"objects": scene}, "test").scene(), robot.home, 0.085)
    with pytest.raises(RefusedError, match="there is no free path"):
        MotionPlanner(robot).plan(state, MOVES)


def test_no_link_and_no_load_enters_a_keep_out_volume(ur5e):
    volume = Volume(name="laptop", min=(0.45, -0.08, 0.0), max=(0.8, 0.08, 0.14))
    assert any(volume.box.contains(points).any() for points in swept_points(ur5e, plan(ur5e)))
    robot = with_profile(ur5e, keep_out=(volume,))
    assert not any(
        volume.box.contains(points, 0.008).any() for points in swept_points(robot, plan(robot))
    )


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (
            {"keep_out": (Volume(name="laptop", min=(0.4, 0.2, 0.2), max=(0.6, 0.4, 0.3)),)},
            "laptop",
        ),
        ({"workspace": Volume(min=(-0.45, -0.33, -0.05), max=(0.95, 0.75, 0.95))}, "workspace"),
        ({"workspace": Volume(min=(-0.45, -0.75, -0.05), max=(0.95, 0.75, 0.5))}, "workspace"),
        (
            {"fixtures": (Volume(name="shelf", min=(0.4, -0.4, 0.2), max=(0.6, -0.2, 0.22)),)},
            "shelf",
        ),
    ],
)
def test_a_limit_that_cannot_be_kept_is_named(ur5e, change, why):
    with pytest.raises(RefusedError, match=why):
        plan(with_profile(ur5e, **change))
