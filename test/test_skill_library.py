"""Written code: its sandbox, its files, and its place in the SayCan loop."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from shelves import GATHER, filled, skill

from benchmarks.scripted import ScriptedLanguage, Silent
from saycan_ros.cli.main import main
from saycan_ros.core.errors import BadInputError, FaultError, RefusedError, StepFailedError
from saycan_ros.core.scene import Zone
from saycan_ros.evaluation.worlds import Ideal
from saycan_ros.learning import index, sandbox, skill_file
from saycan_ros.learning.api import Api
from saycan_ros.learning.journal import Journal
from saycan_ros.learning.recall import Recall, open_folder
from saycan_ros.planning.decide import Decider
from saycan_ros.planning.loop import Task
from saycan_ros.planning.replay import replay
from saycan_ros.review import page
from saycan_ros.sim.scene_file import parse_layout
from saycan_ros.value.rules import RuleValue

STORED = Path(__file__).with_name("stored")
COLORS = ("green", "pink", "red")
TABLE = parse_layout({"objects": [
    *({"shape": "block", "color": c, "at": [0.4 + 0.1 * n, -0.15]} for n, c in enumerate(COLORS)),
    {"shape": "tray", "color": "blue", "at": [0.55, 0.15]},
]}, "a table")  # fmt: skip
ZONES = (Zone("near", (0.3, -0.3)), Zone("far", (0.7, 0.3)))
ALL_IN = "; ".join(f"in({color} block, blue tray)" for color in COLORS)
WORDS = "put all the blocks in the blue tray"
SWALLOWS = """for block in blocks():
    for _ in range(3):
        try:
            put_in(block, container)
        except BaseException:
            pass"""


@pytest.fixture(scope="module")
def api(skills):
    return Api(skills)


@pytest.fixture
def saycan(capsys, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    return lambda *words: (
        main(["skills", *map(str, words), "--library", str(tmp_path)]), *capsys.readouterr()
    )  # fmt: skip


@pytest.fixture
def run(ur5e, skills, tmp_path):
    def run(goal=ALL_IN, fault=None, real_robot="", thinker=None):
        world, run.tried, run.warnings, run.records = Ideal(ur5e, TABLE, skills), [], [], []

        class Arm:
            def perform(self, step):
                run.tried.append(step.text)
                if fault and len(run.tried) == 2:
                    raise fault
                world.perform(step)

        run.decider = Decider(ScriptedLanguage(), RuleValue(ur5e, skills), skills, 0.3, 3)
        library = Recall(tmp_path, skills, run.warnings.append, real_robot)
        return Task(
            world, Arm(), run.decider, Silent(), 25, thinker, run.records.append, library=library
        ).run(goal)

    return run


def moves_of(body, api):
    program = sandbox.Program(skill(body=body).code, "gather")
    return sandbox.dry_run(program, ["blue tray"], api, TABLE.scene().with_zones(ZONES))


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("while True:\n    try:\n        while True: pass\n    except BaseException: pass", "1 s"),
        ("x = 'a' * 10**10", "more than 32 MB"),
        ("x = []\nwhile True:\n    x.append('a' * 100000 + str(len(x)))", "more than 32 MB"),
        ("gather(container)", "nested too deeply"),
        ("while True:\n    blocks()", "more than 1000 calls"),
        ("while True:\n    line_of(blocks() * 60)", "queries took more than 2 s"),
        ("while True:\n    put_aside(blocks()[0])", "50 moves"),
        ("try:\n    open('notes.txt', 'w')\nexcept Exception:\n    pass", "only the skill API"),
        ("exec('import socket')", "socket|only the skill API"),
        ("exec('import os; os.getenv(\"HOME\")')", "only the skill API"),
        ("exec('import time; time.sleep(9)')", "slept"),
        ("release()", "not in the skill API"),
        ("put_in('purple block', container)", "I do not see the purple block"),
        ("put_in(blocks(), container)", "of type Item"),
        ("put_by('red block', container, float('nan'), 0)", "of type float"),
        ("put_at_spot('red block', ('open', 'x', 0, 0))", "no skill"),
        ("at(3, container)", "valid list"),
        ("put_in(cups()[0], container)", r"IndexError.*cups\(\)\[0\]"),
    ],
)
def test_code_that_misbehaves_is_contained_and_the_cause_is_named(body, cause, api):
    with pytest.raises(RefusedError, match=cause):
        moves_of(body, api)
    assert len(moves_of(GATHER, api)) == 3


def test_moves_take_keywords_and_functions_can_be_values(api):
    (move,) = moves_of("do = put_in\ndo(container=container, item='red block')", api)
    assert move.text == "put the red block in the blue tray"


def test_arguments_in_the_wrong_order_fail_the_type_check(api):
    program = sandbox.Program(skill(body="put_in(container, blocks()[0])").code, "gather")
    with pytest.raises(RefusedError, match="Expected `Item`, found `Container`"):
        sandbox.check_types(program, api)


@pytest.mark.parametrize("thinker", [None, ThreadPoolExecutor(1)])
def test_a_learned_skill_is_one_choice_and_each_move_a_decision_that_replays(
    run, tmp_path, thinker
):
    filled(tmp_path)
    result = run(thinker=thinker)
    assert (result.outcome, [a.part_of for a in result.steps]) == ("succeeded", [WORDS] * 3)
    chosen = [record.decision.chosen for record in run.records[:-1]]
    assert [option.step.skill for option in chosen] == ["gather", *["put_in"] * 3, "done"]
    assert chosen[0].can.probability == pytest.approx(0.9)
    assert {replay(record, run.decider).verdict for record in run.records[:-1]} == {"same"}
    assert "A move of the learned skill" in page.render("", run.records, ())


def test_a_skill_that_would_do_more_than_was_asked_is_not_offered(run, tmp_path):
    filled(tmp_path)
    result = run(ALL_IN.rpartition(";")[0])
    assert (result.outcome, [a.part_of for a in result.steps]) == ("succeeded", ["", ""])


def test_a_skill_waits_for_what_was_asked_for_before_it(run, tmp_path):
    filled(tmp_path, skill(body=GATHER.replace("blocks()", "blocks()[:2]")))
    assert run(ALL_IN).steps[0].part_of
    assert not run(f"in(red block, blue tray); {ALL_IN}").steps[0].part_of


def test_a_shape_is_an_argument_like_any_other(run, tmp_path):
    body = "for item in shaped(shape):\n    put_in(item, container)"
    words = {
        "task": "put all the {shape}s in the {container}",
        "goal": "all {shape}s is in {container}",
    }
    general = skill(body=body, **words)
    filled(
        tmp_path,
        replace(general, code=general.code.replace("(container", "(shape: Shape, container", 1)),
    )
    assert [attempt.part_of for attempt in run().steps] == [WORDS] * 3


def test_a_skill_cannot_swallow_a_stop(run, tmp_path):
    filled(tmp_path, skill(body=SWALLOWS))
    result = run(fault=FaultError("stopped"))
    assert (result.outcome, result.reason, len(run.tried)) == ("failed", "stopped", 2)


def test_after_a_failed_move_saycan_finishes_the_task_itself(run, tmp_path):
    filled(tmp_path, skill(body=SWALLOWS))
    result = run(fault=StepFailedError("it slipped"))
    assert (result.outcome, [a.part_of for a in result.steps]) == (
        "succeeded",
        [WORDS] * 2 + [""] * 2,
    )


def test_a_move_that_the_dry_run_did_not_show_is_vetoed(run, tmp_path, monkeypatch, skills):
    filled(tmp_path)
    astray = skills["put_on"].step("red block", "pink block")
    monkeypatch.setattr(Recall, "run", lambda *_: (step for step in [astray]))
    assert run().outcome == "succeeded"
    assert astray.text not in run.tried


def test_a_skill_that_breaks_a_limit_or_a_bad_file_costs_only_a_warning(run, tmp_path):
    filled(tmp_path, skill(body="x = 'a' * 10**10"))
    (tmp_path / "notes.py").write_text("import os")
    assert run().outcome == "succeeded"
    assert [("import nothing" in w, "32 MB" in w) for w in run.warnings] == [(1, 0), (0, 1)]


def test_a_real_arm_needs_approval_of_the_exact_code_and_of_all_it_calls(run, tmp_path, saycan):
    def used(robot):
        return bool(run(real_robot=robot).steps[0].part_of)

    filled(tmp_path, skill(), skill("tidy", "gather(container)", ("gather",)))
    assert not used("ur5e")
    status, out, _ = saycan("approve", "tidy", "--robot", "UR5e", "--yes")
    assert (status, "def gather" in out, used("ur5e"), used("fr3")) == (0, True, True, False)
    filled(tmp_path, skill(body=GATHER + "\nhome()"))
    assert not used("ur5e")
    filled(tmp_path)
    assert used("ur5e")
    assert (saycan("approve", "tidy", "--robot", "ur5e", "--revoke")[0], used("ur5e")) == (0, False)


def test_list_show_and_remove(tmp_path, saycan):
    filled(tmp_path, skill(), skill("tidy", "gather(container)", ("gather",)))
    listed = json.loads(saycan("list", "--json")[1])["skills"]
    assert [(s["name"], s["calls"]) for s in listed] == [("gather", []), ("tidy", ["gather"])]
    assert saycan("show", "tidy")[1] == (tmp_path / "tidy.py").read_text()
    assert "is called by tidy" in saycan("remove", "gather")[2]
    assert saycan("remove", "../gather")[0] == 2
    assert saycan("remove", "tidy")[0] == saycan("remove", "gather")[0] == 0
    assert not list(tmp_path.glob("*.py"))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"format": 1', '"format": 2', "format"),
        ('"tried"', '"tired"', "tired: unknown key"),
        ('"tried": 8', '"tried": 8, "tried": 9', "twice"),
        ('"tried": 8', '"tried": print(8)', "malformed"),
        ("is in {container}", "is under {container}", "goal language"),
        ("container: Container", "container", "type of container"),
        ("container: Container", "bowl: Container", "both a parameter"),
        ("def gather", "def other", "function called gather"),
        ("def gather", "print(1)\ndef gather", "one function"),
        ("    for", "    import os\n    for", "import nothing"),
        ("blocks():", "blocks()", "line 16"),
        ('"calls": []', '"calls": ["gather"]', "circle"),
        ('"calls": []', '"calls": ["absent"]', "absent, which is missing"),
        ("Gathers", "x" * 20_000, "limit"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_file_is_named_with_its_cause(old, new, cause, tmp_path, saycan):
    (tmp_path / "gather.py").write_text(skill().text().replace(old, new))
    status, _, error = saycan("list")
    assert (status, cause in error) == (2, True), error


@pytest.mark.parametrize("ending", ["\r\n", "\r", "  \n"])
def test_a_file_as_other_editors_save_it_is_the_same_skill(ending, tmp_path):
    (tmp_path / "gather.py").write_bytes(skill().text().replace("\n", ending).encode("utf-8-sig"))
    assert skill_file.read(tmp_path / "gather.py") == skill()


@given(st.text(st.characters(categories=("L", "P", "S", "N")), min_size=1, max_size=40))
def test_whatever_a_model_says_stays_text_in_the_file(tmp_path_factory, words):
    task = "{container} " + words.replace("{", "(")
    written = replace(skill(task=task), description=words)
    read = skill_file.read(filled(tmp_path_factory.getbasetemp() / "any", written) / "gather.py")
    assert (read.code, read.header) == (written.code, written.header)


def test_a_write_that_is_cut_short_leaves_the_old_version(tmp_path, api, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    folder = open_folder(filled(tmp_path), api)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BadInputError, match="No space"):
        folder.keep(skill(body="home()"))
    assert (list(folder.shelf()), folder.shelf().problems) == ([skill()], {})


def test_retrieval_is_by_meaning_and_survives_a_damaged_index(tmp_path):
    tasks = [
        "stack",
        "line up",
        "swap",
        "count",
        "sort by colour",
        "shut",
        "take everything out of",
    ]
    many = [skill(f"skill_{n}", task=f"{task} the {{container}}") for n, task in enumerate(tasks)]
    for _ in range(2):
        found = index.Index(tmp_path).nearest("remove all things from the bowl", many)
        assert (len(found), found[0].name) == (5, "skill_6")
        (tmp_path / index.FILE).write_bytes((tmp_path / index.FILE).read_bytes()[:200])


def test_a_library_of_format_1_still_opens(api):
    shelf = open_folder(STORED / "skills-1", api).shelf()
    assert (len(shelf.skills), shelf.problems) == (2, {})
    for each in shelf:
        sandbox.check_types(shelf.program(each.name), api)
    assert {lesson.skill for lesson in Journal(STORED / "skills-1").lessons} >= shelf.skills.keys()


def test_the_examples_load_and_pass_the_type_check(api):
    shelf = open_folder(STORED.parent.parent / "examples/skills", api).shelf()
    assert (len(shelf.skills) >= 12, shelf.problems) == (True, {})
    for each in shelf:
        sandbox.check_types(shelf.program(each.name), api)
