"""The loop's logic, on declared effects, with the real hard checks and a scripted model."""

import itertools
import math
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tasks import CUP, DEMO, runner

from benchmarks.scripted import ScriptedLanguage, Silent
from saycan_ros.core.decision import CanScore, SayScore, clean_instruction
from saycan_ros.core.errors import BadInputError, RefusedError, StepFailedError
from saycan_ros.core.scene import Scene, Thing, Zone
from saycan_ros.core.skill import Step
from saycan_ros.evaluation.worlds import Ideal
from saycan_ros.planning.decide import Decider
from saycan_ros.planning.imagined import ImaginedWorld, dry_run
from saycan_ros.planning.loop import Task
from saycan_ros.sim.scene_file import parse_layout
from saycan_ros.value.rules import RuleValue


class Prefers(ScriptedLanguage):
    def __init__(self, **say):
        self.by_text = {text.replace("_", " "): value for text, value in say.items()}

    def say(self, situation, options, weights):
        return [SayScore(self.by_text.get(step.text, 0.001)) for step in options]


@pytest.fixture
def run(ur5e, skills):
    return runner(ur5e, skills)


def texts(result):
    return [attempt.step.text for attempt in result.steps]


def scene_of(*objects, **more):
    return parse_layout({"objects": list(objects), **more}, "test").scene()


@pytest.mark.parametrize(
    ("goal", "steps"),
    [
        (CUP, ["put the red cup in the blue tray"]),
        ("at(red cup, loading area)", ["put the red cup at the loading area"]),
        ("in(green bowl, blue tray) | " + CUP, ["put the red cup in the blue tray"]),
        ("holding(yellow block) | holding(pink block)", ["pick up the pink block"]),
        ("on(pink block, yellow block)", []),
        ("holding(red cup)", ["pick up the red cup"]),
        (
            "in(yellow block, green bowl)",
            ["put the pink block on the table", "put the yellow block in the green bowl"],
        ),
        ("in(cyan block, blue tray)", ["open the drawer", "put the cyan block in the blue tray"]),
        (
            "closed(drawer); in(pink block, drawer)",
            ["open the drawer", "put the pink block in the drawer", "close the drawer"],
        ),
        (
            f"holding(pink block); {CUP}",
            ["put the red cup in the blue tray", "pick up the pink block"],
        ),
        (
            "on(red cup, pink block); in(pink block, blue tray)",
            ["put the pink block in the blue tray", "put the red cup on the pink block"],
        ),
    ],
)
def test_steps_come_in_an_order_that_works(run, goal, steps):
    result = run(goal)
    assert (result.outcome, texts(result)) == ("succeeded", steps)


@pytest.mark.parametrize(
    ("goal", "why"),
    [
        ("in(purple cup, blue tray)", "I do not see the purple cup"),
        ("in(red cup, purple bowl)", "I do not see the purple bowl"),
        ("in(banana, blue tray)", "I do not see the banana"),
        ("at(red cup, moon)", "no zone called moon"),
        ("in(green bowl, blue tray)", "the gripper takes at most"),
        ("in(pink block, red cup)", "does not fit"),
        ("open(blue tray)", "none of my skills"),
        (f"{CUP}; in(red cup, green bowl)", "cannot both hold"),
        ("on(red cup, red cup)", "beneath itself"),
        ("on(yellow block, pink block); on(pink block, yellow block)", "beneath itself"),
        (f"{CUP}; in(pink block, purple bowl)", "I do not see the purple bowl"),
        ("nothing", "nothing to do"),
    ],
)
def test_a_goal_with_an_impossible_part_is_refused_before_any_step(run, goal, why):
    result = run(goal)
    assert (result.outcome, result.steps) == ("refused", ())
    assert why in result.reason


@pytest.mark.parametrize(
    ("goal", "why"),
    [
        ("in(red cup, green bowl)", "the red cup is out of reach"),
        ("in(pink block, blue tray)", "the blue tray is out of reach"),
        ("at(pink block, far)", "the far is out of reach"),
        ("in(cyan block, blue tray)", "the blue tray is out of reach"),
    ],
)
def test_what_is_out_of_reach_is_refused_without_opening_the_drawer(run, goal, why):
    scene = scene_of(
        {"shape": "cup", "color": "red", "at": [0.9, -0.5]},
        {"shape": "tray", "color": "blue", "at": [0.88, 0.55]},
        {"shape": "bowl", "color": "green", "at": [0.4, 0.2]},
        {"shape": "block", "color": "pink", "at": [0.5, 0.0]},
        {"shape": "drawer", "name": "drawer", "at": [0.35, -0.4]},
        zones={"far": [1.2, 0.0]},
    )
    result = run(goal, scene)
    assert (result.outcome, result.steps) == ("refused", ())
    assert result.reason.startswith(why)


def test_a_block_that_is_not_in_the_drawer_either_is_not_replaced_by_the_one_that_is(run):
    result = run("in(purple block, blue tray)")
    assert (result.outcome, texts(result)) == ("needs_help", ["open the drawer"])
    assert "I do not see the purple block" in result.reason


def test_a_thing_remembered_in_a_shut_drawer_is_looked_at_before_it_counts(run):
    assert texts(run("in(cyan block, drawer)")) == ["open the drawer"]


def test_say_times_can_decides_among_useful_steps(run):
    class Graded:
        def can(self, scene, options, paths=False, instruction=""):
            return [CanScore(0.35 if "red cup" in step.args else 0.9) for step in options]

    goal = f"{CUP}; in(pink block, green bowl)"
    for cup_say, first in ((0.6, "pink block"), (0.9, "red cup")):
        language = Prefers(
            put_the_red_cup_in_the_blue_tray=cup_say, put_the_pink_block_in_the_green_bowl=0.3
        )
        assert run(goal, language=language, value=Graded()).steps[0].step.args[0] == first


def test_a_useless_step_never_wins_however_much_the_model_likes_it(run):
    result = run(CUP, language=Prefers(open_the_drawer=0.9, done=0.09))
    assert texts(result) == ["put the red cup in the blue tray"]
    excluded = {option.step.text: option.excluded for option in run.observer.decisions[0].options}
    assert excluded["open the drawer"] == "it does not lead to the goal"
    assert excluded["done"] == "the red cup is not in the blue tray"


def test_a_winner_without_a_path_is_out_and_the_choice_is_made_again(run):
    class NoPathForPlacing:
        def can(self, scene, options, paths=False, instruction=""):
            blocked = {"place_in"} if paths else set()
            return [CanScore(0.0 if step.skill in blocked else 1.0) for step in options]

    held = replace(DEMO.with_thing(replace(DEMO.thing("red cup"), on="")), held="red cup")
    language = Prefers(place_the_red_cup_in_the_blue_tray=0.9)
    assert texts(run(CUP, held, language, NoPathForPlacing())) == [
        "put the red cup in the blue tray"
    ]


def test_two_things_swap_places_by_way_of_the_table(run):
    scene = scene_of(
        {"shape": "cup", "color": "red", "at": [0.4, 0.2]},
        {"shape": "cup", "color": "blue", "at": [0.6, -0.2]},
        zones={"here": [0.4, 0.2], "there": [0.6, -0.2]},
    )
    assert texts(run("at(red cup, there); at(blue cup, here)", scene)) == [
        "put the blue cup on the table",
        "put the red cup at the there",
        "put the blue cup at the here",
    ]


def test_a_skill_that_reports_success_but_changes_nothing_is_no_success(run, skills):
    class Liar(ImaginedWorld):
        def perform(self, step):
            pass

    result = run(CUP, world=Liar(DEMO, skills))
    assert result.outcome == "failed"
    assert [(attempt.ok, attempt.reason) for attempt in result.steps] == [
        (False, "the red cup is not in the blue tray")
    ] * 3


def test_a_step_that_always_fails_is_given_up_with_its_reason(run, skills):
    class Clumsy(ImaginedWorld):
        def perform(self, step):
            raise StepFailedError("it slipped")

    result = run(CUP, world=Clumsy(DEMO, skills))
    assert (result.outcome, len(result.steps)) == ("failed", 3)
    assert "failed 3 times: it slipped" in result.reason


def test_a_task_ends_at_the_limit_on_steps(run):
    result = run("closed(drawer); in(pink block, drawer)", max_steps=2)
    assert (result.outcome, len(result.steps)) == ("failed", 2)


def test_a_model_that_gives_no_probabilities_is_a_fault_not_a_uniform_guess(run):
    result = run(CUP, language=Prefers(done=math.nan))
    assert (result.outcome, result.steps) == ("failed", ())
    assert "did not give each option a probability" in result.reason


def test_success_needs_the_arm_out_of_the_view(run):
    assert texts(run("on(pink block, yellow block)", replace(DEMO, parked=False))) == ["go home"]


def test_a_hidden_thing_does_not_count_as_placed(run):
    cup = replace(DEMO.thing("red cup"), visible=False, on="blue tray", inside="blue tray")
    assert run(CUP, DEMO.with_thing(cup)).outcome == "refused"


def test_a_held_thing_is_set_down_before_another_is_taken(run):
    held = replace(
        DEMO.with_thing(replace(DEMO.thing("pink block"), on="", box=None)), held="pink block"
    )
    assert texts(run(CUP, held)) == [
        "place the pink block on the table",
        "put the red cup in the blue tray",
    ]


def test_a_scene_without_geometry_is_valid(run):
    scene = Scene((Thing("sponge"), Thing("sink", "bowl")), (Zone("counter", (0.5, 0.0)),))
    assert texts(run("in(sponge, sink)", scene)) == ["put the sponge in the sink"]


def test_a_dry_run_never_claims_success(ur5e, skills):
    decider = Decider(ScriptedLanguage(), RuleValue(ur5e, skills), skills, 0.3, 3)
    result = dry_run(CUP, DEMO, decider, Silent(), 25)
    assert (result.outcome, len(result.steps)) == ("dry_run", 1)
    assert "nothing moved" in result.reason


@pytest.mark.parametrize("answer", [None, 2, -1])
def test_an_unanswered_question_needs_help_and_nothing_moves(run, answer):
    result = run(f"{CUP} or holding(pink block)", answer=answer)
    assert (result.outcome, result.steps) == ("needs_help", ())
    assert "(1) the red cup is in the blue tray (2) I hold the pink block" in result.reason


def test_a_question_says_once_what_its_choices_share(run):
    result = run(f"{CUP}; open(drawer) or {CUP}; in(pink block, green bowl)")
    assert result.reason.count("red cup") == 1
    assert result.reason.endswith("(1) the drawer is open (2) the pink block is in the green bowl")


def test_the_task_goes_on_with_the_answer(run):
    assert texts(run(f"{CUP} or holding(pink block)", answer=1)) == ["pick up the pink block"]


def test_another_way_is_taken_and_stated_when_the_first_keeps_failing(run, skills):
    class Slippery(ImaginedWorld):
        def perform(self, step):
            if "red cup" in step.args:
                raise StepFailedError("it slipped")
            super().perform(step)

    result = run(f"{CUP} | in(pink block, blue tray)", world=Slippery(DEMO, skills))
    assert (result.outcome, [a.ok for a in result.steps]) == ("succeeded", [False] * 3 + [True])
    assert [goal[0].args[0] for goal in run.observer.goals] == ["red cup", "pink block"]


def test_a_sampler_that_suggests_no_useful_step_moves_nothing(run):
    result = run(CUP, language=Prefers(put_the_red_cup_in_the_blue_tray=0.0))
    assert (result.outcome, result.steps) == ("refused", ())
    assert "suggested" in result.reason


def test_a_neighbour_that_boxes_a_block_in_is_moved_aside(run, ur5e, skills):
    places = {"red": [0.5, 0.0], "blue": [0.544, 0.0], "pink": [0.5, 0.044]}
    blocks = [{"shape": "block", "color": color, "at": at} for color, at in places.items()]
    world = Ideal(ur5e, parse_layout({"objects": blocks}, "test"), skills)
    *aside, last = texts(run("holding(red block)", world=world))
    assert last == "pick up the red block"
    assert aside
    assert set(aside) <= {"put the blue block on the table", "put the pink block on the table"}


COLORS = ["red", "green", "blue", "pink"]


@settings(max_examples=150)
@given(st.permutations(COLORS), st.permutations(COLORS), st.integers(1, 4))
def test_any_tower_can_be_rebuilt_as_any_other(ur5e, skills, before, after, height):
    things = [
        Thing(color, "block", on=before[i - 1] if 0 < i < height else "table")
        for i, color in enumerate(before)
    ]
    goal = "; ".join(f"on({upper}, {lower})" for lower, upper in itertools.pairwise(after))
    world = ImaginedWorld(Scene(tuple(things)), skills)
    decider = Decider(ScriptedLanguage(), RuleValue(ur5e, skills), skills, 0.3, 3)
    result = Task(world, world, decider, Silent(), 25).run(goal)
    assert result.outcome == "succeeded", result
    assert [world.look().thing(color).on for color in after[1:]] == after[:-1]
    assert len(result.steps) <= 7


@pytest.mark.parametrize("step", [Step("destroy_node"), Step("pick"), Step("pick", ("a", "b"))])
def test_the_set_of_skills_is_closed(skills, step):
    with pytest.raises(RefusedError):
        skills[step.skill].check(step, DEMO)


@pytest.mark.parametrize("text", ["", " \n\t", "\x00\u200b", "x" * 1001])
def test_an_empty_or_endless_instruction_is_bad_input(text):
    with pytest.raises(BadInputError):
        clean_instruction(text)
