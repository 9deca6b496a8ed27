"""The product's nodes, each in its own process on a private ROS domain, and levers to pull."""

import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, replace
from pathlib import Path

import yaml
from saycan_ros.msg import ArmStatus
from saycan_ros.srv import Disturb, GetTruth
from std_srvs.srv import Trigger

from benchmarks.scripted import Silent
from saycan_ros.core.errors import FaultError
from saycan_ros.core.scene import Scene
from saycan_ros.ros import console, names
from saycan_ros.ros.calls import Service
from saycan_ros.ros.client import TaskClient, await_nodes
from saycan_ros.ros.convert import from_msg
from saycan_ros.ros.host import LATCHED, wait_until
from saycan_ros.ros.processes import Processes, private_graph
from saycan_ros.ros.stack import commands
from saycan_ros.settings.profile import load_profile

ROOT = Path(__file__).parent.parent
SAYCAN = shutil.which("saycan", path=f"{Path(sys.executable).parent}:{os.environ['PATH']}")
MOCK = f"{names.SIM}/mock"
UNASKED = ("monitor", "learner")
IMPORTABLE = {
    "PYTHONPATH": os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(ROOT)]))
}


@dataclass(frozen=True)
class Truth:
    scene: Scene
    touches: set
    travelled_rad: float


def scripted(nodes):
    return [replace(n, module="benchmarks.scripted") if n.name == "language" else n for n in nodes]


def mock_driver(settings):
    sim = next(node for node in commands("sim", settings, MOCK) if node.name == "sim")
    return replace(sim, module="benchmarks.mock_driver")


class Lab:
    def __init__(self, host, processes, folder, domain, profile, sim_namespace):
        self.host, self.processes, self.folder = host, processes, folder
        self.profile, self.environment = profile, os.environ | {"ROS_DOMAIN_ID": str(domain)}
        self.environment["XDG_DATA_HOME"] = str(folder)
        self.client, self.status = TaskClient(host), ArmStatus()
        self._disturb = Service(host, Disturb, f"{sim_namespace}/{names.DISTURB}", "the simulator")
        self._truth = Service(host, GetTruth, f"{sim_namespace}/{names.TRUTH}", "the simulator")
        self._forget = Service(host, Trigger, names.FORGET, "perception")
        self._enable = Service(host, Trigger, names.ENABLE, "the arm")
        self.stop_service = Service(host, Trigger, host.public(names.STOP), "the arm")
        host.node.create_subscription(ArmStatus, names.ARM_STATUS, self._hear, LATCHED)

    def _hear(self, status):
        self.status = status

    def disturb(self, kind, *values, name=""):
        self._disturb.call(10, kind=kind, text=name, values=[float(value) for value in values])

    def truth(self):
        state = self._truth.call(10).state
        touches = set(zip(state.touches[::2], state.touches[1::2], strict=True))
        return Truth(from_msg(state.scene, Scene), touches, state.travelled_rad)

    def try_enable(self):
        return self._enable.call(30)

    def enable(self, patience_s=15.0):
        """Patient, since a killed node stays on the graph for a few seconds."""
        deadline_s = time.monotonic() + patience_s
        while True:
            try:
                reply = self.try_enable()
                if reply.success and wait_until(lambda: self.status.permit, 2):
                    return
                raise FaultError(reply.message)
            except FaultError:
                if time.monotonic() > deadline_s:
                    raise
                time.sleep(0.2)

    def reset(self, content=None, joints=(), enable=True):
        path = self.folder / "scene.yaml"
        path.write_text(yaml.safe_dump(content))
        wait_until(lambda: not self.status.busy, 10)
        self.disturb("reset", *joints, name=str(path) if content else "")
        self._forget.call(10)
        if enable:
            self.enable()

    def send(self, goal, **options):
        return self.client.send(str(goal), **options)

    def finish(self, sent, timeout_s=90.0, ask=lambda _: False):
        """The task's result. None if it hangs."""
        self.observer = Silent()
        if wait_until(sent.ended, timeout_s):
            return self.client.follow(sent, self.observer, ask)
        return None

    def run(self, goal):
        return self.finish(self.send(goal))

    def await_travel(self, radians, sent):
        """False if the task ends before the joints have turned this far in all."""
        wait_until(lambda: sent.ended() or self.truth().travelled_rad >= radians, 60)
        return not sent.ended()

    def drift_rad(self, seconds=0.4):
        before = self.truth().travelled_rad
        time.sleep(seconds)
        return self.truth().travelled_rad - before

    def kill(self, node):
        self.processes.running[node].kill()
        self.processes.running[node].wait()

    def restart(self, node):
        """Returns once the new process answers, and the graph has forgotten the old one."""
        killed_s = time.monotonic()
        self.processes.start(node)
        time.sleep(max(0.0, killed_s + 5.5 - time.monotonic()))
        await_nodes(self.host, [node], self.processes.check, lambda _: None)

    def saycan(self, *arguments, **options):
        """The installed command, on this lab's graph."""
        return subprocess.run([SAYCAN, *map(str, arguments)], env=self.environment, text=True,
                              capture_output=True, timeout=180, check=False, **options)  # fmt: skip

    def logs(self):
        return "\n".join(f"{path.stem}: {path.read_text()}" for path in self.folder.glob("*.log"))


@contextlib.contextmanager
def lab(robot="ur5e", real=False, model="", environment=None, robot_pc=None, also=(), **settings):
    """With `real`, the robot and workstation stacks run as in a lab, on a mock driver.

    With no `model`, goals are scripted, and Can is the hard checks alone unless `value` is set.
    The UNASKED nodes start only if they are in `also`.
    """
    shared = {"robot": str(robot)} | ({"model": model} if model else {})
    shared["value"] = settings.pop("value", "auto" if model else "rules")
    if real:
        nodes = [
            *commands("robot", {"robot": str(robot), **(robot_pc or {})}),
            *commands("workstation", shared),
        ]
        nodes.append(mock_driver(shared | settings))
    else:
        nodes = commands("sim", shared | settings)
    nodes = [node for node in nodes if node.name in also or node.name not in UNASKED]
    namespace, profile = names.REAL if real else names.SIM, load_profile(str(robot))
    with private_graph() as (domain, _), tempfile.TemporaryDirectory() as folder:
        own = {"ROS_DOMAIN_ID": str(domain), "XDG_DATA_HOME": folder}
        variables = IMPORTABLE | own | (environment or {})
        with (
            Processes(nodes if model else scripted(nodes), variables, Path(folder)) as processes,
            console.connected(namespace=namespace, domain=domain) as host,
        ):
            expected = [f"{node.namespace}/{node.name}" for node in nodes]
            await_nodes(host, expected, processes.check, lambda _: None)
            running = Lab(
                host, processes, Path(folder), domain, profile, MOCK if real else namespace
            )
            if not real:
                wait_until(lambda: running.status.permit, 60, processes.check)
            yield running
