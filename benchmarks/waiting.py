"""From the arm's rest after one step to its next motion, as the joint states show it.

python -m benchmarks.waiting [--no-think-ahead]

It runs tabletop tasks through the nodes, with the default model and at the default speed.
"""

import argparse
import time

import numpy as np
from rclpy.qos import qos_profile_sensor_data
from saycan_ros.msg import ArmStatus
from sensor_msgs.msg import JointState

from benchmarks.lab import lab
from saycan_ros.evaluation.suites import SUITES
from saycan_ros.language import DEFAULT_MODEL
from saycan_ros.ros import names
from saycan_ros.ros.host import LATCHED
from saycan_ros.settings.files import CONFIG_DIR

TASKS = ("stack all", "all in a bowl", "matching bowls", "different corners")
STILL_RAD = 0.002


def standing_s(samples, moment_s):
    """How long every joint had been, and then stayed, within STILL_RAD of where it was then."""
    times, joints = map(np.array, zip(*samples, strict=True))
    away = np.abs(joints - joints[np.searchsorted(times, moment_s)]).max(axis=1) > STILL_RAD
    return times[away & (times > moment_s)][0] - times[away & (times < moment_s)][-1]


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--think-ahead", action=argparse.BooleanOptionalAction, default=True)
    parser.add_argument("--episodes", type=int, default=1, help="for each of the four tasks")
    options = parser.parse_args()
    samples, ends, gaps, decided, first = [], [], [], [], []
    zoneless = str(CONFIG_DIR / "scenes/small.yaml")
    with lab(model=DEFAULT_MODEL, scene=zoneless, think_ahead=options.think_ahead) as running:
        node, arm = running.host.node, running.profile.arm

        def joints(message):
            at = dict(zip(message.name, message.position, strict=False))
            if at.keys() >= set(arm.joints):
                samples.append((time.monotonic(), [at[name] for name in arm.joints]))

        topic = running.host.driver(arm.joint_states[0])
        node.create_subscription(JointState, topic, joints, qos_profile_sensor_data)
        node.create_subscription(
            ArmStatus, names.ARM_STATUS, lambda s: s.busy or ends.append(time.monotonic()), LATCHED
        )
        running.finish(running.send("go home"), 600)
        for episode in SUITES["tabletop"](running.profile, "reporting", options.episodes):
            if episode.task in TASKS:
                running.reset(episode.content)
                time.sleep(0.3)
                ends.clear()
                result = running.finish(running.send(episode.instruction), 600)
                new = [
                    standing_s(samples[:], moment_s) for moment_s in ends[: len(result.steps) - 1]
                ]
                print(episode.id, result.outcome, *(f"{gap:.2f}" for gap in new), flush=True)
                gaps += new
                first += [attempt.waited_s for attempt in result.steps[:1]]
                decided += [attempt.waited_s for attempt in result.steps[1:]]
    rows = {
        "rest to motion": gaps,
        "of which, deciding": decided,
        "request to first decision": first,
    }
    for name, times in rows.items():
        print(f"{name}: median {np.median(times):.2f} s, worst {max(times):.2f} s, of {len(times)}")


if __name__ == "__main__":
    main()
