"""From a restatement in the goal language to readings. The model's part is given here."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from saycan_ros.core.errors import NeedsHelpError, RefusedError
from saycan_ros.core.goal import describe
from saycan_ros.core.scene import Scene, Thing
from saycan_ros.language import syntax
from saycan_ros.language.adapter import Card
from saycan_ros.language.reader import Reader
from saycan_ros.planning.settle import settle
from saycan_ros.settings.profile import load_profile
from saycan_ros.sim.scene_file import parse_layout

ZONES = load_profile("ur5e").named_zones()
CARD = Card(base="any", skills=(), threshold=0.2)


def table(*objects):
    entries = [
        {"color": name.split()[0], "shape": name.split()[1]}
        | (at if isinstance(at, dict) else {"at": at})
        for name, at in objects
    ]
    return parse_layout({"objects": entries}, "test").scene().with_zones(ZONES)


SCENE = table(
    ("red block", [0.40, 0.20]), ("green block", [0.40, 0.05]), ("blue block", [0.40, -0.15]),
    ("red bowl", [0.58, 0.12]), ("green bowl", [0.58, -0.12]), ("pink cup", [0.70, 0.0]),
)  # fmt: skip


class Told:
    """A Backend that restates as it is told to, and knows the kinds that it is given."""

    scores = True

    def __init__(self, lines, kinds):
        self._lines, self._kinds = lines, kinds

    def fork(self):
        return self

    def write(self, *_):
        return {f" {line}\n": chance for line, chance in self._lines.items()}

    def is_word(self, word):
        return word in ("cap", "cork")

    def choices(self, prefix, questions, answers):
        chances = (
            max(
                (
                    p
                    for pair, p in self._kinds.items()
                    if "wanted: {}. found: {}?".format(*pair) in q
                ),
                default=0.001,
            )
            for q in questions
        )
        return [[math.log(chance), math.log(1 - chance)] for chance in chances]


def understand(lines, scene=SCENE, kinds=None, said=None):
    lines = {lines: 0.95} if isinstance(lines, str) else lines
    return Reader(Told(lines, kinds or {}), CARD).read(said or " ".join(lines), scene)


def goal(line, scene=SCENE, **more):
    understanding = understand(line, scene, **more)
    assert understanding.sure, understanding
    return describe(settle(understanding.readings[0].wishes, (), lambda _: 0.0))


@pytest.mark.parametrize(
    ("noun", "name"),
    [
        ("cup", "pink cup"),
        ("blue thing", "blue block"),
        ("red thing", "red block"),
        ("gren blokc", "green block"),
        ("block (left)", "red block"),
        ("block (second right)", "green block"),
        ("block (middle)", "green block"),
        ("block (nearest green bowl)", "blue block"),
        ("block (far from green bowl)", "red block"),
        ("block (left of red bowl)", "red block"),
        ("block (between red block, blue block)", "green block"),
        ("block (same color as bowl (right))", "green block"),
        ("block (not red) (not green)", "blue block"),
        ("thing (back)", "pink cup"),
        ("purple block", "purple block"),
    ],
)
def test_a_noun_names_one_thing(noun, name):
    assert goal(f"{noun} is held") == f"holding({name})"


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("cup is on red bowl", "in(pink cup, red bowl)"),
        ("cup is at upper left corner", "at(pink cup, top left corner)"),
        ("cup is at corner (nearest red block)", "at(pink cup, bottom left corner)"),
        ("cup is held; cup is at center", "at(pink cup, middle)"),
        ("cup is left of red bowl", "by(pink cup, 12 cm left of the red bowl)"),
        ("cup is 15 cm behind red block", "by(pink cup, 15 cm behind the red block)"),
        (
            "all blocks (not blue) is in a bowl (same color)",
            "in(red block, red bowl), in(green block, green bowl)",
        ),
        ("red block is in a bowl (other color)", "in(red block, green bowl)"),
        (
            "two blocks (right) is in red bowl",
            "in(green block, red bowl), in(blue block, red bowl)",
        ),
        (
            "blue block, red block is stacked at left side",
            "at(blue block, left side), on(red block, blue block)",
        ),
        ("all blocks is on green block", "on(red block, green block), on(blue block, red block)"),
        (
            "red block is in red bowl; all block (rest) is in green bowl",
            "in(red block, red bowl), in(green block, green bowl), in(blue block, green bowl)",
        ),
        ("robot is home", "parked()"),
        ("all blocks (left) is in red bowl", "in(red block, red bowl), in(green block, red bowl)"),
        ("something green is in green bowl", "in(green block, green bowl)"),
        (
            "cup is in red bowl; blue block is in bowl (with cup)",
            "in(pink cup, red bowl), in(blue block, red bowl)",
        ),
        (
            "red block is at top right corner; cup is at side (nearest red block)",
            "at(red block, top right corner), at(pink cup, right side)",
        ),
    ],
)
def test_clauses_become_relations(line, meant):
    assert goal(line) == meant


def targets(line):
    return [r.args[1] for r in settle(understand(line).readings[0].wishes, (), lambda _: 0.0)]


def test_places_are_shared_or_kept_apart_as_asked():
    assert len(set(targets("all blocks is at different corners"))) == 3
    assert len(set(targets("all blocks is at a corner"))) == 1
    assert sorted(targets("a block is in each bowl")) == ["green bowl", "red bowl"]
    rest = "all blocks (rest) is in green bowl"
    assert targets(f"two blocks is in red bowl; {rest}") == ["red bowl", "red bowl", "green bowl"]
    assert targets(f"red block is at a corner; {rest}")[1:] == ["green bowl"] * 2
    with pytest.raises(RefusedError, match="not enough"):
        targets("all blocks is in different bowls")


def test_a_line_is_straight_and_clear_of_other_things():
    wanted = understand("all blocks is in a line").readings[0].wishes[0].ways[0].relations
    spots = [
        [a + b for a, b in zip(SCENE.center_of(r.args[1]), r.offset, strict=True)] for r in wanted
    ]
    assert min(max(axis) - min(axis) for axis in zip(*spots, strict=True)) < 0.011
    assert all(math.dist(s, SCENE.center_of("red bowl")) > 0.1 for s in spots)


def test_one_more_means_one_that_is_not_there_yet():
    scene = table(
        ("red bowl", [0.5, 0.1]), ("red block", {"inside": "red bowl"}), ("blue block", [0.4, -0.1])
    )
    assert (
        goal("a block is in bowl", scene)
        == goal("block is in bowl", scene)
        == "in(blue block, red bowl)"
    )


def test_taking_one_out_means_one_that_is_in():
    scene = table(
        ("red bowl", [0.5, 0.1]), ("blue block", [0.4, -0.1]), ("red block", {"inside": "red bowl"})
    )
    assert goal("a block is out", scene) == "on(red block, table)"
    assert goal("block (nearest bowl) is in bowl", scene) == "in(blue block, red bowl)"


def test_the_model_says_which_things_are_of_a_kind():
    scene = Scene((Thing("fork"), Thing("spoon"), Thing("pen"), Thing("cutlery tray", "tray")))
    kinds = {("cutlery", "fork"): 0.99, ("cutlery", "spoon"): 0.98}
    assert (
        goal("all cutlery is in tray", scene, kinds=kinds)
        == "in(fork, cutlery tray), in(spoon, cutlery tray)"
    )
    assert (
        goal("everything (not cutlery) is in tray", scene, kinds=kinds) == "in(pen, cutlery tray)"
    )
    doubtful = understand("all cutlery is in tray", scene, kinds | {("cutlery", "pen"): 0.4})
    assert (doubtful.sure, [len(r.wishes) for r in doubtful.readings]) == (False, [2, 3])


@pytest.mark.parametrize(
    ("lines", "count"),
    [
        ("block is in red bowl", 3),
        ("cup is in bowl", 2),
        ("cup is at place", 2),
        ("pink cap is in red bowl", 1),
        ({"cup is in red bowl": 0.5, "cup is in green bowl": 0.4}, 2),
        ({"cup is in red bowl": 0.4}, 1),
    ],
)
def test_doubt_leads_to_a_question(lines, count):
    understanding = understand(lines)
    assert (understanding.sure, len(understanding.readings)) == (False, count)


@pytest.mark.parametrize(("chance", "sure"), [(0.8, False), (0.95, True)])
def test_leaving_out_a_thing_that_was_named_takes_near_certainty(chance, sure):
    said = "hold the block nearest the green bowl"
    assert understand({"block (left) is held": chance}, said=said).sure == sure
    assert understand({"block (nearest green bowl) is held": chance}, said=said).sure


def test_look_alikes_are_asked_about_unless_numbered():
    twins = table(("red block", [0.4, 0.1]), ("red block", [0.4, -0.1]))
    assert not understand("red block is held", twins).sure
    assert goal("red block 2 is held", twins) == "holding(red block 2)"


def test_restatements_that_mean_the_same_are_one_reading():
    assert understand({"pink cup is in red bowl": 0.5, "pink cup is on red bowl": 0.4}).sure


@pytest.mark.parametrize("word", ["cork", "spool"])
def test_a_name_one_letter_off_is_not_taken_for_another_thing_unasked(word):
    understanding = understand(f"{word} is held", Scene((Thing("fork"), Thing("spoon"))))
    assert not understanding.sure


def test_what_a_shut_drawer_hides_is_read_after_opening_it():
    scene = table(("brown drawer", [0.35, -0.4]), ("red bowl", [0.5, 0.1]))
    for line in ("everything (at drawer) is out", "block is in bowl"):
        assert understand(line, scene).readings[0].provisional
        assert goal(line, scene) == "open(drawer)"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("none", "no task for this arm"),
        ("four blocks is in red bowl", "I see only"),
        ("all trays is at middle", "nothing that I see fits"),
        ("cup (at red bowl) is out", "nothing that I see fits"),
        ("everything (not banana) is in red bowl", "which is the banana"),
        ("cup is in red bowl; cup is in green bowl", "undoes"),
        ("cup, red block is held", "one thing at a time"),
        ("red block, blue block is swapped with cup", "two things"),
        ("cup is at a corner; red block is at corner (nearest cup)", "where the pink cup is"),
        ("all blocks is in a bowl (same color)", "for the blue block"),
        ("cup is at user", "hand things to people"),
        ("robot is at left side", "fixed to the table"),
    ],
)
def test_a_request_with_no_reading_is_refused(line, cause):
    with pytest.raises(RefusedError, match=cause):
        understand(line)


def test_a_restatement_that_brings_in_a_name_is_dropped():
    with pytest.raises(RefusedError, match="did not understand"):
        understand("cup is in red bowl", said="put the cup away")


NOUNS = st.recursive(
    st.builds(
        "{}{}".format,
        st.sampled_from(["", "a ", "all ", "two ", "each ", "different "]),
        st.sampled_from(
            [
                "block",
                "red block",
                "bowls",
                "thing",
                "corner",
                "table",
                "itself",
                "place",
                "line",
                "robot",
                "zork",
                "?",
                "red",
            ]
        ),
    ),
    lambda noun: st.builds(
        "{} ({})".format,
        noun,
        st.one_of(
            st.sampled_from(
                [
                    *syntax.ENDS,
                    "middle",
                    "third far",
                    "nearest",
                    "empty",
                    "held",
                    "rest",
                    "same color",
                ]
            ),
            st.builds(
                "{} {}".format,
                st.sampled_from(["not", "at", "with", "nearest", "behind", "other color as"]),
                noun,
            ),
            st.builds("between {}, {}".format, noun, noun),
        ),
    ),
    max_leaves=3,
)
CLAUSES = st.builds(
    "{} is {}".format,
    NOUNS,
    st.one_of(
        st.sampled_from(["held", "open", "out", "home", "stacked"]),
        st.builds(
            "{} {}".format,
            st.sampled_from(["in", "on", "at", "stacked at", "left of", "next to", "swapped with"]),
            NOUNS,
        ),
        st.builds("between {}, {}".format, NOUNS, NOUNS),
    ),
)


@settings(max_examples=400)
@given(st.lists(CLAUSES, min_size=1, max_size=2), st.booleans())
def test_any_sentence_of_the_grammar_is_read_or_refused(clauses, geometry):
    line = "; ".join(clauses)
    assert all(syntax.may_begin(f" {line}\n"[:end]) for end in range(0, len(line) + 3, 7))
    scene = (
        SCENE
        if geometry
        else Scene(
            (Thing("red block", "block"), Thing("blue block", "block"), Thing("bowl", "bowl"))
        )
    )
    try:
        readings = understand(line, scene).readings
    except (RefusedError, NeedsHelpError):
        return
    assert all(wish.ways and wish.ways[0].relations for r in readings for wish in r.wishes)
