"""Check the drivers, the camera, the GPU and the other machine. Nothing moves."""

import argparse
import json
from dataclasses import asdict

from saycan_ros.cli import status
from saycan_ros.cli.flags import add_flags
from saycan_ros.cli.terminal import show


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "machine", nargs="?", choices=("robot", "workstation"),
        help="which this is; by default both, or the robot PC when there is a peer",
    )  # fmt: skip
    parser.add_argument("--sim", action="store_true", help="check a running simulator's drivers")
    add_flags(parser, "robot", "peer", "json")


def main(options: argparse.Namespace) -> int:
    from saycan_ros.ros import console, names
    from saycan_ros.ros.doctor import machines
    from saycan_ros.ros.doctor.checks import OK, Check, findings
    from saycan_ros.ros.doctor.robot import RobotDoctor
    from saycan_ros.settings.parameters import RobotParameters
    from saycan_ros.settings.profile import load_profile

    robot = RobotParameters().robot if options.robot is None else options.robot
    profile = load_profile(robot)
    peer = options.peer or profile.network.peer
    if options.sim:  # It is all on this host, whatever peer the real arm has.
        peer, profile = "", profile.simulated().model_copy(update={"limits": profile.limits})
    checks, found = [], []
    with console.connected(peer, names.SIM if options.sim else names.REAL) as host:
        machine = options.machine or ("robot" if host.peer else "")
        if machine != "workstation":
            checks += host.on_spinner(lambda: RobotDoctor(host, profile, robot).checks())
        if machine != "robot":
            checks.append(Check("GPU", machines.gpu))
        if host.peer:
            far = "arm" if machine == "workstation" else "planner"
            checks.append(Check("other machine", lambda: machines.other_machine(host, far)))
        for finding in findings(checks):
            show(f"{finding.status:<8}{finding.name:<16}{finding.detail}", options.json)
            found.append(finding)
    if options.json:
        print(json.dumps({"checks": [asdict(finding) for finding in found]}, indent=2))
    return status.DONE if all(finding.status == OK for finding in found) else status.NOT_DONE
