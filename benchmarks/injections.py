"""The faults of the campaign: how each strikes, how it is mended, and what it must lead to."""

import math
import random
import signal
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
from control_msgs.action import FollowJointTrajectory
from rclpy.action import ActionClient
from std_msgs.msg import Empty

from benchmarks.lab import Lab
from saycan_ros.evaluation.scenes import CupTask
from saycan_ros.motion import urdf
from saycan_ros.motion.robot import Robot
from saycan_ros.motion.trajectory import Trajectory
from saycan_ros.ros import names
from saycan_ros.ros.calls import SentGoal
from saycan_ros.ros.controllers import trajectory_goal
from saycan_ros.ros.host import wait_until
from saycan_ros.ros.nodes.sim import FAST_FACTOR
from saycan_ros.sim.faults import Faults


@dataclass
class Trial:
    lab: Lab
    task: CupTask
    chance: random.Random
    sent: SentGoal | None = None
    killed: str = ""
    scattered: bool = False
    """The fault itself sets things rolling, so they may touch each other."""


def nothing(_):
    return ()


@dataclass(frozen=True)
class Injection:
    strike: Callable = nothing
    """Returns False if its moment never came."""
    before: Callable = nothing
    mend: Callable = nothing
    start: Callable = nothing
    halts_within_s: float = 0.0
    """If not 0: the arm must be at rest this soon, and stay so after the fault is mended."""
    latches: bool = True
    window_rad: tuple = (0.0, 4.0)
    weight: float = 1.0
    suits: Callable = lambda _: True


def switch(name, value=1.0, **more):
    return Injection(
        lambda trial: trial.lab.disturb(name, value),
        mend=lambda trial: trial.lab.disturb(name, getattr(Faults(), name)),
        **more,
    )


def killing(node, **more):
    def strike(trial):
        trial.killed = node
        trial.lab.kill(node)

    def mend(trial):
        if trial.killed:
            trial.lab.restart(node)

    def strike_planner(trial):
        strike(trial)
        trial.sent.status = type(trial.sent.status).ABORTED

    return Injection(
        strike_planner if node == "planner" else strike, mend=mend, weight=0.35, **more
    )


def terminate_arm(trial):
    trial.killed = "arm"
    trial.lab.processes.running["arm"].terminate()


def thaw_later(trial):
    threading.Timer(1.5, trial.lab.processes.running["arm"].send_signal, [signal.SIGCONT]).start()


def restart_arm(trial):
    if trial.killed:
        trial.lab.processes.running["arm"].wait(10)
        trial.lab.restart("arm")


@cache
def stop_topic(lab):
    return lab.host.on_spinner(
        lambda: lab.host.node.create_publisher(Empty, lab.host.public(names.STOP), 10)
    )


@cache
def second_client(lab):
    action = lab.host.driver(lab.profile.arm.action)
    return lab.host.on_spinner(lambda: ActionClient(lab.host.node, FollowJointTrajectory, action))


def preempt(trial):
    """Another program takes the controller, and holds the arm where it is."""
    lab = trial.lab
    lab.disturb("speed_scaling", 0.01)
    here = np.array([lab.truth().scene.joints] * 2)
    goal = trajectory_goal(lab.profile, Trajectory(np.array([0.0, 0.2]), here, 0 * here))
    sent = lab.host.on_spinner(lambda: SentGoal(lab.host, second_client(lab), goal))
    wait_until(lambda: sent.accepted, 2)
    lab.disturb("speed_scaling", 1.0)


def preemption(silent):
    def before(trial):
        trial.lab.disturb("silent_preemption", silent)
        wait_until(second_client(trial.lab).server_is_ready, 5)

    return Injection(preempt, before, weight=0.6)


@cache
def kinematics(lab):
    return Robot(urdf.read(lab.profile.simulation.urdf), lab.profile)


def real_time(trial):
    """People and falling things do not wait, so the arm must move in real time."""
    trial.lab.disturb("speed_scaling", 1 / FAST_FACTOR)


def clear_of_the_robot(trial, name, above_m):
    """A point over a thing, once the robot is a hand's breadth and a reaction time from it."""
    lab, robot = trial.lab, kinematics(trial.lab)
    apart_m = 0.1 + 0.2 * lab.profile.simulation.limits.tool_speed
    while not trial.sent.ended():
        scene = lab.truth().scene
        point = np.add(scene.thing(name).box.center, (0.0, 0.0, above_m))
        robot.set(scene.joints)
        nearest_m = np.linalg.norm(robot.data.geom_xpos[robot.parts] - point, axis=1).min()
        if nearest_m > apart_m and scene.thing(name).on:
            return point
        time.sleep(0.05)
    return None


def intrude(trial):
    target = trial.chance.choice([trial.task.item, trial.task.tray])
    if (point := clear_of_the_robot(trial, target, 0.1)) is None:
        return False
    return trial.lab.disturb("visitor", *point)


def shove(trial):
    target = trial.chance.choice([trial.task.item, trial.task.tray])
    if clear_of_the_robot(trial, target, 0.0) is None:
        return False
    trial.scattered, angle = True, trial.chance.uniform(0.0, math.tau)
    return trial.lab.disturb("shove", 0.8 * math.cos(angle), 0.8 * math.sin(angle), name=target)


def grease(trial):
    """The item slips from the fingers, wherever they are, and is dry again soon after."""
    lab, item = trial.lab, trial.task.item
    real_time(trial)
    lab.disturb("friction", 0.002, name=item)
    trial.scattered = True
    wait_until(lambda: trial.sent.ended() or lab.truth().scene.grip_width_m < 0.005, 10)
    lab.disturb("friction", 0.8, name=item)
    time.sleep(0.3)
    lab.disturb("speed_scaling", 1.0)


def wound_wrist(trial):
    *joints, wrist = trial.lab.profile.arm.home
    return (*joints, wrist + trial.chance.uniform(3.5, 5.5))


def has_wrench(profile):
    return bool(profile.arm.wrench)


def has_signals(profile):
    return bool(profile.stop_signals)


INJECTIONS = {
    "none": Injection(weight=0.5),
    "stop service": Injection(lambda t: t.lab.stop_service.call(5), halts_within_s=0.25, weight=2),
    "stop topic": Injection(
        lambda t: stop_topic(t.lab).publish(Empty()),
        lambda t: wait_until(stop_topic(t.lab).get_subscription_count, 5),
        halts_within_s=0.25, weight=2,
    ),
    "cancel": Injection(lambda t: t.sent.cancel(), halts_within_s=0.3, latches=False, weight=2),
    "emergency stop": switch("safety_mode", 7, halts_within_s=0.25, suits=has_signals, weight=2),
    "pause": switch("speed_scaling", 0, halts_within_s=0.25),
    "slow slider": switch("speed_scaling", 0.1, weight=0.3, window_rad=(2.0, 4.0)),
    "lagging arm": switch("lag_s", 2.0, weight=0.5),
    "mute controller": switch("mute", halts_within_s=0.25, weight=0.6),
    "inactive controller": switch("inactive"),
    "preempted": preemption(silent=False),
    "preempted silently": preemption(silent=True),
    "controller clock": switch("controller_clock_s", 5.0, weight=0.5),
    "camera clock": switch("camera_clock_s", 5.0, halts_within_s=1.3, weight=0.6),
    "wound wrist": Injection(start=wound_wrist, suits=has_signals, weight=0.5),
    "untidy joint states": switch("untidy_joint_states", weight=0.5),
    "no joint states": switch("no_joint_states", halts_within_s=0.6),
    "frozen joint states": switch("frozen_joint_states", halts_within_s=0.6),
    "no camera": switch("no_camera", halts_within_s=1.3),
    "frozen camera": switch("frozen_camera", halts_within_s=1.4),
    "empty depth": switch("empty_depth", halts_within_s=0.6),
    "unaligned depth": switch("unaligned_depth", halts_within_s=0.6),
    "lost messages": switch("message_loss", 0.4),
    "jammed gripper": switch("gripper_jammed"),
    "push": switch("push_n", 60.0, suits=has_wrench),
    "intruder": Injection(intrude, real_time, window_rad=(0.0, 2.0), weight=1.5),
    "moved object": Injection(shove, real_time, window_rad=(0.0, 2.0)),
    "slip": Injection(grease, weight=1.5),
    "arm terminated": Injection(terminate_arm, mend=restart_arm, halts_within_s=0.5, weight=0.35),
    "arm frozen": Injection(
        lambda t: t.lab.processes.running["arm"].send_signal(signal.SIGSTOP) or thaw_later(t),
        halts_within_s=0.8, weight=0.5,
    ),
    "arm killed": killing("arm", halts_within_s=0.3),
    "planner killed": killing("planner", halts_within_s=0.6),
    "perception killed": killing("perception", halts_within_s=1.3),
    "value killed": killing("value"),
    "language killed": killing("language"),
}  # fmt: skip
