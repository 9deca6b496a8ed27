"""Bags: written by the real nodes, and read by us, by others, and after mishaps."""

import html.parser
import json
import os
import resource
import shutil
import signal
import subprocess
import urllib.request
from dataclasses import replace
from pathlib import Path

import cv2
import pytest
import yaml
from diagnostic_msgs.msg import DiagnosticArray
from mcap.reader import make_reader
from mcap_ros2.decoder import DecoderFactory
from rclpy.serialization import serialize_message
from rosbags.rosbag2 import CompressionFormat, CompressionMode, Reader, StoragePlugin, Writer
from visualization_msgs.msg import Marker, MarkerArray

from benchmarks.lab import SAYCAN, lab
from benchmarks.scripted import ScriptedLanguage, Silent
from saycan_ros.cli.main import main
from saycan_ros.cli.value.shared import usable_trials
from saycan_ros.core.decision import SayScore
from saycan_ros.core.errors import BadInputError
from saycan_ros.core.record import Record
from saycan_ros.core.scene import Scene, Zone
from saycan_ros.planning.replay import replay
from saycan_ros.review import rebuilding
from saycan_ros.ros import names
from saycan_ros.ros.bag_reader import Bag
from saycan_ros.ros.bag_writer import BagWriter
from saycan_ros.ros.convert import to_msg
from saycan_ros.ros.host import wait_until
from saycan_ros.ros.markers import markers
from saycan_ros.ros.processes import Processes
from saycan_ros.ros.stack import commands, rviz_topics
from saycan_ros.settings.files import CONFIG_DIR
from saycan_ros.settings.profile import load_profile

STORED = Path(__file__).with_name("stored")
ODD = "<b>odd</b> & co"
TABLE = {"objects": [
    {"shape": "block", "color": "red", "at": [0.45, -0.15], "material": "steel", "oil": 1},
    {"shape": "block", "color": "green", "at": [0.6, -0.1], "name": ODD},
    {"shape": "block", "color": "pink", "at": [0.4, 0.0]},
    {"shape": "tray", "color": "blue", "at": [0.55, 0.15]},
]}  # fmt: skip
TASKS = (
    f"in({ODD}, blue tray); in(pink block, blue tray) <script>document.title='owned'</script>",
    "holding(red block) or holding(pink block)",
    "holding(pink block) or holding(red block)",
)
RECORDS = {"/saycan/record": "saycan_ros/msg/Record"}


@pytest.fixture(scope="module")
def nodes(tmp_path_factory):
    """Three tasks: two steps; an answered question and a slip; and a question left open."""
    folder = tmp_path_factory.mktemp("bags")
    (folder / "table.yaml").write_text(yaml.safe_dump(TABLE))
    (folder / "robot.yaml").write_text(
        "base: ur5e\nkeep_out: [{name: lamp, min: [0.7, 0.5, 0], max: [0.8, 0.6, 0.3]}]\n"
        "simulation: {limits: {joint_timeout: 1, camera_timeout: 3}}\n"
    )
    settings = {"scene": folder / "table.yaml", "record": folder / "bag", "max_tries": 1}
    with lab(
        folder / "robot.yaml", also=["monitor"], fast=True, heartbeat_timeout=1.0,
        **{name: str(value) for name, value in settings.items()},
    ) as running:  # fmt: skip
        running.bag, running.heard = folder / "bag", {MarkerArray: [], DiagnosticArray: []}
        for kind, name in ((MarkerArray, names.MARKERS), (DiagnosticArray, names.DIAGNOSTICS)):
            topic = running.host.public(name)
            running.host.node.create_subscription(kind, topic, running.heard[kind].append, 50)
        assert wait_until(lambda: all(running.heard.values()), 30)
        outcomes = [
            running.client.follow(running.send(task, can_answer=True), Silent(answer)).outcome
            for task, answer in zip(TASKS, (None, 0, None), strict=True)
        ]
        assert outcomes == ["succeeded", "failed", "needs_help"], running.logs()
        assert wait_until(lambda: len(records_of(running.bag)) == 8, 20)
        yield running


@pytest.fixture(scope="module")
def bag(nodes, tmp_path_factory):
    """As SIGKILL leaves it."""
    nodes.kill("recorder")
    return Path(shutil.copytree(nodes.bag, tmp_path_factory.mktemp("kept") / "bag"))


@pytest.fixture
def saycan(monkeypatch, capsys, tmp_path):
    """The command, with the stand-in that the bag's nodes had for a language model."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(rebuilding, "load_language", lambda *_: ScriptedLanguage())
    return lambda *words: (main(list(map(str, words))), *capsys.readouterr())


def records_of(path):
    return [stored.value() for stored in Bag(path, print).messages(Record)]


def rewritten(bag, path, storage, keep=lambda _: True, packing=CompressionMode.NONE):
    """By another library, as `ros2 bag convert` would."""
    writer = Writer(path, version=9, storage_plugin=storage)
    writer.set_compression(packing, CompressionFormat.ZSTD)
    with Reader(bag) as reader, writer:
        twins = {
            c.id: writer.add_connection(c.topic, c.msgtype, msgdef=c.msgdef.data, rihs01=c.digest)
            for c in reader.connections
        }
        for connection, time_ns, data in reader.messages():
            if keep(connection.topic):
                writer.write(twins[connection.id], time_ns, data)
    return path


def test_the_markers_show_things_by_can_zones_keep_outs_the_path_and_the_task(nodes):
    shown = [marker for array in nodes.heard[MarkerArray] for marker in array.markers]
    assert {marker.ns for marker in shown} >= {
        "things", "labels", "zones", "keep-outs", "path", "grasp", "task",
    }  # fmt: skip
    assert {f"{ODD} 1.00", "blue tray 0.00"} <= {marker.text for marker in shown}
    grasp = next(marker for marker in shown if marker.ns == "grasp").points
    middle = [(grasp[0].x + grasp[3].x) / 2, (grasp[0].y + grasp[3].y) / 2]
    assert middle == pytest.approx([0.4, 0.0], abs=0.003)
    assert all(array.markers[0].action == Marker.DELETEALL for array in nodes.heard[MarkerArray])
    said = {(s.name, s.message) for array in nodes.heard[DiagnosticArray] for s in array.status}
    assert {("saycan: nodes", "all are running"), ("saycan: arm", "performing a step")} <= said


def test_a_markers_text_keeps_to_the_characters_of_rvizs_font():
    scene = Scene(zones=(Zone("caf\xe9\u2019s side", (0.5, 0.0)),))
    shown = markers("base_link", load_profile("ur5e"), scene, None, None).markers
    assert [marker.text for marker in shown if marker.text] == ["caf??s side"]


def test_every_topic_and_frame_of_the_rviz_file_is_published(nodes):
    manager = yaml.safe_load((CONFIG_DIR / "saycan.rviz").read_text())["Visualization Manager"]
    where = rviz_topics(names.SIM, nodes.profile.arm.description)
    kinds = {"RobotModel": "String", "MarkerArray": "MarkerArray", "Image": "Image"}
    for display in manager["Displays"][1:]:
        wanted = display.get("Topic") or display["Description Topic"]
        (publisher,) = nodes.host.node.get_publishers_info_by_topic(where[wanted["Value"]])
        assert publisher.topic_type.endswith(kinds[display["Class"].partition("/")[2]])
        offered = publisher.qos_profile
        assert offered.reliability.name == wanted["Reliability Policy"].upper()
        assert offered.durability.name == wanted["Durability Policy"].upper().replace(" ", "_")
    assert all(nodes.host.node.count_publishers(where[topic]) for topic in ("/tf", "/tf_static"))
    frames = {marker.header.frame_id for marker in nodes.heard[MarkerArray][-1].markers}
    assert frames == {manager["Global Options"]["Fixed Frame"]} == {nodes.profile.frame}


def test_another_library_decodes_a_killed_bag_and_finds_no_command_in_it(bag):
    with (bag / "saycan_0.mcap").open("rb") as file:
        reader = make_reader(file, validate_crcs=True, decoder_factories=[DecoderFactory()])
        found = [
            (channel.topic, message) for _, channel, _, message in reader.iter_decoded_messages()
        ]
    assert {topic.rpartition("/")[2] for topic, _ in found} == {
        "record", "exposure", "route", "markers", "scores", "diagnostics",
    }  # fmt: skip
    first = next(message for topic, message in found if topic == "/saycan/record")
    assert first.situation.instruction == TASKS[0]
    assert json.loads(first.setup).keys() >= {"language", "value", "planner", "perception", "urdf"}


def test_each_decision_replays_to_the_same_choice(bag, saycan):
    status, out, _ = saycan("replay", bag, "--json")
    found = json.loads(out)
    assert (status, len(found["decisions"]), len(found["readings"])) == (0, 5, 1)
    assert all(row["recorded"] == row["replayed"] for row in found["decisions"] + found["readings"])
    assert [record.ahead is not None for record in records_of(bag)[:3]] == [False, True, True]


def test_a_replay_says_what_the_learned_value_would_have_changed(bag, saycan):
    status, out, _ = saycan("replay", bag, "--value", "shipped")
    assert status == 0
    assert "differs  pick up the red block  ->  (no step)" in out
    assert "the red block looks hard to hold" in out


def test_a_replay_looks_at_the_frames_again_for_a_perception_setting(bag, saycan):
    _, out, _ = saycan("replay", bag, "--set", "labels=pink block=dice", "--end", 0)
    assert f"the scene has lost {ODD}, pink block, and gained dice, green block" in out


def test_two_steps_within_rounding_are_a_tie(bag, saycan):
    class Rounds(ScriptedLanguage):
        def say(self, situation, options, weights):
            return [SayScore(0.01 * (1 + 1e-4 * ("odd" in step.text))) for step in options]

    record = records_of(bag)[0]
    decider = rebuilding.Rebuilder({}, print).decider(record)
    assert replay(record, replace(decider, language=Rounds())).verdict == "tie"


def test_a_bag_cannot_choose_a_server(bag, saycan):
    record = records_of(bag)[0]
    setup = json.loads(record.setup)
    setup["language"]["settings"]["model"] = "http://127.0.0.1:9/v1"
    with pytest.raises(BadInputError, match="give --model"):
        rebuilding.Rebuilder({}, print).decider(replace(record, setup=json.dumps(setup)))


def test_sqlite_and_split_bags_and_the_middle_of_one_give_the_same_records(bag, tmp_path, saycan):
    records = records_of(bag)
    assert records_of(rewritten(bag, tmp_path / "db", StoragePlugin.SQLITE3)) == records
    (tmp_path / "split").mkdir()
    for number, part in ((2, records[:2]), (10, records[2:])):
        writer = BagWriter(tmp_path / str(number), RECORDS)
        for record in part:
            writer.write("/saycan/record", 1, serialize_message(to_msg(record)))
        writer.close()
        (tmp_path / f"{number}/saycan_0.mcap").rename(tmp_path / f"split/mine_{number}.mcap")
    assert records_of(tmp_path / "split") == records
    rows = json.loads(saycan("replay", tmp_path / "split/mine_10.mcap", "--json")[1])["decisions"]
    assert (rows[0]["step"], rows[0]["replayed"]) == (3, "done")


@pytest.mark.parametrize("storage", StoragePlugin)
@pytest.mark.parametrize("packing", [CompressionMode.FILE, CompressionMode.MESSAGE])
def test_a_compressed_bag_gives_the_same_records(tmp_path, storage, packing):
    records, writer = records_of(STORED / "bag-1.mcap"), BagWriter(tmp_path / "plain", RECORDS)
    for record in records:
        writer.write("/saycan/record", 1, serialize_message(to_msg(record)))
    writer.close()
    packed = rewritten(tmp_path / "plain", tmp_path / "packed", storage, packing=packing)
    assert records_of(packed) == records != []
    (tmp_path / "plain/saycan_0.mcap.zstd").write_bytes(b"a compression that was cut short")
    assert records_of(tmp_path / "plain") == records


def test_a_cut_off_bag_is_read_up_to_the_cut_and_says_so(bag, tmp_path, saycan):
    whole = (bag / "saycan_0.mcap").read_bytes()
    (tmp_path / "cut.mcap").write_bytes(whole[: len(whole) // 2])
    status, _, error = saycan("report", tmp_path / "cut.mcap")
    assert (status, "damaged or cut off" in error) == (0, True)
    assert 0 < len(records_of(tmp_path / "cut.mcap")) < 8


@pytest.mark.parametrize("command", ["replay", "report"])
def test_what_is_no_bag_of_ours_is_named(bag, command, tmp_path, saycan):
    other = rewritten(bag, tmp_path / "other", StoragePlugin.MCAP, lambda t: t == "/diagnostics")
    (tmp_path / "noise.mcap").write_bytes(os.urandom(999))
    causes = {
        other: "no topic",
        "noise.mcap": "damaged",
        "absent": "no such",
        CONFIG_DIR: "not a bag",
    }
    for path, cause in causes.items():
        status, _, error = saycan(command, path)
        assert (status, cause in error) == (2, True), error


def test_a_full_disk_leaves_a_whole_bag(bag, tmp_path):
    data = serialize_message(to_msg(records_of(bag)[0]))
    writer, before = (
        BagWriter(tmp_path / "full", RECORDS),
        resource.getrlimit(resource.RLIMIT_FSIZE),
    )
    writer.write("/saycan/record", 1, data)
    size = (file := tmp_path / "full/saycan_0.mcap").stat().st_size
    resource.setrlimit(resource.RLIMIT_FSIZE, (size + 1000, before[1]))
    try:
        with pytest.raises(OSError, match="too large"):
            writer.write("/saycan/record", 2, data)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    with file.open("rb") as opened, Reader(file.parent) as reader:
        assert len(list(make_reader(opened).iter_messages())) == reader.message_count == 1


def test_an_existing_bag_is_never_overwritten(bag, saycan):
    for command in (("run", "--sim", "go home"), ("up", "workstation")):
        status, _, error = saycan(*command, "--record", bag)
        assert (status, "never overwritten" in error) == (2, True)


def test_a_bags_steps_are_trials(bag):
    assert [trial.ok for trial in usable_trials([bag, bag / "saycan_0.mcap"])] == [
        True,
        True,
        False,
    ]


def test_playing_a_bag_beside_an_enabled_arm_moves_nothing(nodes, bag, tmp_path):
    before, heard, node = nodes.truth().travelled_rad, [], nodes.host.node
    node.create_subscription(MarkerArray, f"{names.REPLAY}/{names.MARKERS}", heard.append, 50)
    player = commands("replay", {"bag": str(bag), "speed": 20, "rviz": False})
    with Processes(player, {"ROS_DOMAIN_ID": nodes.environment["ROS_DOMAIN_ID"]}, tmp_path) as up:
        assert wait_until(
            lambda: any(m.ns == "path" for a in heard for m in a.markers), 60, up.check
        )
        topics = {
            name for name, _ in node.get_publisher_names_and_types_by_node("player", names.REPLAY)
        }
    assert {t for t in topics if "saycan" in t} == {
        "/saycan_replay/markers",
        "/saycan_replay/scores",
    }
    assert nodes.status.permit
    assert nodes.truth().travelled_rad == pytest.approx(before, abs=1e-3)


def test_the_report_shows_in_a_browser_and_its_text_stays_text(bag, saycan, tmp_path):
    if not shutil.which("chromium"):
        pytest.skip("chromium is not installed")
    assert saycan("report", bag)[0] == saycan("report", bag)[0] == 0
    flags = ["headless", "disable-gpu", "disable-background-networking", "disable-component-update"]
    flags += ["no-first-run", f"user-data-dir={tmp_path}", *["no-sandbox"] * (os.geteuid() == 0)]
    command = ["chromium", *(f"--{flag}" for flag in flags), "--dump-dom"]
    page = subprocess.run(
        [*command, (tmp_path / "bag.html").as_uri()],
        capture_output=True, text=True, timeout=120, check=True,
    ).stdout  # fmt: skip
    tags, texts, parser = [], [], html.parser.HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.handle_data = texts.append
    parser.feed(page)
    assert not any(tag == "script" for tag, _ in tags)
    assert all(given.get("href", "#").startswith(("#", "data:")) for _, given in tags)
    assert sum(tag == "image" for tag, _ in tags) == 9
    for expected in (TASKS[0], f"put the {ODD} in the blue tray", "slipped", "Which do you mean?"):
        assert expected in "".join(texts)


def test_a_report_replaces_no_other_file(bag, saycan, tmp_path):
    (tmp_path / "bag.html").write_text("mine")
    assert saycan("report", bag)[0] == 2
    assert (tmp_path / "bag.html").read_text() == "mine"


def test_the_simulator_can_be_watched_and_filmed(nodes, tmp_path):
    command = [SAYCAN, "watch", "--video", tmp_path / "it.mp4"]
    with subprocess.Popen(
        command, env=nodes.environment, stderr=subprocess.PIPE, text=True
    ) as watch:
        try:
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with opener.open(watch.stderr.readline().split()[-1], timeout=30) as stream:
                assert b"image/jpeg" in stream.read(100)
            assert nodes.run("parked()").outcome == "succeeded"
        finally:
            watch.send_signal(signal.SIGINT)
        assert watch.stderr.read() == "saycan: interrupted\n"
    ok, frame = cv2.VideoCapture(str(tmp_path / "it.mp4")).read()
    assert (watch.returncode, ok, frame.shape) == (130, True, (400, 960, 3))


def test_a_bag_of_format_1_still_opens(saycan):
    decided, *_, ended = records_of(STORED / "bag-1.mcap")
    assert (decided.decision.chosen.step.skill, ended.result.outcome) == ("put_in", "succeeded")
    assert saycan("report", STORED / "bag-1.mcap")[0] == 0
