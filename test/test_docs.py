"""Every command, file and link that the manual shows, against the product itself."""

import argparse
import importlib.util
import json
import re
import shlex
import shutil
from pathlib import Path

import pytest
import yaml

from benchmarks.lab import ROOT
from docs.generate import regenerated
from saycan_ros import action
from saycan_ros.cli.main import build_parser, main
from saycan_ros.core.errors import FaultError
from saycan_ros.language.training.own_phrases import load_phrases
from saycan_ros.motion.robot import simulated_robot
from saycan_ros.ros.doctor.postures import check_postures
from saycan_ros.ros.stack import STACKS, settings_of
from saycan_ros.settings.calibration import load_calibration
from saycan_ros.settings.profile import load_profile
from saycan_ros.sim.scene_file import load_layout
from saycan_ros.value.trials import TrialStore, lab_trials

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
MANUAL = [page for page in PAGES if page.name != "CHANGELOG.md"]
STORED = ROOT / "test/stored"
every_page = pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)


def typed(page, program):
    """The words after `program` on each indented line that runs it."""
    text = page.read_text().replace("\\\n", " ")
    lines = re.findall(rf"^ {{4,}}(?:\S*/)?{program} (.*)", text, re.MULTILINE)
    return [shlex.split(line.partition(" # ")[0]) for line in lines]


def examples(page):
    return re.findall(r"```yaml\n(.*?)```", page.read_text(), re.DOTALL)


def anchors(page):
    prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def subcommands(parser):
    groups = (a.choices for a in parser._actions if isinstance(a, argparse._SubParsersAction))
    return next(groups, {})


def check_mention(parser, words):
    """A mention may leave arguments out, and may offer several commands as `one|other`."""
    if words and (choices := subcommands(parser)) and words[0].islower() and words[0][0] != "-":
        for name in words[0].split("|"):
            check_mention(choices[name], words[1:])
    else:
        assert {w for w in words if w.startswith("--")} <= parser._option_string_actions.keys()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_tables_are_current_and_links_lead_somewhere(page):
    text = page.read_text()
    assert regenerated(text) == text, "run: python docs/generate.py"
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


@every_page
def test_each_saycan_command_parses(page):
    parser, settings = build_parser(), {name for stack in STACKS for name in settings_of(stack)}
    for words in typed(page, "saycan"):
        pairs = getattr(parser.parse_args(words), "set", None) or ()
        assert {pair.partition("=")[0] for pair in pairs} <= settings, words
    for mention in re.findall(r"`saycan ([^`]+)`", page.read_text()):
        check_mention(parser, mention.replace("\\|", "|").split())


@every_page
def test_other_commands_name_launch_arguments_goals_and_modules_that_exist(page):
    for _, file, *pairs in typed(page, "ros2 launch"):
        assert (ROOT / "launch" / file).exists()
        assert {p.partition(":=")[0] for p in pairs} <= settings_of(file.partition(".")[0]).keys()
    for *_, kind, goal in typed(page, "ros2 action send_goal"):
        fields = getattr(action, kind.rpartition("/")[2]).Goal.get_fields_and_field_types()
        assert yaml.safe_load(goal).keys() <= fields.keys()
    for module in re.findall(r"python -m ((?:benchmarks|saycan_ros)[\w.]+)", page.read_text()):
        assert importlib.util.find_spec(module), module


@every_page
def test_each_yaml_example_loads(page, tmp_path):
    def load_robot(path):
        check_postures(simulated_robot(load_profile(str(path))))

    loaders = {
        "objects": load_layout, "transform": load_calibration, "phrases": load_phrases,
        "base": load_robot, "frame": load_robot,
    }  # fmt: skip
    for text in examples(page):
        key = next(key for key in loaders if key in yaml.safe_load(text))
        # A later profile may name the page's calibration.
        (path := tmp_path / ("camera.yaml" if key == "transform" else "my.yaml")).write_text(text)
        loaders[key](path)


@pytest.fixture
def lab_folder(tmp_path, monkeypatch):
    """Holds what the manual has had the reader make."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    (tmp_path / "my.yaml").write_text(examples(ROOT / "docs/robots.md")[0])
    (tmp_path / "my-bag").mkdir()
    shutil.copy(STORED / "bag-1.mcap", tmp_path / "my-bag")
    shutil.copytree(ROOT / "examples/skills", tmp_path / "saycan_ros/skills")
    trials = TrialStore(Path(shutil.copy(STORED / "trials-1.db", lab_trials())))
    trials.add([*trials.read().values()] * 20)
    return tmp_path


@pytest.mark.parametrize(
    ("page", "start", "made"),
    [
        ("debugging", "report", "my-bag.html"),
        ("value", "value review", "seen/1-1-before.jpg"),
        ("value", "value relabel", "saycan_ros/trials.db"),
    ],
)
def test_a_command_that_needs_no_node_runs_as_written(lab_folder, page, start, made):
    (words,) = typed(ROOT / f"docs/{page}.md", f"saycan {start}")
    before = (path := lab_folder / made).exists() and path.read_bytes()
    assert main([*start.split(), *words]) == 0
    assert path.read_bytes() != before


def test_the_librarys_commands_run_on_the_example_skills(lab_folder, capsys):
    def listed():
        capsys.readouterr()
        assert main(["skills", "list", "--robot", "my.yaml", "--json"]) == 0
        return {skill["name"]: skill for skill in json.loads(capsys.readouterr().out)["skills"]}

    skills = listed()
    name = min(skills.keys() - {callee for skill in skills.values() for callee in skill["calls"]})
    assert main(["skills", "approve", name, "--robot", "my.yaml", "--yes"]) == 0
    assert [each for each, skill in listed().items() if skill["approved"]] == [name]
    assert main(["skills", "show", name]) == 0
    assert f"def {name}" in capsys.readouterr().out
    assert main(["skills", "remove", name]) == 0
    assert listed().keys() == skills.keys() - {name}


def test_a_rehearsal_gives_the_simulator_the_real_limits_and_no_real_name(lab_folder, capsys):
    (words,) = typed(ROOT / "docs/robots.md", "saycan up")
    assert main(["up", *words, "--list-nodes"]) == 0
    nodes = {node["name"]: node["arguments"] for node in json.loads(capsys.readouterr().out)}
    assert all("__ns:=/saycan_sim" in arguments for arguments in nodes.values())
    (robot,) = (json.loads(a.partition(":=")[2]) for a in nodes["arm"] if a.startswith("robot:="))
    rehearsed, real = load_profile(robot).simulated(), load_profile("my.yaml")
    assert rehearsed.limits == real.limits != real.simulated().limits
    assert rehearsed.keep_out == real.keep_out


def test_the_home_that_doctor_suggests_passes_its_check(tmp_path):
    (path := tmp_path / "my.yaml").write_text("{base: fr3, arm: {home: [0, 0, 0, -1, 0, 2, 0]}}")
    with pytest.raises(FaultError, match="does not point down") as failure:
        check_postures(simulated_robot(load_profile(str(path))))
    home = json.loads(str(failure.value).partition("such as to")[2])
    path.write_text(yaml.safe_dump({"base": "fr3", "arm": {"home": home}}))
    assert "free" in check_postures(simulated_robot(load_profile(str(path))))
