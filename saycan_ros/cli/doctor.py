"""Check the drivers, the camera, the GPU and the other machine. Nothing moves."""

import argparse
import json
import sys
from dataclasses import asdict

from saycan_ros.cli import status
from saycan_ros.cli.flags import add_flags


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "machine", nargs="?", choices=("robot", "workstation"),
        help="which this is; by default both, or the robot PC when there is a peer",
    )  # fmt: skip
    parser.add_argument("--sim", action="store_true", help="check a running simulator's drivers")
    add_flags(parser, "robot", "peer", "json")


def main(options: argparse.Namespace) -> int:
    from saycan_ros.ros import console, doctor, names
    from saycan_ros.ros.parameters import profile_for
    from saycan_ros.settings.parameters import RobotParameters
    from saycan_ros.settings.profile import load_profile

    robot = RobotParameters().robot if options.robot is None else options.robot
    peer = options.peer or load_profile(robot).network.peer
    machine, found = options.machine or ("robot" if peer else ""), []
    with console.connected(peer, names.SIM if options.sim else names.REAL) as host:
        checks, profile = [], profile_for(host, robot)
        if machine != "workstation":
            checks += host.on_spinner(lambda: doctor.RobotDoctor(host, profile).checks())
        if machine != "robot":
            checks.append(doctor.Check("GPU", doctor.gpu))
        if peer:
            far = "arm" if machine == "workstation" else "planner"
            checks.append(
                doctor.Check("other machine", lambda: doctor.other_machine(host, far, peer))
            )
        for finding in doctor.findings(checks):
            line = f"{finding.status:<8}{finding.name:<16}{finding.detail}"
            print(line, file=sys.stderr if options.json else sys.stdout, flush=True)
            found.append(finding)
    if options.json:
        print(json.dumps({"checks": [asdict(finding) for finding in found]}, indent=2))
    return status.DONE if all(finding.status == doctor.OK for finding in found) else status.NOT_DONE
