"""The value function's life cycle: collecting, keeping, relabelling, training and adapting."""

import json
import os
import sqlite3
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from benchmarks.lab import SAYCAN
from benchmarks.scripted import ScriptedLanguage, Silent
from saycan_ros.cli.main import main
from saycan_ros.core.errors import BadInputError, FaultError, RefusedError, StepFailedError
from saycan_ros.evaluation import collecting
from saycan_ros.planning.decide import Decider
from saycan_ros.planning.imagined import ImaginedWorld
from saycan_ros.planning.loop import Task
from saycan_ros.ros.host import wait_until
from saycan_ros.settings.files import CONFIG_DIR
from saycan_ros.sim.scene_file import load_layout
from saycan_ros.value.card import SHIPPED, choose, lab_model, read_card
from saycan_ros.value.examples import Examples
from saycan_ros.value.keeping import Keeper
from saycan_ros.value.model import ValueModel
from saycan_ros.value.rules import RuleValue
from saycan_ros.value.trials import TrialStore, lab_trials

STORED = Path(__file__).with_name("stored")
COLLECT = ("value", "collect", "--robot", "so101", "--workers", "1", "--trials", "7")


def saycan(*arguments):
    return main([str(argument) for argument in arguments])


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))


@pytest.fixture(scope="module")
def collected(tmp_path_factory):
    """Trials from a collection that was killed and resumed, and those that it had at the kill."""
    store = TrialStore(tmp_path_factory.mktemp("trials") / "trials.db", create=True)
    with subprocess.Popen([SAYCAN, *COLLECT, "--out", store.path]) as process:
        assert wait_until(store.episodes, 120)
        process.kill()
    at_kill = store.read()
    assert saycan(*COLLECT, "--out", store.path) == 0
    return store.read(), at_kill


def relabelled(collected, path, label, real=False):
    """The few real trials, under many episodes' names."""
    usable = [trial for trial in collected[0].values() if trial.usable]
    TrialStore(path, create=True).add(
        trial.model_copy(update={"episode": f"{n}", "ok": label(trial, n), "real": real})
        for n, trial in enumerate((usable * 30)[:36])
    )
    return path


def test_a_killed_collection_resumes_and_repeats_nothing(collected):
    trials, at_kill = collected
    assert 0 < len(at_kill) < 7 <= len(trials)
    assert all(trials[number] == trial for number, trial in at_kill.items())
    second = collecting.Episode("so101", "training", 0, 1)
    assert [t for t in trials.values() if t.episode == str(second)] == collecting.run(second)


def test_a_step_that_knocks_something_else_over_has_failed(skills):
    before = load_layout(CONFIG_DIR / "scenes/demo.yaml").scene()
    cup, block = before.thing("red cup"), before.thing("pink block")
    after = before.with_thing(replace(cup, on="blue tray", inside="blue tray"))
    knocked = after.with_thing(replace(block, box=block.box.moved((0.05, 0, -0.04))))
    step = skills["put_in"].step("red cup", "blue tray")
    assert [collecting.verdict(step, before, end, skills) for end in (after, before, knocked)] == [
        "", "the red cup is not in the blue tray", "the pink block was knocked out of place",
    ]  # fmt: skip


def test_eval_gives_fresh_trials_and_pictures(collected, capsys):
    assert saycan("value", "eval", *COLLECT[2:6], "--trials", 3, "--seed", 0, "--json") == 0
    trials = json.loads(capsys.readouterr().out)["trials"]
    assert len(trials) == 3
    assert all((0 < t["can"] < 1) == t["rules"] and t["ok"] in (True, False) for t in trials)
    assert [t["text"] for t in trials] != [t.step.text for t in collected[0].values()][:3]
    pictures = {path.name for path in Path("saycan-eval/value").glob("*.png")}
    assert pictures == {"map.png", "reliability.png"}


def test_training_learns_what_the_trials_show_and_overwrites_no_model(collected, capsys):
    first = next(trial for trial in collected[0].values() if trial.usable).episode
    path = relabelled(collected, Path("saycan-trials.db"), lambda t, _: t.episode != first)
    assert saycan("value", "train") == 0
    model = ValueModel.load(Path("value.safetensors"))
    examples = Examples.of(TrialStore(path).read().values(), model.encoder)
    can, ok = model.answers(examples), examples.ok > 0
    assert can[~ok].max() < can[ok].min()
    assert saycan("value", "train") == 2
    assert "exists" in capsys.readouterr().err


def test_finetuning_on_real_trials_gives_the_real_arm_a_model_that_may_exclude(collected, capsys):
    relabelled(collected, lab_trials(), lambda *_: False, real=True)
    assert saycan("value", "finetune") == 0
    assert (choose("auto", real=True), choose("auto", real=False)) == (lab_model(), SHIPPED)
    new, old = ValueModel.load(lab_model()), ValueModel.load(SHIPPED)
    examples = Examples.of(TrialStore(lab_trials()).read().values(), new.encoder)
    assert new.answers(examples).max() < 0.3 < old.answers(examples).min()
    assert saycan("value", "finetune") == 2
    assert "has not seen" in capsys.readouterr().err
    assert saycan("value", "eval", lab_trials()) == 2
    assert "adapted on all these trials" in capsys.readouterr().err


def test_a_model_that_is_no_better_on_new_trials_is_not_kept(collected, capsys):
    assert saycan("value", "finetune", relabelled(collected, Path("a.db"), lambda *_: True)) == 2
    assert "all simulated" in capsys.readouterr().err
    assert saycan("value", "finetune", "a.db", "--out", "mine") == 0
    before, store = Path("mine").read_bytes(), TrialStore(Path("a.db"))
    # The same again, of which it is now surer than half as many trials can make it.
    TrialStore(Path("b.db"), create=True).add(
        trial.model_copy(update={"episode": f"later {n}"}) for n, trial in store.read(20).items()
    )
    assert saycan("value", "finetune", "b.db", "--out", "mine") == 1
    assert Path("mine").read_bytes() == before


def test_a_save_that_is_cut_short_leaves_the_old_model(monkeypatch):
    model = ValueModel.load(SHIPPED)
    model.save(Path("mine"))
    model.card = model.card.model_copy(update={"trials": 1})
    monkeypatch.setattr(os, "fsync", lambda _: (_ for _ in ()).throw(OSError(28, "disk full")))
    with pytest.raises(BadInputError, match="disk full"):
        model.save(Path("mine"))
    assert read_card(Path("mine")) == read_card(SHIPPED)


def test_trials_are_reviewed_and_relabelled_all_or_none(collected, capsys):
    relabelled(collected, lab_trials(), lambda *_: True)
    assert saycan("value", "relabel", "Failed", 35) == 0
    assert saycan("value", "relabel", "unknown", 36, 10**30) == 2
    capsys.readouterr()
    assert saycan("value", "review", "--last", 2, "--pictures", "seen", "--json") == 0
    rows = json.loads(capsys.readouterr().out)["trials"]
    assert [(row["number"], row["label"]) for row in rows] == [(35, "failed"), (36, "worked")]
    assert Path("seen/35-1-before.jpg").read_bytes().startswith(b"\xff\xd8")


@pytest.mark.parametrize(
    ("error", "labels"),
    [(None, [True]), (StepFailedError, [False] * 3), (FaultError, [None]), (RefusedError, [])],
)
def test_a_task_keeps_each_step_that_moved_the_arm(error, labels, ur5e, skills):
    class Arm(ImaginedWorld):
        def perform(self, step):
            if error:
                raise error("it went wrong")
            super().perform(step)

    world = Arm(load_layout(CONFIG_DIR / "scenes/demo.yaml").scene(), skills)
    decider = Decider(ScriptedLanguage(), RuleValue(ur5e, skills), skills, 0.3, 3)
    keeper = Keeper("auto", True, pytest.fail)
    Task(world, world, decider, Silent(), 5, note=keeper.keep).run("in(red cup, blue tray)")
    assert [trial.ok for trial in TrialStore(lab_trials(), create=True).read().values()] == labels


@pytest.mark.parametrize("content", ["text", "other database", "later"])
def test_a_file_that_is_not_ours_is_refused_and_left_as_it_was(content):
    path = Path("mine.db")
    if content == "text":
        path.write_text("trial, ok\n" * 50)
    elif content == "later":
        TrialStore(path, create=True)
        sqlite3.connect(path).execute("PRAGMA user_version = 2").connection.close()
    else:
        sqlite3.connect(path).execute("CREATE TABLE mine (x)").connection.close()
    before = path.read_bytes()
    with pytest.raises(BadInputError, match=r"mine\.db"):
        TrialStore(path, create=True)
    assert path.read_bytes() == before


def test_trials_of_format_1_still_open():
    (trial,) = TrialStore(STORED / "trials-1.db").read().values()
    assert trial.usable
    assert trial.scene.snapshot.color().shape == (480, 640, 3)
    assert trial.scene.thing(trial.step.args[0]).box


@pytest.mark.parametrize(
    "arguments",
    [("collect", "--trials", 0), ("collect", "--robot", "nonesuch"), ("eval", "--value", "rules"),
     ("collect", "--real", "--robot", "fr3"), ("finetune",), ("review",), ("eval", "--seed", -1)],
)  # fmt: skip
def test_bad_input_is_named(arguments, capsys):
    assert saycan("value", *arguments) == 2
    assert len(capsys.readouterr().err.splitlines()) == 1


def test_ray_gives_the_same_trials(collected):
    pytest.importorskip("ray", reason="the ray extra is not installed")
    subprocess.run([SAYCAN, *COLLECT[:-1], "1", "--ray", "local"], check=True, timeout=300)
    assert TrialStore(Path("saycan-trials.db")).read()[1] == collected[0][1]
