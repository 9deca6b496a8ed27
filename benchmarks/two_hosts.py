"""Hosts in network namespaces, joined by a link that can be slow, lossy or cut.

    pytest_plugins = ["benchmarks.two_hosts"]

    def test_something(lan):
        node = lan.robot.start([sys.executable, "-m", "...", "--peer", lan.workstation.address])
        lan.delay_s, lan.loss = 0.02, 0.05

Each host has its own interfaces and /dev/shm, and no route to anything but the others.
"""

import contextlib
import ctypes
import fcntl
import os
import random
import select
import shutil
import signal
import struct
import subprocess
import threading
import time
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import pytest

CLONE_NEWNET = 0x40000000
TUNSETIFF = 0x400454CA
IFF_TAP_NO_PI = 0x1002
UNSHARE = ["unshare", "--net", "--mount"]


class Host:
    """One machine. `sent_bytes` counts the Ethernet frames that it has put on the link."""

    def __init__(self, number: int) -> None:
        self.address = f"10.77.0.{number}"
        self.mac = bytes([2, 0, 0, 0, 0, number])
        self.sent_bytes = 0
        self._processes: list[subprocess.Popen[str]] = []
        # The namespaces last until this process reads the end of its input.
        self._keeper = subprocess.Popen(
            [*UNSHARE, "sh", "-c", "mount -t tmpfs shm /dev/shm && echo ready && exec cat"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        assert self._keeper.stdout.readline() == b"ready\n"
        with ThreadPoolExecutor(1) as disposable_thread:
            self.tap = disposable_thread.submit(self._open_tap).result()
        self.run("ip", "link", "set", "lo", "up")
        self.run("ip", "address", "add", f"{self.address}/24", "dev", "eth0")
        self.run("ip", "link", "set", "eth0", "address", self.mac.hex(":"), "txqueuelen", "10000")
        self.run("ip", "link", "set", "eth0", "up")

    def start(
        self, command: Sequence[str], env: Mapping[str, str] | None = None, **options: Any
    ) -> subprocess.Popen[str]:
        """Start a process here, with `env` added. It and its group are killed with the host."""
        process = subprocess.Popen(
            self._inside(command),
            env={**os.environ, **(env or {})},
            text=True,
            start_new_session=True,
            **options,
        )
        self._processes.append(process)
        return process

    def run(self, *command: str, timeout_s: float = 30) -> str:
        """Run a command here, and return what it prints."""
        return subprocess.check_output(self._inside(command), text=True, timeout=timeout_s)

    def close(self) -> None:
        for process in self._processes:
            with process, contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
        os.close(self.tap)
        self._keeper.communicate()

    def _inside(self, command: Sequence[str]) -> list[str]:
        enter = ["nsenter", f"--target={self._keeper.pid}", "--net", "--mount"]
        return [*enter, "env", f"--chdir={Path.cwd()}", *command]

    def _open_tap(self) -> int:
        """Move the calling thread to this host for good, and create eth0 there."""
        with Path(f"/proc/{self._keeper.pid}/ns/net").open("rb") as namespace:
            if ctypes.CDLL(None, use_errno=True).setns(namespace.fileno(), CLONE_NEWNET):
                raise OSError(ctypes.get_errno(), "setns failed")
        with contextlib.suppress(FileNotFoundError):
            Path("/proc/sys/net/ipv6/conf/default/disable_ipv6").write_text("1")
        tap = os.open("/dev/net/tun", os.O_RDWR)
        fcntl.ioctl(tap, TUNSETIFF, struct.pack("16sH22x", b"eth0", IFF_TAP_NO_PI))
        return tap


class Lan:
    """A switch with three hosts. Set `delay_s` (one way), `loss` (per frame) or `cut` any time."""

    def __init__(self) -> None:
        self.delay_s = 0.0
        self.loss = 0.0
        self.cut = False
        self._hosts = [Host(number) for number in (1, 2, 3)]
        self.robot, self.workstation, self.stranger = self._hosts
        self._closing = threading.Event()
        self._relay = threading.Thread(target=self._forward_frames, daemon=True)
        self._relay.start()

    @property
    def sent_bytes(self) -> int:
        """All that the hosts have sent, in every direction, lost frames included."""
        return sum(host.sent_bytes for host in self._hosts)

    def measure_mbit_per_s(self, seconds: float) -> float:
        before, start = self.sent_bytes, time.monotonic()
        time.sleep(seconds)
        return (self.sent_bytes - before) * 8e-6 / (time.monotonic() - start)

    def close(self) -> None:
        self._closing.set()
        self._relay.join()
        for host in self._hosts:
            host.close()

    def _forward_frames(self) -> None:
        chance = random.Random(0)
        hosts = {host.tap: host for host in self._hosts}
        in_flight: deque[tuple[float, Host, bytes]] = deque()
        while not self._closing.is_set():
            wait_s = max(0.0, in_flight[0][0] - time.monotonic()) if in_flight else 0.1
            for tap in select.select(hosts, [], [], wait_s)[0]:
                frame = os.read(tap, 65536)
                hosts[tap].sent_bytes += len(frame)
                if not self.cut and chance.random() >= self.loss:
                    in_flight.append((time.monotonic() + self.delay_s, hosts[tap], frame))
            while in_flight and in_flight[0][0] <= time.monotonic():
                self._deliver(*in_flight.popleft()[1:])

    def _deliver(self, sender: Host, frame: bytes) -> None:
        to_all = frame[0] & 1
        for host in self._hosts:
            if host is not sender and (to_all or frame[:6] == host.mac):
                os.write(host.tap, frame)


@pytest.fixture
def lan() -> Iterator[Lan]:
    for tool in ("ip", "ss", "nsenter", "unshare"):
        if shutil.which(tool) is None:
            pytest.skip(f"test hosts need `{tool}`, from iproute2 or util-linux")
    if os.geteuid() != 0 or subprocess.run([*UNSHARE, "true"], check=False).returncode:
        pytest.skip("test hosts need root, with the right to make namespaces")
    if not Path("/dev/net/tun").exists():
        pytest.skip("test hosts need /dev/net/tun")
    with contextlib.closing(Lan()) as network:
        yield network
