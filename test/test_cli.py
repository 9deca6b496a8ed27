"""The installed command, from outside the checkout, with the real models."""

import json
import os
import signal
import subprocess
import uuid
from pathlib import Path

import pytest

from benchmarks.lab import SAYCAN
from saycan_ros.ros.host import wait_until
from saycan_ros.ros.processes import private_graph

SMALL = ("--model", "HuggingFaceTB/SmolLM2-135M-Instruct")
CUP = "put the red cup in the blue tray"


class Command:
    """Marks its processes by an environment variable, so that any left behind can be found."""

    def __init__(self, folder, *arguments):
        self._mark = uuid.uuid4().hex
        self.process = subprocess.Popen(
            [SAYCAN, *map(str, arguments)], cwd=folder, env=os.environ | {"MARK": self._mark},
            stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, process_group=0,
            stdin=subprocess.DEVNULL,
        )  # fmt: skip

    def finish(self):
        self.stdout, self.stderr = self.process.communicate(timeout=500)
        assert "Traceback" not in self.stderr
        return self.process.returncode

    def environments(self):
        found = []
        for path in Path("/proc").glob("[0-9]*/environ"):
            try:
                found.append(path.read_bytes())
            except OSError:
                continue
        return [environment for environment in found if self._mark.encode() in environment]

    def read_until(self, text):
        assert any(text in line for line in self.process.stderr)


def test_the_demo_task_puts_the_cup_in_the_tray(tmp_path):
    demo = Command(tmp_path, "run", "--sim", "--fast", "--json", CUP)
    assert demo.finish() == 0, demo.stderr
    result = json.loads(demo.stdout)
    assert (result["outcome"], result["goal"]) == ("succeeded", ["in(red cup, blue tray)"])
    (step,) = result["steps"]
    assert (step["text"], step["ok"], result["cautious"]) == (CUP, True, False)
    assert 0.8 < step["can"] < 1
    assert 0.1 < step["say"] < 1
    assert step["waited_s"] > 0
    assert result["truth"]["red cup"] == pytest.approx([0.55, 0.15, 0.044], abs=0.01)
    assert result["truth"]["pink block"] == pytest.approx([0.6, -0.05, 0.06], abs=0.001)
    assert "Say x Can" in demo.stderr
    assert not demo.environments()


def test_a_block_in_the_shut_drawer_is_fetched_without_saying_where_it_is(tmp_path):
    run = Command(
        tmp_path, "run", "--sim", "--fast", "--json", "put the cyan block in the green bowl"
    )
    assert run.finish() == 0, run.stderr
    result = json.loads(run.stdout)
    assert [step["text"] for step in result["steps"]] == [
        "open the drawer", "put the cyan block in the green bowl",
    ]  # fmt: skip
    assert result["truth"]["cyan block"][:2] == pytest.approx([0.35, 0.2], abs=0.015)


@pytest.mark.parametrize(
    ("instruction", "status", "outcome", "steps"),
    [
        ("drop the mug in the bin", 0, "dry_run", ["put the mug in the bin"]),
        ("put the mug in the sink", 1, "refused", []),
    ],
)
def test_plan_uses_the_files_own_names(tmp_path, instruction, status, outcome, steps):
    (tmp_path / "my scene.yaml").write_text("""objects:
      - {shape: cup, color: red, name: mug, at: [0.45, -0.15]}
      - {shape: tray, color: gray, name: bin, at: [0.55, 0.15]}""")
    plan = Command(tmp_path, "plan", instruction, "--scene", "my scene.yaml", "--json")
    assert plan.finish() == status
    result = json.loads(plan.stdout)
    assert (result["outcome"], [step["text"] for step in result["steps"]]) == (outcome, steps)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("run", "--sim", "  "), "the instruction is empty"),
        (("run", "--sim", CUP, "--scene", "broken.yaml"), "broken.yaml, line 2"),
        (("run", "--sim", CUP, "--scene", "absent.yaml"), "No such file"),
        (("run", "--sim", CUP, "--scene", "overlap.yaml", *SMALL), "where the robot stands"),
        (("run", "--sim", CUP, "--robot", "ur99"), "unknown robot 'ur99'"),
        (("run", "--sim", CUP, "--model", "./no-model"), "no-model"),
        (("run", "--sim", CUP, "--model", "HuggingFaceTB/no-such-model"), "no-such-model"),
        (("run", "--sim", CUP, "--model", "http://127.0.0.1:9/v1"), "127.0.0.1:9"),
        (("run", "--sim", CUP, "--set", "max_step=3"), "no setting max_step"),
        (("run", "--sim", CUP, "--seed", "-1"), "seed"),
        (("plan", ""), "the instruction is empty"),
        (("up", "robot", "--robot", "broken.yaml"), "broken.yaml"),
        (("do", "fly"), "there is no skill 'fly'"),
        (("do", "pick"), "pick takes ITEM"),
        (("jump",), "invalid choice"),
    ],
)
def test_bad_input_exits_2_with_one_line_that_names_the_cause(tmp_path, arguments, cause):
    (tmp_path / "broken.yaml").write_text("objects: [\n")
    (tmp_path / "overlap.yaml").write_text("objects: [{shape: cup, color: red, at: [0.03, 0]}]")
    command = Command(tmp_path, *arguments)
    assert command.finish() == 2
    *progress, line = command.stderr.splitlines()
    assert cause in line
    assert line.startswith("saycan: ")
    assert not command.stdout
    assert not progress or "overlap.yaml" in arguments


def test_two_simulators_do_not_meet_and_however_they_end_no_process_is_left(tmp_path):
    first, second = runs = [Command(tmp_path, "run", "--sim", CUP, *SMALL) for _ in range(2)]
    for run in runs:
        run.read_until("loading")
    domains = [
        {
            line
            for each in run.environments()
            for line in each.split(b"\0")
            if line.startswith(b"ROS_DOMAIN_ID")
        }
        for run in runs
    ]
    assert len(domains[0]) == len(domains[1]) == 1
    assert domains[0] != domains[1]
    assert len(first.environments()) >= 7
    os.killpg(first.process.pid, signal.SIGINT)
    second.process.kill()
    assert first.finish() == 130
    assert not first.environments()
    assert wait_until(lambda: not second.environments(), 15)
    second.finish()


@pytest.mark.flaky(reruns=1)
def test_a_rehearsal_moves_only_after_an_enable_and_is_not_started_twice(tmp_path, monkeypatch):
    def saycan(*arguments):
        command = Command(tmp_path, *arguments)
        return command.finish(), command.stdout + command.stderr

    arguments = ("up", "sim", "--rehearse", "--fast", "--value", "rules", *SMALL)
    with private_graph() as (domain, _):
        monkeypatch.setenv("ROS_DOMAIN_ID", str(domain))
        up = Command(tmp_path, *arguments)
        try:
            up.read_until("all are up")
            assert "running already" in saycan(*arguments)[1]
            assert "the arm is disabled" in saycan("do", "release")[1]
            assert saycan("enable")[0] == 0
            assert saycan("do", "release")[0] == 0
        finally:
            up.process.send_signal(signal.SIGINT)
        assert up.finish() == 130
    assert not up.environments()


def test_ctrl_c_while_the_nodes_start_leaves_no_process(tmp_path):
    up = Command(tmp_path, "run", "--sim", CUP, *SMALL)
    assert wait_until(lambda: len(up.environments()) > 3, 60)
    os.killpg(up.process.pid, signal.SIGINT)
    assert up.finish() == 130
    assert not up.environments()
