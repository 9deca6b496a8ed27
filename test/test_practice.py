"""The Voyager loop: tasks, goals, the writer and the critic."""

import itertools
import json
import signal
import subprocess
from dataclasses import replace

import pytest
from rclpy.action import ActionClient
from saycan_ros.action import Practice
from shelves import GATHER, filled, skill

from benchmarks.lab import SAYCAN, lab
from saycan_ros.cli.main import main
from saycan_ros.core.errors import BusyError, RefusedError
from saycan_ros.core.lesson import Lesson
from saycan_ros.evaluation.suites.scatter import Dealer
from saycan_ros.language import load_model, syntax
from saycan_ros.learning import cases, critic, practice, trial
from saycan_ros.learning.aim import generalised
from saycan_ros.learning.critic import Critic
from saycan_ros.learning.curriculum import Curriculum
from saycan_ros.learning.journal import Journal, claimed
from saycan_ros.learning.library import Shelf
from saycan_ros.learning.loop import Voyager
from saycan_ros.learning.phrases import Phrases
from saycan_ros.learning.recall import open_folder
from saycan_ros.learning.sandbox import Program
from saycan_ros.learning.writer import Writer
from saycan_ros.ros.calls import SentGoal
from saycan_ros.ros.host import wait_until
from saycan_ros.settings.parameters import LearnerParameters

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"
DRY = Critic("ur5e", "", map)
"""With no value model, its trials are on declared effects."""


def aim(task, goal):
    return generalised(task, syntax.parse(goal))


@pytest.fixture(autouse=True)
def _fewer_scenes(monkeypatch):
    monkeypatch.setattr(critic, "DRY_RUNS", 6)
    monkeypatch.setattr(critic, "TRIALS", 4)


@pytest.fixture(scope="module")
def model():
    return load_model(SMALL)


class Replies:
    """A model that writes freely, from a script."""

    def __init__(self, *bodies):
        self.bodies, self.prompts = iter(bodies), []

    def fork(self):
        return self

    def sample(self, prompt, count, temperature, seed, code=False):
        self.prompts += [prompt] * code
        return [next(self.bodies) if code else " gather_blocks(): It gathers.\n"]


def voyager(folder, model, guided=True):
    robot, api = trial.bench("ur5e")
    library = open_folder(folder, api)
    curriculum, writer = (
        Curriculum(model, robot, api.skills, None),
        Writer(model, robot, api, library, guided),
    )
    return Voyager(curriculum, writer, DRY, library, Journal(folder), 0, lambda _: None)


def test_things_zones_and_colours_become_parameters():
    general = aim(
        "Put the red blocks in my bin, and the cup at the top left corner.",
        "all red blocks is in bin; cup is at top left corner",
    )
    assert (
        general.task == "put the {color} {shape}s in my {container}, and the {item} at the {zone}"
    )
    assert general.goal == "all {color} {shape}s is in {container}; {item} is at {zone}"


def test_what_is_stacked_stays_a_block():
    assert aim("stack the blocks in the tray", "all blocks is stacked in tray").params == (
        ("container", "Container"),
    )


def test_in_physics_look_alikes_go_by_the_cameras_numbers():
    wanted = aim("stack the red blocks", "all red blocks is stacked")
    code = (
        "def pile(color):\n  for block in of_color(blocks(), color)[1:]:\n"
        "    put_on(block, of_color(blocks(), color)[0])"
    )
    runs = [trial.Trial(Program(code, "pile"), wanted, (n,), "ur5e", "rules") for n in range(3)]
    assert [str(trial.run(each)) for each in runs] == ["it passed"] * 3


def test_goals_are_of_one_kind_whatever_the_names_counts_and_sides():
    def kind(goal):
        return aim(goal, goal).kind

    assert kind("all blocks is in red bowl") == kind("two cups is on tray")
    assert kind("cup is left of bowl") == kind("cup is behind bowl; red block is behind tray")
    assert (
        len({kind(f"all blocks is {how}") for how in ("in bowl", "stacked", "out", "at middle")})
        == 4
    )


def test_a_goal_that_leaves_out_what_the_task_names_is_refused():
    with pytest.raises(RefusedError, match="leaves out the cups"):
        aim("stack the blocks and the cups", "all blocks is stacked")


def test_every_phrase_is_in_the_goal_language_and_reads_back(ur5e):
    dealer = Dealer(ur5e.profile, 0)
    phrases = Phrases(cases.random_table(dealer, ur5e, "drawer bowls").scene(), dealer)
    for opening, place in itertools.product(phrases.openings(), phrases.places()):
        goal = (opening + place).goal
        assert syntax.is_answer(f" {goal}\n")
        assert "; ".join(map(str, syntax.parse(goal))) == goal


@pytest.mark.parametrize(
    ("goal", "why"),
    [
        ("all bowls is on table", "holds already"),
        ("bowl is in tray", "gripper|nothing for"),
        ("cup is on table; cup is in tray", "twice"),
    ],
)
def test_a_goal_that_holds_or_is_out_of_reach_earns_nothing(goal, why, tmp_path):
    lesson = voyager(tmp_path, Replies()).iterate(aim(goal, goal))
    assert (lesson.outcome, list(tmp_path.glob("*.py"))) == ("none", [])
    assert any(part in lesson.reason for part in why.split("|")), lesson.reason


@pytest.mark.parametrize(
    ("body", "why"),
    [
        ("pass", "is not in the"),
        ("put_in(blocks()[0], container)", "is not in the"),
        ("put_in(container, blocks()[0])", "invalid-argument-type"),
        (GATHER + "\nfor cup in cups():\n    put_aside(cup)", "which the task does not ask for"),
    ],
)
def test_the_critic_says_what_is_wrong(body, why):
    review = DRY.review(Shelf().with_skill(skill(body=body)), "gather", 0)
    assert not review.good
    assert any(why in str(verdict) for verdict in review.failures)


def test_each_free_attempt_is_fed_the_last_and_a_chat_reply_is_understood(tmp_path):
    right = "So:\n```\ndef gather_blocks(c):\n  for b in blocks():\n    put_in(b, container)\n```"
    writer = Replies("\n    grab(container)\n", "\n    put_in(blocks()[0], container)\n", right)
    lesson = voyager(tmp_path, writer, guided=False).iterate(skill().aim)
    assert (lesson.outcome, lesson.skill, lesson.attempts) == ("learned", "gather_blocks", 3)
    assert "Name `grab` used when not defined" in writer.prompts[1]
    for told in ("#     put_in(blocks()[0], container)", "The arm did: put the", "Critic: the"):
        assert told in writer.prompts[2]


def test_a_local_model_can_write_freely(model):
    (body,) = model.sample("def add(a, b):", 1, 0.1, 0, code=True)
    assert "return a + b" in body
    assert all(line.startswith(" ") for line in body.splitlines() if line)


def test_a_guided_model_writes_a_skill_that_builds_on_another(tmp_path, model):
    wanted = aim(
        "put all the blocks in the drawer, and shut it", "all blocks is in drawer; drawer is closed"
    )
    loop = voyager(filled(tmp_path), model)
    lesson = loop.iterate(wanted)
    assert lesson.outcome == "learned", lesson.reason
    assert loop.library.shelf()[lesson.skill].header.calls == ("gather",)


def test_a_better_version_replaces_the_old_only_if_its_dependants_still_pass(tmp_path):
    wasteful, body = (
        skill(body=f"put_aside(blocks()[0])\n{GATHER}\nreturn 1"),
        "\n    " + GATHER.replace("\n", "\n    "),
    )
    wasteful = replace(wasteful, code=wasteful.code.replace("-> None", "-> int"))
    relies = skill(
        "relies", "assert gather(container) == 1", ("gather",), goal="two blocks is in {container}"
    )
    lesson = voyager(filled(tmp_path, wasteful, relies), Replies(body), False).iterate(wasteful.aim)
    assert (lesson.outcome, lesson.reason) == ("known", "the new version would break relies")
    (tmp_path / "relies.py").unlink()
    assert voyager(tmp_path, Replies(body), False).iterate(wasteful.aim).outcome == "improved"


def test_the_curriculum_repeats_neither_what_it_has_nor_what_has_failed(tmp_path, model):
    curriculum, shelf = voyager(tmp_path, model).curriculum, Shelf().with_skill(skill())
    first = curriculum.propose(shelf, [], 1)
    second = curriculum.propose(shelf, [Lesson("", "failed", kind=first.kind)], 1)
    assert len({skill().aim.kind, first.kind, second.kind}) == 3


def test_a_users_own_words_become_a_goal_that_needs_no_model(tmp_path):
    school = practice.Practice(LearnerParameters(library=str(tmp_path)))
    assert school.understand("Stack the cubes").goal == "all blocks is stacked"
    assert school.understand("empty a container").goal == "everything (at {container}) is out"


def test_one_library_has_one_writer(tmp_path):
    with claimed(tmp_path), pytest.raises(BusyError), claimed(tmp_path):
        pass


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--iterations", "0"], "more than 0"),
        (["--minutes", "nan"], "more than 0"),
        (["--library", "none"], "needs a library"),
        (["--set", "writting=free"], "writting: unknown key"),
        (["--robot", "ur99"], "unknown robot"),
    ],
)
def test_bad_input_to_learn_is_named(words, cause, capsys):
    assert (main(["learn", *words]), cause in capsys.readouterr().err) == (2, True)


def test_a_task_in_words_is_learned_in_physics_and_a_kill_then_loses_nothing(tmp_path, capsys):
    own = ["--library", str(tmp_path), "--value", "rules", "--workers", "1"]
    learn = [SAYCAN, "learn", *own, "--teacher", SMALL, "--writer", SMALL]
    answer = subprocess.run(
        [*learn, "put all the blocks in the tray", "--json"],
        capture_output=True,
        text=True,
        check=False,
    )
    assert answer.returncode == 0, answer.stderr
    name = json.loads(answer.stdout)["lessons"][0]["skill"]
    with subprocess.Popen(learn, stderr=subprocess.PIPE, text=True) as practising:
        assert any("attempt 1" in line for line in practising.stderr)
        practising.send_signal(signal.SIGKILL)
    with claimed(tmp_path):
        assert [lesson.skill for lesson in Journal(tmp_path).lessons] == [name]
    status = main(["skills", "verify", *own, "--scenes", "3", "--seed", "5", "--json"])
    (row,) = json.loads(capsys.readouterr().out)["skills"]
    assert (row["name"], row["tried"], row["passed"] >= 2) == (name, 3, True)
    assert status == (row["passed"] < 3)


@pytest.mark.flaky(reruns=1)
def test_over_ros_a_skill_runs_and_practice_is_cancelled_with_the_arm_still(tmp_path):
    things = [
        ("block", "red", [0.45, -0.15]),
        ("block", "pink", [0.6, -0.1]),
        ("tray", "blue", [0.55, 0.15]),
    ]
    own = {"library": str(filled(tmp_path)), "teacher": SMALL, "writer": SMALL, "workers": 1}
    with lab(also=["learner"], fast=True, heartbeat_timeout=1.0, **own) as nodes:
        nodes.reset({"objects": [{"shape": s, "color": c, "at": at} for s, c, at in things]})
        result = nodes.run("in(red block, blue tray); in(pink block, blue tray)")
        assert (result.outcome, [bool(a.part_of) for a in result.steps]) == (
            "succeeded",
            [True] * 2,
        )
        host, before = nodes.host, nodes.truth().travelled_rad
        client = host.on_spinner(lambda: ActionClient(host.node, Practice, "/saycan/practice"))
        assert wait_until(client.server_is_ready, 20)
        first, second = (
            host.on_spinner(lambda: SentGoal(host, client, Practice.Goal())) for _ in "ab"
        )
        assert wait_until(second.ended, 20)
        assert second.result.error.code == "busy"
        first.cancel()
        assert wait_until(first.ended, 120), nodes.logs()
        assert first.result.error.code == "cancelled"
        assert nodes.truth().travelled_rad == pytest.approx(before, abs=1e-3)
