"""One contract for every file that users write: the clean file's result, or the cause."""

import importlib.util
import itertools
import random
import re
import shutil
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from xml.etree import ElementTree as ET

import pytest

from benchmarks.lab import ROOT
from saycan_ros.cli.main import main
from saycan_ros.core import decision, skill
from saycan_ros.core.errors import BadInputError
from saycan_ros.core.scene import Scene, Thing
from saycan_ros.language import adapter
from saycan_ros.language.training import own_phrases
from saycan_ros.learning import approvals, library, skill_file
from saycan_ros.motion import urdf
from saycan_ros.perception import taught
from saycan_ros.ros.stack import commands
from saycan_ros.settings import files, plain_yaml, profile, values
from saycan_ros.settings.calibration import load_calibration
from saycan_ros.settings.overrides import refuse_ignored
from saycan_ros.settings.parameters import PlannerParameters
from saycan_ros.settings.schema import validated
from saycan_ros.sim import scene_file


def example(page, holding):
    blocks = re.findall(r"```\w+\n(.*?)```", (ROOT / f"docs/{page}.md").read_text(), re.DOTALL)
    return next(block for block in blocks if holding in block)


@dataclass(frozen=True)
class Kind:
    text: str
    load: Callable
    name: str = "mine.YML"
    limit: int = files.MAX_FILE_BYTES


def load_urdf(path):
    return ET.canonicalize(urdf.read(str(path)), strip_text=True)


EASY_HANDEYE = """\
parameters:
  calibration_type: eye_on_base
  robot_base_frame: base
  robot_effector_frame: flange
  tracking_base_frame: camera_link
transform:
  rotation: {w: -0.1965, x: 0.6792, y: 0.6793, z: -0.1966}
  translation: {x: 1.1, y: 0.0001, z: 0.95}
"""
HAND = """\
<robot name="hand" xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:property name="side" value="0.04"/>
  <link name="palm">
    <collision><origin xyz="0 0 0.02"/><geometry><box size="${side} 1 1"/></geometry></collision>
  </link>
</robot>
"""
KINDS = {
    "scene": Kind(example("scenes", "objects:"), scene_file.load_layout),
    "profile": Kind(
        profile.profile_path("ur5e").read_text(), lambda p: profile.load_profile(str(p))
    ),
    "calibration": Kind(example("cameras", "parent:"), load_calibration),
    "easy_handeye2": Kind(EASY_HANDEYE, load_calibration, "mine.calib"),
    "phrases": Kind(example("language", "phrases:"), own_phrases.load_phrases),
    "approvals": Kind(
        "format: 1\nrobots:\n  ur5e: {tidy: 12e45}\n",
        lambda _: approvals.approved("ur5e"),
        "approved-skills.yaml",
    ),
    "skill": Kind(
        example("learning", "SKILL"), skill_file.read, "gather_blocks.py", skill_file.MAX_BYTES
    ),
    "urdf": Kind(HAND, load_urdf, "hand.URDF", urdf.MAX_URDF_BYTES),
}
YAML = [kind for kind in KINDS if kind not in ("skill", "urdf")]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    for variable in ("HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(variable, str(tmp_path))
    files.data_folder().mkdir()
    monkeypatch.chdir(files.data_folder())
    return files.data_folder()


def load(kind, content=None):
    content = KINDS[kind].text if content is None else content
    path = files.data_folder() / KINDS[kind].name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return KINDS[kind].load(path)


def refusal(kind, content):
    with pytest.raises(BadInputError) as raised:
        load(kind, content)
    (line,) = str(raised.value).splitlines()
    assert KINDS[kind].name in line
    return line


def edited(kind, old, new):
    assert old in KINDS[kind].text
    return KINDS[kind].text.replace(old, new, 1)


SAVED = {
    "from Windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "with CR": lambda text: text.replace("\n", "\r"),
    "with trailing blanks": lambda text: text.replace("\n", " \t\n"),
    "with no last newline": str.rstrip,
}
YAML_SAVED = {
    "as UTF-16": lambda text: text.encode("utf-16"),
    "from a web page": lambda text: re.sub(r'"(.*)"', r"“\1”", text).replace(" ", "\xa0"),
    "with tabs after keys": lambda text: text.replace(": ", ":\t"),
    "with numbers in quotes": lambda text: re.sub(r"(?<=: )(-?[\d.]+)(?=[,}\n])", r"'\1'", text),
    "between markers": lambda text: f"---\n{text}---\n",
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_file_reads_the_same_however_it_was_saved(kind):
    clean = load(kind)
    assert clean
    for how, save in (SAVED | YAML_SAVED if kind in YAML else SAVED).items():
        assert load(kind, save(KINDS[kind].text)) == clean, how


@pytest.mark.parametrize("kind", KINDS)
def test_a_file_that_is_empty_too_large_or_in_a_code_page_is_refused(kind):
    text, limit = KINDS[kind].text, KINDS[kind].limit
    assert re.search("empty|must end with|no element", refusal(kind, ""))
    assert f"limit of {limit} bytes" in refusal(kind, text.ljust(limit + 1))
    assert re.search("UTF-8|invalid token", refusal(kind, f"é{text}".encode("cp1252")))


@pytest.mark.parametrize("kind", YAML)
def test_yaml_that_could_be_misread_is_refused(kind):
    text = KINDS[kind].text
    key = re.search(r"^\w+", text, re.MULTILINE)[0]
    aliases = (f"{b}: &{b} [{f'*{a}, ' * 9}]\n" for a, b in itertools.pairwise("abcdefghij"))
    for cause, content in (
        (f"{key!r} appears twice", f"{text}{key}: 1"),
        ("several documents", f"{text}---\n{text}"),
        ("spaces, not tabs", f"{text}\tmore: 1"),
        ("limit of 50000 values", f"{text}a: &a [1]\n{''.join(aliases)}"),
        ("limit of 50000 values", f"{text}a: &a [*a]"),
    ):
        assert cause in refusal(kind, content)


@pytest.mark.parametrize("kind", [*YAML, "skill"])
def test_no_mistyped_key_is_ignored_at_any_depth(kind):
    text, rng = re.sub(r" *#.*", "", KINDS[kind].text), random.Random(0)
    keys = re.finditer(r'"(\w+)":' if kind == "skill" else r"(?<![\w/])(\w+):\s", text)
    keys = [key for key in keys if key[1] not in ("area", "ur5e", "tidy")]  # Users' own names.
    assert keys
    for key in keys:
        typo = rng.choice((key[1].title(), key[1] + key[1][-1]))
        line = refusal(kind, text[: key.start(1)] + typo + text[key.end(1) :])
        assert re.search(f"{typo}: unknown key|{key[1]}: missing", line)


@pytest.mark.parametrize(
    ("kind", "old", "new"),
    [
        ("scene", "yaw: 20", "yaw: 020"),
        ("scene", "0.45, -0.15", "45e-2, \N{MINUS SIGN}.15"),
        ("scene", "at: [", "at:["),
        ("scene", "open: false", "open: Off"),
        ("scene", "color: red", "color: ' RED'"),
        ("scene", "loading area", "“Loading  Area”"),
        ("profile", "open: 0.0", "open: 0"),
        ("profile", "latched: true", "latched: yes"),
        ("profile", "ParallelGripperCommand", "parallelgrippercommand"),
        ("calibration", "mount: fixed", "mount: Fixed"),
        ("calibration", "base_link", "/base_link"),
        ("easy_handeye2", "eye_on_base", "EYE_ON_BASE\n  move_group: arm"),
        ("phrases", "kit up", "Kit Up"),
    ],
)
def test_another_way_to_type_a_value_means_the_same(kind, old, new):
    assert load(kind, edited(kind, old, new)) == load(kind)


@pytest.mark.parametrize("name", ["no", "on", "7", "007", "1:30", "2027-01-04"])
def test_a_name_stays_as_it_was_typed(name):
    assert load("scene", edited("scene", "loading area", name)).zones[0].name == name


@pytest.mark.parametrize(
    ("kind", "old", "new", "cause"),
    [
        ("scene", "color", "colour", "objects[0].colour: unknown key; did you mean color?"),
        ("scene", "0.45, -0.15", "0,45, -0,15", "write decimals with a point"),
        ("scene", "yaw: 20", "yaw: 22,5", "write decimals with a point"),
        ("scene", "yaw: 20", "yaw: 1:30", "got '1:30'"),
        ("scene", "yaw: 20", "yaw: 20°", "with no unit"),
        ("scene", "yaw: 20", "yaw: .inf", "finite"),
        ("scene", "yaw: 20", "yaw: true", "expected a number"),
        ("scene", "yaw: 20", "yaw: !!bool 20", "tag"),
        ("scene", "yaw: 20", "material: ", "objects[1].material: has no value"),
        ("scene", "0.65, 0.25", "65, 25", "give it in metres, got 65"),
        ("profile", "0.159", "159", "tool.tcp.xyz[2]: is over 10 m"),
        ("profile", "0.011", "1.1", "tool.mount: xyz is over 1 m"),
        ("profile", "-90]", "-1.57]", "give it in degrees"),
        ("profile", "0.32, 0.68", "320, 680", "table.x[0]: is over 10 m"),
        ("profile", "height: 0.0", "height: .nan", "finite"),
        ("profile", "format: 1", "format: 2", "format: Input should be 1"),
        ("profile", "format: 1", "zones: {Bin: [0, 0], bin: [1, 0]}", "'bin' is already taken"),
        ("profile", "format: 1", "base: ~robots/a.yaml", "base: unknown robot"),
        ("calibration", "x: 1.1", "x: 1100", "give it in metres"),
        ("easy_handeye2", "x: 0.6792", "x: 90", "not a unit quaternion"),
        ("phrases", "kit up", "[kit up", "mistyped {slot} or [a|b]"),
        ("phrases", "kit up", "[kit|fit|set|do|make|fill|load|{thng}] up", "unknown slot 'thng'"),
        ("phrases", "kit up", "{own}", "unknown slot 'own'"),
        ("skill", '"task"', "“task”", "line 5: invalid character"),
        ("urdf", "0 0 0.02", "0 0 0,02", "link palm: xyz needs three numbers"),
        ("urdf", "0 0 0.02", "0 0 20", "give it in metres"),
        ("urdf", "${side}", "${sid}", "'sid' is not defined"),
        ("urdf", "box size", "box Size", "<box> needs size"),
        ("urdf", "box size", "Box size", "needs a mesh, box"),
    ],
)
def test_a_slip_is_refused_with_its_cause(kind, old, new, cause):
    assert cause in refusal(kind, edited(kind, old, new))


def test_paths_lead_from_home_or_from_the_profile_that_holds_them(folder):
    (folder / "lab").mkdir()
    (folder / "lab/cell.yaml").write_text("base: fr3\ncamera: {calibration: camera.yaml}")
    assert load("profile", "base: lab/cell.yaml").camera.calibration == f"{folder}/lab/camera.yaml"
    assert load("profile", "base: ~/saycan_ros/lab/cell.yaml").frame == "fr3_link0"
    (folder / "lab/cell.yaml").write_text("base: fr3\nlimts: {}")
    assert "cell.yaml: limts" in refusal("profile", "base: lab/cell.yaml")


def test_the_adapters_keywords_are_in_any_case():
    base = adapter.read_card(adapter.SHIPPED).base
    assert (adapter.choose(base, "Shipped"), adapter.choose(base, "None")) == (
        adapter.SHIPPED,
        None,
    )


@pytest.mark.parametrize("typed", ["mug,red pen", "[mug, 'red pen']"])
def test_a_list_can_be_set_as_text(typed):
    _, perception = commands("robot", {"vocabulary": typed})
    assert perception.parameters["vocabulary"] == ("mug", "red pen")


def test_a_truth_value_from_ros_is_no_count():
    with pytest.raises(BadInputError, match="max_steps: expected a number"):
        validated(PlannerParameters, {"max_steps": True}, "test")


def blocks(count):
    spots = (divmod(n, 20) for n in range(count))
    lines = (
        f"- {{shape: block, color: red, at: [{30 + 6 * i}e-2, {6 * j - 60}e-2]}}\n"
        for i, j in spots
    )
    return "objects:\n" + "".join(lines)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["up", "sim", "--set", "max_step=3"], "no setting max_step"),
        (["up", "sim", "--set", "max_steps=many"], "max_steps"),
        (["up", "sim", "--set", "can_threshold=0,5"], "got '0,5'"),
        (["up", "robot", "--set", "fast=true"], "no setting fast"),
        (["up", "robot", "--set", "heartbeat_timeout=350"], "less than or equal to 1"),
        (["plan", "go", "--set", "robot=ur99"], "unknown robot 'ur99'"),
        (["plan", "go", "--set", "scene=absent.yaml"], "absent.yaml: No such file"),
        (["plan", "go", "--set", "record=bag"], "not record"),
        (["eval", "tabletop", "--set", "robot=fr3"], "not robot"),
        (["plan", "go " * 400], "the limit is 1000"),
        (["plan", "go", "--scene", "crowded.yaml"], "objects: has more entries than the limit"),
        (["up", "sim", "--scene", "crowded.yaml"], "objects: has more entries than the limit"),
    ],
)
def test_a_command_refuses_before_it_looks_for_its_model(folder, capsys, arguments, cause):
    (folder / "crowded.yaml").write_text(blocks(scene_file.MAX_OBJECTS + 1))
    model = [] if "robot" in arguments else ["--model", "./no-model"]
    listed = ["--list-nodes"] if "up" in arguments else []
    assert main([*arguments, *model, *listed]) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    ("sections", "ignored"),
    [
        (["/saycan/planner", "/saycan_sim/planner", "/saycan/player", "/nav/planner_server"], ""),
        (["/**", "/**/planner", "saycan/*", "/saycan/arm"], ""),
        (["planner"], "/planner"),
        (["/**", "/**/planer"], "/**/planer"),
        (["/saycan/brain"], "/saycan/brain"),
    ],
)
def test_a_section_of_a_ros_file_that_misses_its_node_is_refused(folder, sections, ignored):
    (folder / "p.yaml").write_text(
        "".join(f"{s}: {{ros__parameters: {{a: 1}}}}\n" for s in sections)
    )
    try:
        refuse_ignored(["node.py", "--ros-args", "--params-file", "p.yaml"], "/saycan/planner")
        said = ""
    except BadInputError as error:
        said = str(error)
    assert said == (
        ignored and f"p.yaml: {ignored} would be ignored, as this node is /saycan/planner"
    )


@pytest.mark.parametrize("words", ["robot:=fr3", "--ros-args -p arm:robot:=fr3"])
def test_a_parameter_that_ros_would_drop_is_refused(words):
    with pytest.raises(BadInputError, match="robot:=fr3"):
        refuse_ignored(["node.py", *words.split()], "/saycan/arm")


@pytest.mark.skipif(
    not (shutil.which("ros2") and importlib.util.find_spec("launch_ros")),
    reason="needs ros2 launch",
)
def test_a_mistyped_launch_argument_is_refused():
    command = ["ros2", "launch", "saycan_ros", "replay.launch.py", "sped:=2"]
    answer = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert "no setting sped" in answer.stdout + answer.stderr


def test_ten_times_the_usual_scene_gives_its_five_thousand_options(skills):
    scene = load("scene", blocks(70)).scene().with_zones(profile.load_profile("ur5e").named_zones())
    assert len(skills.options(scene)) > 5000


def test_the_largest_scene_file_is_within_the_limit_on_options_and_a_larger_scene_is_not(skills):
    zones = "".join(f"  zone {n}: [0.5, 0]\n" for n in range(values.MAX_ZONES))
    skills.check_size(load("scene", f"{blocks(scene_file.MAX_OBJECTS)}zones:\n{zones}").scene())
    assert "limit of 150" in refusal("scene", f"objects: []\nzones:\n{zones}  more: [0, 0]")
    with pytest.raises(BadInputError, match="options; the limit is"):
        skills.options(Scene(tuple(Thing(f"block {n}", "block") for n in range(300))))


def test_approvals_too_large_to_read_again_are_not_written():
    kept = load("approvals")
    with pytest.raises(BadInputError, match="limit"):
        approvals.set_approved("fr3", {"tidy": "0" * files.MAX_FILE_BYTES})
    assert approvals.approved("ur5e") == kept


def test_the_table_of_limits_is_the_codes():
    limits = {
        "Characters in an instruction": decision.MAX_INSTRUCTION_CHARS,
        "Objects in a": scene_file.MAX_OBJECTS,
        "Zones in a": values.MAX_ZONES,
        "Volumes in a": profile.MAX_VOLUMES,
        "Characters in the name": values.MAX_NAME_CHARS,
        "Metres from": values.MAX_DISTANCE_M,
        "Options in a": skill.MAX_OPTIONS,
        "Bytes in a scene": files.MAX_FILE_BYTES,
        "Keys and values": plain_yaml.MAX_VALUES,
        "Bytes in a URDF": urdf.MAX_URDF_BYTES,
        "Entries in a phrase": own_phrases.MAX_ENTRIES,
        "Characters in such": own_phrases.MAX_CHARS,
        "Bytes in a skill": skill_file.MAX_BYTES,
        "Skills in a": library.MAX_SKILLS,
        "Taught names": taught.MOST_NAMES,
    }
    rows = re.findall(r"\| (.*) \| ([\d,]+) \|", (ROOT / "docs/limits.md").read_text())
    for (row, stated), (begins, limit) in zip(rows, limits.items(), strict=True):
        assert (row[: len(begins)], stated) == (begins, f"{limit:,.0f}")
