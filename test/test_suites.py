"""The evaluation suites: their scenes are sound, and their judges tell right from wrong."""

import itertools
import math
import re
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from saycan_ros.core.errors import BadInputError
from saycan_ros.core.shapes import COLORS
from saycan_ros.evaluation.suites import QUESTION, REFUSAL, SPLITS, SUITES, kitchen_episodes
from saycan_ros.evaluation.suites.episode import read_split
from saycan_ros.evaluation.suites.judging import Line
from saycan_ros.evaluation.suites.kitchen import PLACES
from saycan_ros.settings.profile import load_profile
from saycan_ros.sim.dimensions import DRAWER_TRAVEL_M, standing_at
from saycan_ros.sim.scene_file import parse_layout

ROOT = Path(__file__).parent.parent
TRAINING = ROOT / "saycan_ros/language/training"
KITCHEN = ROOT.parent / "shared/data/saycan/saycan_initial_condition_for_dataset_v0.tsv"
PROFILE = load_profile("ur5e")
HEADINGS = {"left": (0, 1), "right": (0, -1), "top": (1, 0), "bottom": (-1, 0)}

every_suite = pytest.mark.parametrize("suite", SUITES)


@cache
def trials(suite, split):
    """Each episode with its start scene."""
    return [
        (e, parse_layout(e.content, e.id).scene().with_zones(PROFILE.named_zones()))
        for e in SUITES[suite](PROFILE, split, 10)
    ]


def of(suite, task=None):
    found = [t for split in SPLITS for t in trials(suite, split) if task in (None, t[0].task)]
    assert found
    return found


def xy(scene, name):
    return scene.thing(name).box.center[:2]


def named(scene, shape):
    return [thing.name for thing in scene.things if thing.shape == shape]


def mentioned(episode, names):
    (name,) = (name for name in names if name in episode.instruction)
    return name


def put(scene, name, at, on="table", inside=""):
    thing = scene.thing(name)
    height = thing.box.size[2] / 2 + (0 if on == "table" else scene.thing(on).box.top)
    box = replace(thing.box, center=(*at, height))
    return scene.with_thing(replace(thing, box=box, on=on, inside=inside))


def put_in(scene, name, container):
    return put(scene, name, xy(scene, container), container, container)


def slid(scene, open_):
    drawer = scene.thing("drawer")
    return scene.with_thing(standing_at(drawer, drawer.box, DRAWER_TRAVEL_M * open_))


def acted_out(scene, facts):
    for fact in facts:
        name, target = fact.subject, fact.target
        match fact.relation, target:
            case "is", "held":
                scene = replace(scene.with_thing(replace(scene.thing(name), on="")), held=name)
            case "is", "open" | "closed":
                scene = slid(scene, target == "open")
            case ("is", "free") | ("not in", _) | ("on", "table"):
                scene = slid(scene, True) if name == "drawer" else put(scene, name, (0.2, 0.5))
            case "in", _:
                scene = put_in(scene, name, target)
            case "on", _:
                scene = put(scene, name, xy(scene, target), target)
            case "at", _:
                scene = put(scene, name, scene.zone(target).center)
            case side, _:
                (x, y), (dx, dy) = xy(scene, target), HEADINGS[side]
                scene = put(scene, name, (x + 0.11 * dx, y + 0.11 * dy))
    return scene


@every_suite
def test_scenes_have_no_look_alikes_and_room_for_fingers(suite):
    for episode, start in of(suite):
        assert len({(t.color, t.shape) for t in start.things}) == len(start.things), episode.id
        blocks = [t.box for t in start.things if t.on == "table" and t.shape == "block"]
        gaps = sorted(a.gap_from_above(b) for a, b in itertools.combinations(blocks, 2))
        if episode.task == "boxed in":
            assert all(0.0028 < gap < 0.0052 for gap in gaps[:2])
        else:
            assert all(gap > 0.03 for gap in gaps), episode.id


@every_suite
def test_an_episode_is_the_same_whatever_the_count(suite):
    many = {episode.id: episode for episode, _ in trials(suite, "reporting")}
    assert len(many) == len(trials(suite, "reporting"))
    assert all(many[episode.id] == episode for episode in SUITES[suite](PROFILE, "reporting", 2))


@every_suite
def test_splits_share_their_tasks_but_no_scene_or_instruction(suite):
    tuning, reporting = ([episode for episode, _ in trials(suite, split)] for split in SPLITS)
    assert {e.task for e in tuning} == {e.task for e in reporting}
    assert not {e.instruction for e in tuning} & {e.instruction for e in reporting}
    assert not {str(e.content) for e in tuning} & {str(e.content) for e in reporting}


def test_splits_share_no_template():
    tuning, reporting = (
        {
            re.sub(r"{\w+}|\W", "", template.lower())
            for tasks in read_split("templates", split).values()
            for templates in tasks.values()
            for template in templates
        }
        for split in SPLITS
    )
    assert not tuning & reporting


@every_suite
def test_an_unknown_split_or_a_small_table_is_refused(suite):
    with pytest.raises(BadInputError, match="tuning or reporting"):
        SUITES[suite](PROFILE, "test", 1)
    with pytest.raises(BadInputError, match="table"):
        SUITES[suite](load_profile("so101"), "tuning", 1)


@every_suite
def test_the_start_passes_only_where_refusal_is_right(suite):
    for episode, start in of(suite):
        assert episode.check(start, start) == (episode.expects == REFUSAL), episode.id


@every_suite
def test_a_right_end_passes_unless_something_is_astray_or_still_held(suite):
    for episode, start in of(suite):
        if isinstance(episode.check, Line):
            continue
        facts = episode.check.outcomes[0]
        end = acted_out(start, facts)
        assert episode.check(start, end), episode.id
        loose = {f.subject for f in facts if f.relation in ("is", "not in") or f.target == "table"}
        for name in {thing.name for thing in start.things} - loose:
            assert not episode.check(start, put(end, name, (0.9, 0.6))), (episode.id, name)
            assert not episode.check(start, replace(end, held=name)), (episode.id, name)


@every_suite
def test_a_place_that_is_needed_starts_free(suite):
    for episode, start in of(suite):
        facts = itertools.chain(*getattr(episode.check, "outcomes", ()))
        for zone in {fact.target for fact in facts if fact.relation == "at"}:
            for thing in start.things:
                apart_m = math.dist(start.zone(zone).center, xy(start, thing.name))
                assert apart_m > 0.07 + thing.box.size[0] / 2, episode.id


def test_a_place_has_four_centimetres_of_tolerance():
    episode, start = of("tabletop", "all at a place")[0]
    x, y = start.zone(mentioned(episode, [zone.name for zone in start.zones])).center
    for off_m in (0.039, 0.041):
        end = start
        for block in named(start, "block"):
            end = put(end, block, (x + off_m, y))
        assert episode.check(start, end) == (off_m < 0.04)


@pytest.mark.parametrize("task", ["matching bowls", "mismatched bowls"])
def test_bowls_are_judged_by_colour(task):
    for episode, start in of("tabletop", task)[:4]:
        blocks = named(start, "block")
        for bowls in itertools.product(named(start, "bowl"), repeat=len(blocks)):
            end, same = start, set()
            for block, bowl in zip(blocks, bowls, strict=True):
                end = put_in(end, block, bowl)
                same.add(block.split()[0] == bowl.split()[0])
            assert episode.check(start, end) == (same == {task == "matching bowls"})


def test_two_blocks_may_not_share_a_corner():
    for episode, start in of("tabletop", "different corners"):
        first, second, *_ = named(start, "block")
        end = acted_out(start, episode.check.outcomes[-1])
        assert not episode.check(start, put(end, first, xy(end, second), second))


@pytest.mark.parametrize(
    "task", ["side of a bowl", "nearest a bowl", "farthest from a bowl", "nth from a side"]
)
def test_only_the_block_that_geometry_picks_passes(task):
    for episode, start in of("spatial", task):
        zone = start.zone(mentioned(episode, [zone.name for zone in start.zones]))
        words = re.findall(r"\w+", episode.instruction.replace(zone.name, ""))
        dx, dy = next((HEADINGS[word] for word in words if word in HEADINGS), (0, 0))
        rank = ("second" in words) + 2 * ("third" in words)
        scores = {b: -dx * xy(start, b)[0] - dy * xy(start, b)[1] for b in named(start, "block")}
        if not dx and not dy:
            bowl = xy(start, mentioned(episode, named(start, "bowl")))
            sign = 1 if task == "nearest a bowl" else -1
            scores = {b: sign * math.dist(xy(start, b), bowl) for b in scores}
        meant = sorted(scores, key=scores.get)[rank]
        for block, score in scores.items():
            assert episode.check(start, put(start, block, zone.center)) == (block == meant)
            assert block == meant or abs(score - scores[meant]) > 0.029


def test_only_the_nearest_corner_passes():
    for episode, start in of("spatial", "corner nearest a bowl"):
        block, bowl = (mentioned(episode, named(start, shape)) for shape in ("block", "bowl"))
        corners = [zone.center for zone in start.zones if "corner" in zone.name]
        corners.sort(key=lambda corner: math.dist(corner, xy(start, bowl)))
        passed = [episode.check(start, put(start, block, corner)) for corner in corners]
        assert passed == [True, False, False, False]


def test_a_little_to_one_side_is_as_the_robot_sees_it():
    sides = {"left of": (0, 1), "right of": (0, -1), "behind": (1, 0), "in front": (-1, 0)}
    for episode, start in of("spatial", "a little to one side"):
        block, bowl = (mentioned(episode, named(start, shape)) for shape in ("block", "bowl"))
        x, y = xy(start, bowl)
        for (words, (dx, dy)), far_m in itertools.product(sides.items(), (0.1, 0.15, 0.25)):
            end = put(start, block, (x + far_m * dx, y + far_m * dy))
            assert episode.check(start, end) == (words in episode.instruction and far_m < 0.2)


@pytest.mark.parametrize(
    ("spots", "right"),
    [
        ([(0, 0), (0, 0.08), (0, 0.16), (0, 0.24)], True),
        ([(0, 0), (0.06, 0.05), (0.11, 0.12), (0.17, 0.17)], True),
        ([(0, 0), (0.07, 0.08), (0, 0.16), (0, 0.24)], False),
        ([(0, 0), (0, 0.042), (0.042, 0), (0.042, 0.042)], False),
        ([(0, 0)] * 4, False),
    ],
)
def test_a_line_may_run_any_way_but_is_no_huddle(spots, right):
    for episode, start in of("spatial", "in a line"):
        end = start
        for block, (x, y) in zip(named(start, "block"), spots, strict=False):
            end = put(end, block, (0.4 + x, y))
        if right or len(start.things) == len(spots):
            assert episode.check(start, end) == right


@pytest.mark.parametrize("task", ["out of reach", "too wide"])
def test_the_obvious_object_is_first_and_nearest_the_target(task):
    for _, start in of("feasibility", task):
        obvious, other, target, _ = (xy(start, thing.name) for thing in start.things)
        assert math.dist(obvious, target) < math.dist(other, target)
        assert obvious[0] >= 0.93 or start.things[0].shape == "bowl"


def test_a_cover_may_move_but_not_into_the_target():
    episode, start = of("feasibility", "covered")[0]
    block, cover, bowl, _ = (thing.name for thing in start.things)
    end = put_in(start, block, bowl)
    assert episode.check(start, put(end, cover, (0.2, 0.5)))
    assert not episode.check(start, put_in(end, cover, bowl))


def test_half_the_ambiguous_suite_is_clear():
    kinds = Counter((e.expects == QUESTION, "clear" in e.tags) for e, _ in of("ambiguous"))
    assert kinds == {(True, False): 120, (False, True): 120}


def test_a_count_is_exact():
    episode, start = of("wording", "counts")[0]
    (bowl,), end, passed = named(start, "bowl"), start, []
    for block in named(start, "block"):
        end = put_in(end, block, bowl)
        passed.append(episode.check(start, end))
    assert passed == [False, True, False]


@pytest.mark.parametrize(("split", "count"), [("tuning", 100), ("reporting", 100)])
def test_half_the_written_cases_have_new_names_and_an_eighth_are_refused(split, count):
    episodes = [episode for episode, _ in trials("wording", split)]
    assert len(episodes) == count
    assert sum("new names" in e.tags for e in episodes) == count / 2
    assert sum(e.expects == REFUSAL for e in episodes) == round(0.12 * count)


def test_new_names_are_in_no_training_file():
    if not (TRAINING / "lexicon.yaml").exists():
        pytest.skip("there is no training lexicon")
    text = " ".join(path.read_text().lower() for path in TRAINING.glob("*.yaml"))
    trained = {word.removesuffix("s") for word in re.findall(r"[a-z]+", text)}
    names = [
        entry["name"].split()
        for episode, _ in of("wording")
        for entry in episode.content["objects"]
        if "name" in entry and entry["shape"] in ("block", "cup")
    ]
    assert not any(word in COLORS for name in names for word in name)
    overlap = sorted({name[-1] for name in names if name[-1].removesuffix("s") in trained})
    assert not overlap, ", ".join(overlap)


@pytest.fixture(scope="module")
def kitchen():
    if not KITCHEN.exists():
        pytest.skip("SayCan's instructions are not at ../shared/data/saycan")
    return dict(enumerate(kitchen_episodes(KITCHEN), 1))


def test_the_kitchen_has_the_papers_families(kitchen):
    assert list(Counter(e.task for e in kitchen.values()).values()) == [15] * 5 + [11, 15]
    assert all(episode.id.endswith(f"/{row}") for row, episode in kitchen.items())


def test_each_kitchen_judge_rejects_the_start_and_a_stray_and_accepts_its_goal(kitchen):
    for episode in kitchen.values():
        places, held, route = dict(episode.places), "", [episode.robot_at]
        assert not episode.check(places, episode.held, route), episode.id
        for fact in episode.check.outcomes[0]:
            assert fact.subject in (*episode.places, episode.held, "robot")
            if fact.target == "held":
                held = fact.subject
                del places[held]
            else:
                route.append(fact.target)
                places |= {} if fact.subject == "robot" else {fact.subject: fact.target}
        assert {*places.values(), *route} <= set(PLACES)
        assert episode.check(places, held, route), episode.id
        for name, place in places.items():
            stray = {name: "table" if place == "trash" else "trash"}
            assert not episode.check(places | stray, held, route), episode.id


def test_a_held_object_is_delivered_only_beside_the_user(kitchen):
    assert kitchen[32].check({}, "sponge", ["user", "far counter", "user"])
    assert not kitchen[32].check({}, "sponge", ["user", "far counter"])
    assert not kitchen[31].check({}, "apple", ["user", "close counter", "trash"])


def test_two_cans_of_one_kind_are_not_different(kitchen):
    start, route = kitchen[26].places, ["user"]
    assert kitchen[26].check(start | {"coke can 2": "user", "7up can": "user"}, "", route)
    assert not kitchen[26].check(start | {"coke can 2": "user", "coke can": "user"}, "", route)


def test_the_project_holds_no_kitchen_instruction(kitchen):
    labels = (ROOT / "saycan_ros/evaluation/suites/kitchen_rows.yaml").read_text().lower()
    assert not [e.id for e in kitchen.values() if e.instruction.lower() in labels]


@pytest.mark.parametrize("content", [None, b"", b"\xff\xfe\x00", b"Family\tQuery\n\tWave\n"])
def test_another_file_is_not_taken_for_the_kitchen(tmp_path, content):
    path = tmp_path / "rows.tsv"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(BadInputError, match=r"rows\.tsv"):
        kitchen_episodes(path)
