"""Who can reach a node. Every node here runs on a test host, never on the real network."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from pathlib import Path

import pytest

from saycan_ros.core.errors import BadInputError
from saycan_ros.ros.network import network_environment

pytest_plugins = ["benchmarks.two_hosts"]

RANGE = "ROS_AUTOMATIC_DISCOVERY_RANGE"
PROFILE = "FASTRTPS_DEFAULT_PROFILES_FILE"
OPEN_PROFILE = """<profiles xmlns="http://www.eprosima.com">
<participant profile_name="lab" is_default_profile="true"><rtps><builtin><initialPeersList>
<locator><udpv4><address>{}</address></udpv4></locator>
</initialPeersList></builtin></rtps></participant></profiles>"""


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch, tmp_path):
    for name in list(os.environ):
        if name.startswith(("FASTRTPS_", "FASTDDS_", "RMW_", "ROS_STATIC", "SAYCAN_NETWORK")):
            monkeypatch.delenv(name)
    monkeypatch.setenv(RANGE, "LOCALHOST")
    monkeypatch.setenv("ROS_DOMAIN_ID", "11")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))


class Chatter:
    """Runs chatter.py on a host and follows its reports."""

    def __init__(self, host, name, *arguments, env=None, cwd=None):
        script = str(Path(__file__).with_name("chatter.py"))
        command = ["env", f"--chdir={cwd or '.'}", sys.executable, script, name, *arguments]
        self.process = host.start(command, env, stdout=subprocess.PIPE)
        self.name = name
        self.heard = Counter()
        self.nodes = []
        self.longest_pause_s = 0.0
        threading.Thread(target=self._follow, daemon=True).start()
        seconds_until(lambda: self.nodes, 30)

    def _follow(self):
        last = None
        for line in self.process.stdout:
            if line.startswith("{"):
                now = time.monotonic()
                self.longest_pause_s = max(self.longest_pause_s, now - (last or now))
                last = now
                report = json.loads(line)
                self.heard.update(report["heard"])
                self.nodes = report["nodes"]

    def kill(self):
        self.process.kill()
        self.process.wait()


def seconds_until(condition, limit_s):
    start = time.monotonic()
    while not condition():
        assert time.monotonic() - start < limit_s, f"still waiting after {limit_s} s"
        time.sleep(0.02)
    return time.monotonic() - start


def seconds_to_talk(first, second, limit_s=8):
    first.heard.clear()
    second.heard.clear()
    return seconds_until(lambda: first.heard[second.name] and second.heard[first.name], limit_s)


def pair(network):
    return (
        Chatter(network.robot, "arm", "--peer", network.workstation.address),
        Chatter(network.workstation, "planner", "--peer", network.robot.address),
    )


@pytest.mark.parametrize(
    "peer",
    ["a b", "a;b", "10.0.5", "10.0.0.256", "10.0.0.1:7400", "::1", "127.0.0.1", "239.255.0.1"],
)
def test_a_peer_that_is_not_one_other_machine_is_bad_input(peer):
    with pytest.raises(BadInputError, match="peer"):
        network_environment(peer)


def test_a_host_name_is_resolved_and_an_unknown_one_is_bad_input(monkeypatch):
    def resolve(name):
        if name != "workstation":
            raise socket.gaierror("Name or service not known")
        return "192.0.2.7"

    monkeypatch.setattr(socket, "gethostbyname", resolve)
    assert network_environment("workstation")["ROS_STATIC_PEERS"] == "192.0.2.7"
    with pytest.raises(BadInputError, match="wrokstation"):
        network_environment("wrokstation")


def test_a_child_that_applies_it_again_gets_the_same_without_a_warning(monkeypatch, caplog):
    first = network_environment()
    for name, value in first.items():
        monkeypatch.setenv(name, value)
    assert network_environment() == first
    assert first[RANGE] == "LOCALHOST"
    assert not caplog.text


def test_a_users_profile_is_replaced_with_a_warning(monkeypatch, caplog):
    monkeypatch.setenv(PROFILE, "lab.xml")
    assert network_environment()[PROFILE] != "lab.xml"
    assert "lab.xml" in caplog.text


def test_another_middleware_is_refused_until_the_user_takes_charge(monkeypatch, caplog):
    monkeypatch.setenv("RMW_IMPLEMENTATION", "rmw_cyclonedds_cpp")
    with pytest.raises(BadInputError, match="SAYCAN_NETWORK=own"):
        network_environment()
    monkeypatch.setenv("SAYCAN_NETWORK", "own")
    assert network_environment("192.0.2.7") == {RANGE: "LOCALHOST", "ROS_STATIC_PEERS": "192.0.2.7"}
    assert "other hosts" in caplog.text


def test_a_profile_folder_that_others_can_write_is_refused():
    Path(network_environment()["FASTDDS_DEFAULT_PROFILES_FILE"]).parent.chmod(0o777)
    with pytest.raises(BadInputError, match="not a private folder"):
        network_environment()


def test_by_default_nothing_crosses_the_link_whatever_was_inherited(lan, tmp_path):
    other = lan.workstation.address
    profile = tmp_path / "DEFAULT_FASTRTPS_PROFILES.xml"
    profile.write_text(OPEN_PROFILE.format(other))
    inherited = {
        RANGE: "SUBNET",
        "ROS_STATIC_PEERS": other,
        "ROS_DISCOVERY_SERVER": f"{other}:11811",
        "FASTDDS_BUILTIN_TRANSPORTS": "LARGE_DATA",
        PROFILE: str(profile),
    }
    arm = Chatter(lan.robot, "arm", env=inherited, cwd=tmp_path)
    seconds_to_talk(arm, Chatter(lan.robot, "perception"))
    assert lan.robot.sent_bytes == 0

    # Ports of domain 11 are read. The others are ephemeral, and only send.
    bound = [line.split()[3] for line in lan.robot.run("ss", "-Hlun").splitlines()]
    receiving = [address for address in bound if int(address.split(":")[-1]) < 32768]
    assert {address.split(":")[0] for address in receiving} == {"127.0.0.1"}
    assert not lan.robot.run("ss", "-Hltn")

    seeking = {RANGE: "SUBNET", "ROS_STATIC_PEERS": lan.robot.address}
    seeker = Chatter(lan.workstation, "seeker", "--driver", env=seeking)
    time.sleep(3)
    assert seeker.nodes == ["seeker"]
    assert "seeker" not in arm.nodes


@pytest.mark.parametrize("discovery", ["SUBNET", "LOCALHOST"])
@pytest.mark.parametrize("with_peer", [False, True])
def test_a_driver_on_the_same_host_is_heard_whichever_starts_first(lan, discovery, with_peer):
    early = Chatter(lan.robot, "early", "--driver", env={RANGE: discovery})
    arm = Chatter(lan.robot, "arm", "--peer", lan.workstation.address if with_peer else "")
    seconds_to_talk(arm, early)
    seconds_to_talk(arm, Chatter(lan.robot, "late", "--driver", env={RANGE: discovery}))


def test_best_effort_images_arrive(lan):
    camera, perception = Chatter(lan.robot, "camera", "--camera"), Chatter(lan.robot, "perception")
    seconds_until(lambda: perception.heard["image"], 8)
    seconds_to_talk(camera, perception)
    seconds_until(lambda: perception.heard["camera"] >= 30, 10)
    print(f"{perception.heard['image']} images of {perception.heard['camera']}")
    assert perception.heard["image"] >= 25


def test_killed_nodes_restart_and_leave_no_growing_shared_memory(lan):
    def segments():
        return len(lan.robot.run("find", "/dev/shm", "-size", "+256k").split())

    camera, perception = Chatter(lan.robot, "camera", "--camera"), Chatter(lan.robot, "perception")
    at_first = segments()
    bystander = Chatter(lan.robot, "bystander")
    for _ in range(2):
        perception.kill()
        perception = Chatter(lan.robot, "perception")
        print(f"subscriber rejoined in {seconds_to_talk(camera, perception):.1f} s")
        camera.kill()
        camera = Chatter(lan.robot, "camera", "--camera")
        print(f"publisher rejoined in {seconds_to_talk(camera, perception):.1f} s")
    print(f"a bystander paused for at most {bystander.longest_pause_s:.2f} s")
    assert bystander.longest_pause_s < 2
    for node in (camera, perception, bystander):
        node.kill()
    time.sleep(2)
    Chatter(lan.robot, "arm")
    assert segments() == at_first / 2


def test_peers_find_each_other_and_a_third_host_finds_neither(lan):
    stranger = Chatter(lan.stranger, "stranger", "--driver", env={RANGE: "SUBNET"})
    arm, planner = pair(lan)
    seconds_to_talk(arm, planner)
    rate = lan.measure_mbit_per_s(4)
    print(f"{rate:.2f} Mbit/s")
    assert rate < 0.5
    assert stranger.nodes == ["stranger"]
    assert sorted(arm.nodes) == sorted(planner.nodes) == ["arm", "planner"]


def test_a_killed_peer_is_forgotten_and_rejoins_over_a_bad_link(lan):
    lan.delay_s, lan.loss = 0.02, 0.05
    arm, planner = pair(lan)
    seconds_to_talk(arm, planner, 15)
    seconds_until(lambda: "planner" in arm.nodes, 15)
    planner.kill()
    print(f"forgotten in {seconds_until(lambda: 'planner' not in arm.nodes, 7):.1f} s")
    planner = Chatter(lan.workstation, "planner", "--peer", lan.robot.address)
    print(f"rejoined in {seconds_to_talk(arm, planner, 15):.1f} s")


def test_peers_meet_again_after_a_cut_link(lan):
    arm, planner = pair(lan)
    seconds_to_talk(arm, planner)
    lan.cut = True
    seconds_until(lambda: arm.nodes == ["arm"] and planner.nodes == ["planner"], 7)
    lan.cut = False
    print(f"met again in {seconds_to_talk(arm, planner):.1f} s")
