"""Checks of the workstation's GPU, and of the link between two machines."""

import importlib.util
import shutil
import subprocess
import time

from saycan_ros.core.errors import FaultError
from saycan_ros.ros import names
from saycan_ros.ros.calls import Service, greet
from saycan_ros.ros.console import FIND_S
from saycan_ros.ros.doctor.checks import MAX_SKEW_S
from saycan_ros.ros.host import Host, wait_until
from saycan_ros.srv import Ping

MAX_ROUND_TRIP_S = 0.15


def gpu() -> str:
    listed = shutil.which("nvidia-smi") and subprocess.run(
        ["nvidia-smi", "--list-gpus"], capture_output=True, text=True, timeout=10, check=False
    ).stdout.startswith("GPU")
    if importlib.util.find_spec("torch") is None:
        raise FaultError('torch is not installed; pip install ".[workstation]"')
    if not listed:
        return "none found; the language model will run on the CPU"
    torch = importlib.import_module("torch")
    if not torch.cuda.is_available():
        raise FaultError(
            f"there is a GPU, but torch {torch.__version__} cannot use it; install the CUDA build "
            "that fits its driver, and check CUDA_VISIBLE_DEVICES"
        )
    return str(torch.cuda.get_device_name())


def other_machine(host: Host, node: str) -> str:
    peer = host.peer
    ping = Service(host, Ping, f"{host.namespace}/{node}/{names.PING}", f"the {node} node")
    if not wait_until(ping.ready, FIND_S):
        raise FaultError(
            f"no {node} node answers from {peer}; start it there with this host as its peer and "
            "the same ROS_DOMAIN_ID, and let UDP through both firewalls"
        )
    ping, trips = greet(host, f"{host.namespace}/{node}"), []
    for _ in range(5):
        began_s = time.time()
        theirs_s = ping.call(FIND_S).wall_time_s
        trips.append((time.time() - began_s, theirs_s - (began_s + time.time()) / 2))
    trip_s, skew_s = sorted(trips)[len(trips) // 2]
    if trip_s > MAX_ROUND_TRIP_S:
        raise FaultError(f"a round trip to {peer} takes {1000 * trip_s:.0f} ms; use a cable")
    if abs(skew_s) > MAX_SKEW_S:
        raise FaultError(
            f"the clock of {peer} is {skew_s:+.1f} s from this host's; run chrony on both"
        )
    return f"{peer} answers in {1000 * trip_s:.0f} ms; clocks differ by {round(1000 * skew_s):+} ms"
