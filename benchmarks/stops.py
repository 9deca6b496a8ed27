"""How soon a cancel reaches the controller, while the language model keeps both cores busy.

    python -m benchmarks.stops

The real stack drives the mock. A cancel has arrived when the controller publishes the goal's new
status, by that message's own timestamp.
"""

import argparse
import contextlib
import signal
import threading
import time
from dataclasses import replace

import numpy as np
from action_msgs.msg import GoalStatus, GoalStatusArray
from saycan_ros.srv import StateGoal
from sensor_msgs.msg import Image
from std_msgs.msg import Empty

from benchmarks.injections import stop_topic
from benchmarks.lab import lab
from saycan_ros.core.errors import CancelledError, SayCanError
from saycan_ros.core.geometry import transform
from saycan_ros.core.scene import Scene
from saycan_ros.ros import images, names
from saycan_ros.ros.calls import Service
from saycan_ros.ros.convert import to_msg
from saycan_ros.ros.host import wait_until
from saycan_ros.ros.processes import Processes
from saycan_ros.ros.stack import commands
from saycan_ros.sim.camera import RayCamera
from saycan_ros.sim.layout import Layout
from saycan_ros.sim.world import World

SCENE = {"objects": [{"shape": "cup", "color": "red", "at": [0.6, -0.25]}]}
VISITOR_AT = (0.6, -0.25, 0.15)


class Stopwatch:
    def __init__(self, running):
        self.lab, self.cancelled_s, self.shown_s = running, None, None
        self._known, self._chance, host = set(), np.random.default_rng(0), running.host
        world = World(running.profile, Layout())
        lens = RayCamera(world.model, world.camera_pose).intrinsics
        x, y, self._depth_m = transform(np.linalg.inv(world.camera_pose), VISITOR_AT)
        self._pixel = (
            round(lens.cy + lens.fy * y / self._depth_m),
            round(lens.cx + lens.fx * x / self._depth_m),
        )
        status = names.servers_topic(running.profile.arm.action)
        host.on_spinner(
            lambda: host.node.create_subscription(GoalStatusArray, status, self._status, 50)
        )

    def _status(self, message, info):
        for goal in message.status_list:
            key = bytes(goal.goal_info.goal_id.uuid)
            if (
                goal.status in (GoalStatus.STATUS_CANCELING, GoalStatus.STATUS_CANCELED)
                and key not in self._known
            ):
                self._known.add(key)
                self.cancelled_s = info["source_timestamp"] * 1e-9

    def depth(self, image, info):
        if self.shown_s is None and images.depth_of(image)[self._pixel] < self._depth_m:
            self.shown_s = info["source_timestamp"] * 1e-9

    def trial(self, strike, mend=lambda: None):
        """Seconds from the moment that `strike` returns to the cancel."""
        running = self.lab
        running.reset(SCENE)
        sent = running.send("holding(red cup)")
        assert running.await_travel(0.005, sent), running.finish(sent)
        time.sleep(self._chance.uniform(0.0, 0.1))
        self.cancelled_s = self.shown_s = None
        began_s = strike()
        assert wait_until(lambda: self.cancelled_s, 5), "no cancel came"
        mend()
        running.finish(sent)
        return self.cancelled_s - began_s


@contextlib.contextmanager
def busy_model(running):
    """The real language node, in a namespace of its own, asked without a pause."""
    node = replace(commands("workstation", {})[0], namespace="/busy")
    goal = Service(running.host, StateGoal, f"/busy/{names.STATE_GOAL}", "the busy model")
    done, answers = threading.Event(), []

    def check():
        if done.is_set():
            raise CancelledError

    def ask():
        while not done.is_set():
            with contextlib.suppress(SayCanError):
                goal.call(
                    600,
                    check,
                    instruction=f"{len(answers)}: " + "put the cup in the tray, " * 8,
                    scene=to_msg(Scene()),
                )
            answers.append(time.monotonic())

    with Processes([node], {"ROS_DOMAIN_ID": running.environment["ROS_DOMAIN_ID"]}):
        threading.Thread(target=ask, daemon=True).start()
        wait_until(lambda: answers, 600)
        yield
        done.set()


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--stops", type=int, default=120)
    parser.add_argument("--others", type=int, default=15)
    options = parser.parse_args()
    with lab(real=True, camera_rate=10, joint_rate=125) as running, busy_model(running):
        watch, planner, host = (
            Stopwatch(running),
            running.processes.running["planner"],
            running.host,
        )
        wait_until(stop_topic(running).get_subscription_count, 10)

        def timed(action):
            def strike():
                began_s = time.time()
                action()
                return began_s

            return strike

        def intrude():
            running.disturb("visitor", *VISITOR_AT)
            assert wait_until(lambda: watch.shown_s, 5)
            return watch.shown_s

        def report(name, count, *trial):
            ms = 1000 * np.array([watch.trial(*trial) for _ in range(count)] or [np.nan])
            median, most, worst = np.percentile(ms, (50, 99, 100)).round()
            print(
                f"{name}: {count} trials, ms: median {median}, 99% {most}, worst {worst}",
                flush=True,
            )

        report(
            "stop topic", options.stops // 2, timed(lambda: stop_topic(running).publish(Empty()))
        )
        report("stop service", options.stops // 2, timed(lambda: running.stop_service.call(5)))
        report(
            "frozen planner",
            options.others,
            timed(lambda: planner.send_signal(signal.SIGSTOP)),
            lambda: planner.send_signal(signal.SIGCONT),
        )
        host.on_spinner(
            lambda: host.node.create_subscription(
                Image, running.profile.camera.depth, watch.depth, 5
            )
        )
        report("frame with an intruder", options.others, intrude)


if __name__ == "__main__":
    main()
