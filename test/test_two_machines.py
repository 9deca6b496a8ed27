"""The robot and workstation stacks on two hosts, over a slow and lossy link."""

import json
import time

from benchmarks.two_machines import two_machines
from saycan_ros.ros.host import wait_until

pytest_plugins = ["benchmarks.two_hosts"]


def test_tasks_cross_a_poor_link_and_a_cut_stops_the_arm_until_it_is_enabled(lan):
    with two_machines(lan, fast=True) as both:

        def moving_slowly(goal):
            before = both.travelled_rad("speed_scaling 0.1")
            task = both.begin(lan.workstation, "run", goal, "--json")
            assert wait_until(lambda: both.travelled_rad() > before + 0.05, 60)
            return task

        def succeeds(goal):
            result = both.task(goal)
            assert result["outcome"] == "succeeded", result["reason"]

        def at_rest():
            before = both.travelled_rad()
            time.sleep(0.7)
            return both.travelled_rad() - before < 0.002

        lan.delay_s, lan.loss = 0.02, 0.03
        _, report = both.saycan(
            lan.workstation, "doctor", "workstation", "--peer", lan.robot.address
        )
        assert f"{lan.robot.address} answers in" in report or "round trip" in report
        assert both.saycan(lan.stranger, "enable")[0] == 1
        succeeds("in(red cup, blue tray)")

        task = moving_slowly("holding(pink block)")
        assert both.saycan(lan.workstation, "stop")[0] == 0
        assert json.loads(task.communicate(timeout=60)[0])["reason"] == "a stop was requested"
        assert at_rest()

        assert both.saycan(lan.robot, "enable")[0] == 0
        task = moving_slowly("holding(pink block)")
        lan.cut = True
        time.sleep(1.0)
        assert at_rest()
        assert json.loads(task.communicate(timeout=60)[0])["outcome"] == "failed"
        lan.cut = False
        assert wait_until(lambda: "went silent" in both.task("parked()")["reason"], 60)
        assert at_rest()

        both.running["value"].kill()
        both.start("value")
        both.travelled_rad("speed_scaling 1")
        time.sleep(6)
        assert both.saycan(lan.workstation, "enable")[0] == 0
        succeeds("holding(pink block)")
