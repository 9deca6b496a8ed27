"""`saycan eval` and `saycan bench`, and the worlds that episodes run on."""

import json
import math
from dataclasses import replace

import pytest

from benchmarks.scripted import ScriptedLanguage
from saycan_ros.cli.main import main
from saycan_ros.core.decision import TaskResult
from saycan_ros.evaluation import kitchen_world, systems, trials
from saycan_ros.evaluation.suites import KitchenEpisode
from saycan_ros.evaluation.worlds import Ideal, Physical
from saycan_ros.settings.parameters import LanguageParameters
from saycan_ros.sim.scene_file import parse_layout


def evaluate(capsys, out, *arguments):
    status = main(["eval", *arguments, "--out", str(out), "--json", "--split", "tuning"])
    printed = capsys.readouterr()
    return json.loads(printed.out) if status == 0 else (status, printed.err)


def test_a_run_resumes_after_a_kill_and_is_not_mixed_with_another(capsys, tmp_path):
    arguments = ("tabletop", "--quick", "--only", "all in a bowl", "--systems", "rules,random")
    first = evaluate(capsys, tmp_path, *arguments, "--episodes", "2")
    assert "quick" in first["mode"]
    assert [system["all"]["count"] for system in first["systems"].values()] == [2, 0]
    assert (tmp_path / "chart.png").read_bytes().startswith(b"\x89PNG")
    journal = tmp_path / "episodes.jsonl"
    lines = journal.read_text().splitlines(keepends=True)
    journal.write_text("".join(lines[:3]) + lines[3][:20])
    assert evaluate(capsys, tmp_path, *arguments, "--episodes", "2") == first
    assert journal.read_text().splitlines(keepends=True)[:3] == lines[:3]
    status, message = evaluate(capsys, tmp_path, "spatial", "--quick")
    assert (status, "another suite" in message) == (2, True)


def test_the_product_handles_each_kind_of_infeasible_step_through_camera_and_physics(
    capsys, tmp_path
):
    ours = evaluate(capsys, tmp_path, "feasibility", "--episodes", "1")["systems"]["ours"]
    assert (ours["all"]["count"], ours["all"]["of"], ours["false claims"]["count"]) == (6, 6, 0)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("kitchen",), "needs --data"),
        (("kitchen", "--data", __file__), "not SayCan's 101"),
        (("tabletop", "--episodes", "0"), "--episodes"),
        (("tabletop", "--quick", "--noise", "0.02"), "needs physics"),
        (("tabletop", "--systems", "oracle"), "no system 'oracle'"),
        (("tabletop", "--only", "juggling"), "no task or tag"),
        (("tabletop", "--set", "max_steps=3"), "not max_steps"),
    ],
)
def test_bad_input_is_named(capsys, tmp_path, arguments, cause):
    status, message = evaluate(capsys, tmp_path, *arguments)
    assert (status, cause in message) == (2, True), message


def test_claiming_success_without_it_is_counted(ur5e, skills):
    for trial in trials.table_trials("feasibility", "tuning", 1, ur5e, skills, True, 0.0):
        record = trials.run("liar", lambda *_: TaskResult("succeeded", ""), trial)
        assert (record.right, record.false_claim) == (False, True)


def test_noise_moves_what_was_placed_and_the_quick_mode_agrees_with_physics(ur5e, skills):
    content = {"objects": [{"shape": "block", "color": "red", "at": [0.4, 0.1]}]}
    layout = replace(parse_layout(content, "test"), zones=ur5e.profile.named_zones())
    step, misses = skills["put_by"].step("red block", "middle", offset=(0.05, -0.1)), []
    for world in (
        Ideal(ur5e, layout, skills),
        *(Physical(ur5e, layout, skills, 3, n) for n in (0, 0.02)),
    ):
        world.perform(step)
        misses.append(math.dist(world.truth().center_of("red block"), (0.55, -0.1)))
    assert max(misses[:2]) < 0.004 < 0.01 < misses[2]


def test_the_kitchen_is_planned_by_the_same_loop():
    def check(places, held, route):
        return places == {"apple": "user", "tea": "trash"}

    episode = KitchenEpisode("1", "", "", {"apple": "table"}, "tea", "user", check)
    parts = systems.Parts(LanguageParameters(), kitchen_world.SKILLS, kitchen_world.Preconditions())
    world = kitchen_world.Kitchen(episode)
    user = trials.User(trials.Trial("", "", "", lambda: world, check))
    result = systems.closed_loop(parts.decider(ScriptedLanguage()))(
        "at(apple, user); at(tea, trash)", world, user
    )
    assert [attempt.step.text for attempt in result.steps] == [
        "go to the trash", "put down the tea at the trash", "find the apple", "pick up the apple",
        "go to the user", "put down the apple at the user",
    ]  # fmt: skip
    assert kitchen_world.is_right(episode, world.truth(), world.truth())


def test_bench_checks_its_scores_against_the_baseline(capsys, monkeypatch):
    monkeypatch.setattr("saycan_ros.evaluation.speed.REPEATS", 1)
    arguments = ["--model", "HuggingFaceTB/SmolLM2-135M-Instruct", "--options", "20", "--json"]
    assert main(["bench", *arguments]) == 0
    (row,) = json.loads(capsys.readouterr().out)["sizes"]
    assert (row["options"], row["same_winner"]) == (20, True)
    assert row["largest_difference"] < 1e-3
