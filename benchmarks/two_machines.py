"""The real stacks on two hosts: the traffic between them, and the robot PC's idle load. As root:

python -m benchmarks.two_machines
"""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.lab import IMPORTABLE, SAYCAN, mock_driver, scripted
from benchmarks.two_hosts import Lan
from saycan_ros.ros.host import wait_until
from saycan_ros.ros.stack import commands

PROBE = """
import sys, time
from saycan_ros.ros.calls import Service
from saycan_ros.ros.console import connected
from saycan_ros.srv import Disturb, GetTruth
with connected(namespace="/saycan_sim/mock") as host:
    truth = Service(host, GetTruth, "truth", "the mock")
    disturb = Service(host, Disturb, "disturb", "the mock")
    for line in sys.stdin:
        if line.split():
            disturb.call(10, kind=line.split()[0], values=[float(v) for v in line.split()[1:]])
        print(truth.call(10).state.travelled_rad, flush=True)
"""
FLOOR = """
import rclpy
from sensor_msgs.msg import JointState
rclpy.init()
node = rclpy.create_node("floor")
node.create_subscription(JointState, "/joint_states", lambda _: None, 10)
rclpy.spin(node)
"""


class TwoMachines:
    def __init__(self, lan, folder, **driver):
        self.lan, self._folder, self.running = lan, Path(folder), {}
        robot = [*commands("robot", {"peer": lan.workstation.address}), mock_driver(driver)]
        workstation = scripted(commands("workstation", {"peer": lan.robot.address}))
        self._nodes = {node.name: (lan.robot, node) for node in robot}
        self._nodes |= {node.name: (lan.workstation, node) for node in workstation}
        for name in self._nodes:
            self.start(name)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._probe = lan.robot.start([sys.executable, "-c", PROBE], self.own(lan.robot), **pipes)
        assert wait_until(lambda: self.saycan(lan.workstation, "enable")[0] == 0, 90)

    def own(self, host):
        return IMPORTABLE | {"XDG_STATE_HOME": str(self._folder / host.address)}

    def start(self, name):
        host, node = self._nodes[name]
        self.running[name] = host.start(
            [sys.executable, *node.arguments()], node.environment | self.own(host)
        )

    def begin(self, host, *arguments):
        return host.start([SAYCAN, *arguments], self.own(host), stdout=subprocess.PIPE)

    def saycan(self, host, *arguments):
        command = self.begin(host, *arguments)
        output = command.communicate(timeout=180)[0]
        return command.returncode, output

    def task(self, goal):
        return json.loads(self.saycan(self.lan.workstation, "run", goal, "--json")[1])

    def travelled_rad(self, disturbance=""):
        print(disturbance, file=self._probe.stdin, flush=True)
        return float(self._probe.stdout.readline())


@contextlib.contextmanager
def two_machines(lan, **driver):
    with tempfile.TemporaryDirectory() as folder:
        yield TwoMachines(lan, folder, **driver)


def cpu_seconds(pid):
    """With its children's: the arm node has one."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return sum(map(int, fields[11:13])) / os.sysconf("SC_CLK_TCK") + sum(map(cpu_seconds, children))


def cpu_percent(processes, seconds=20.0):
    before = {name: cpu_seconds(process.pid) for name, process in processes.items()}
    time.sleep(seconds)
    return {
        name: round(100 * (cpu_seconds(p.pid) - before[name]) / seconds, 1)
        for name, p in processes.items()
    }


def main():
    camera = {"camera_width": 1280, "camera_height": 720, "camera_rate": 30}
    with contextlib.closing(Lan()) as lan, two_machines(lan, joint_rate=500, **camera) as both:
        print(both.saycan(lan.robot, "doctor", "--peer", lan.workstation.address)[1])
        time.sleep(6)
        print(f"idle: {lan.measure_mbit_per_s(10):.2f} Mbit/s")
        print(
            "idle, % of a core:", cpu_percent({n: both.running[n] for n in ("arm", "perception")})
        )
        floor = lan.robot.start(
            [sys.executable, "-c", FLOOR], {"ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST"}
        )
        time.sleep(3)
        print("a bare subscriber to the joint states:", cpu_percent({"floor": floor}, 10))
        floor.kill()
        task, rates = both.begin(lan.workstation, "run", "in(red cup, blue tray)"), []
        busy = {name: cpu_seconds(both.running[name].pid) for name in ("arm", "perception")}
        while task.poll() is None:
            rates.append(lan.measure_mbit_per_s(1))
        print(task.stdout.read().strip().rpartition("\n")[2])
        print(
            f"during the task: mean {sum(rates) / len(rates):.2f}, "
            f"worst second {max(rates):.2f} Mbit/s"
        )
        print("during the task, % of a core:", {
            name: round(100 * (cpu_seconds(both.running[name].pid) - before) / len(rates))
            for name, before in busy.items()
        })  # fmt: skip


if __name__ == "__main__":
    main()
