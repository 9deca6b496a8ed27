"""Scene files: what they accept, where they put things, and how they are refused."""

import mujoco
import numpy as np
import pytest
import yaml

from saycan_ros.core.errors import BadInputError
from saycan_ros.settings.files import CONFIG_DIR
from saycan_ros.settings.profile import load_profile
from saycan_ros.sim.scene_file import load_layout, parse_layout
from saycan_ros.sim.world import World

DEMO = CONFIG_DIR / "scenes" / "demo.yaml"
BLOCK = "{shape: block, color: red, at: [0.5, 0]}"


def parse(objects, rest=""):
    return parse_layout(yaml.safe_load(f"objects: [{objects}]\n{rest}"), "s.yaml")


def test_demo_scene_has_its_relations_and_zone():
    scene = load_layout(DEMO).scene(table_height_m=0.1)
    pink, cyan, drawer = map(scene.thing, ("pink block", "cyan block", "drawer"))
    assert (pink.on, pink.box.top) == ("yellow block", pytest.approx(0.18))
    assert (cyan.on, cyan.inside, cyan.visible) == ("drawer", "drawer", False)
    assert cyan.box.center == pytest.approx((0.385, -0.4, 0.132))
    assert (drawer.state, drawer.interior) == ("closed", None)
    assert drawer.slide.handle.center == pytest.approx((0.48, -0.4, 0.16))
    assert scene.zone("loading area").center == (0.65, 0.25)


def test_case_spaces_spelling_and_order_do_not_matter():
    scene = parse(
        "{shape: ' Block', color: RED, above: 'Grey  block '}, "
        "{shape: block, color: Grey, at: [0.5, 0]}"
    ).scene()
    assert scene.thing("red block").on == "gray block"


def test_look_alikes_are_numbered_round_explicit_names():
    layout = parse(
        f"{BLOCK}, {{shape: block, color: red, at: [0.6, 0]}}, "
        "{shape: cup, color: red, name: red block 2, at: [0.7, 0]}"
    )
    assert [item.name for item in layout.items] == ["red block", "red block 3", "red block 2"]


@pytest.mark.parametrize(("at", "yaw_deg"), [([0.4, 0.4], 0), ([0.6, 0.4], -90), ([0.6, -0.4], 90)])
def test_a_drawer_faces_the_camera_or_the_middle(at, yaw_deg):
    (drawer,) = parse(f"{{shape: drawer, at: {at}}}").items
    assert np.degrees(drawer.box.yaw) == pytest.approx(yaw_deg)


@pytest.mark.parametrize(
    ("objects", "rest", "cause"),
    [
        ("{shape: ball, color: red, at: [0.5, 0]}", "", "one of block, cup.*got 'ball'"),
        ("{shape: cup, color: teal, at: [0.5, 0]}", "", "one of red, orange.*got 'teal'"),
        ("{shape: cup, at: [0.5, 0]}", "", "needs a color"),
        ("{shape: cup, color: red}", "", "exactly one of"),
        ("{shape: cup, color: red, at: [0.5, 0], above: x}", "", "exactly one of"),
        ("{shape: cup, color: red, at: [4.5, 1.5]}", "", "off the table.*metres"),
        ("{shape: cup, color: red, at: [0.5, 0], open: true}", "", "only a drawer"),
        ("{shape: cup, color: red, at: [0.5, 0], mass: 0}", "", "mass"),
        ("{shape: cup, color: red, at: [0.5, 0], name: ' '}", "", "printable"),
        ("{shape: cup, color: red, at: [0.5, 0], name: Table}", "", "name of the table"),
        ("{shape: cup, color: red, above: box}", "", "refers to 'box'"),
        ("{shape: block, color: red, above: red block}", "", "circle"),
        (f"{BLOCK}, {{shape: cup, color: red, inside: red block}}", "", "cannot be inside"),
        (f"{BLOCK}, {{shape: cup, color: red, at: [0.54, 0]}}", "", "overlap"),
        (f"{BLOCK}, {{shape: drawer, at: [0.3, 0], open: true}}", "", "overlap"),
        (BLOCK + ", {shape: block, color: red, above: red block}" * 2, "", "will not fit above"),
        ("{shape: drawer, at: [0.5, 0]}, {shape: cup, color: red, inside: drawer}", "", "too high"),
        ("{shape: bowl, color: red, at: [0.5, 0]}, {shape: tray, color: red, inside: red bowl}",
         "", "will not fit inside"),
        ("{shape: bowl, color: red, at: [0.5, 0]}, {shape: cup, color: red, above: red bowl}",
         "", "no flat top"),
        ("{shape: drawer, name: a, at: [0, 0]}, {shape: drawer, name: A, at: [1, 0]}", "", "two"),
        (BLOCK, "zones: {Red block: [0.5, 0]}", "name of a zone"),
        (BLOCK, "zones: {a: [0.5, 0], A: [0.6, 0]}", "already taken"),
        (BLOCK, "obstacles: [{at: [0.5, 0], size: [0.1, 0.1, 0.1]}]", "obstacle 1 and the red"),
    ],
)  # fmt: skip
def test_a_fault_is_one_line_that_names_the_file_and_the_cause(objects, rest, cause):
    with pytest.raises(BadInputError, match=f"^s.yaml: .*{cause}") as error:
        parse(objects, rest)
    assert "\n" not in str(error.value)


def test_things_rest_where_the_layout_says_and_do_not_creep():
    layout = parse(
        "{shape: tray, color: blue, at: [0.55, 0.2], yaw: 30}, "
        "{shape: cup, color: red, inside: blue tray},"
        "{shape: block, color: red, inside: blue tray},"
        "{shape: block, color: pink, above: red block}, {shape: bowl, color: green, at: [0.7, 0]},"
        "{shape: cup, color: white, inside: green bowl},"
        "{shape: drawer, at: [0.4, -0.4], open: on},"
        "{shape: block, color: cyan, inside: drawer}, {shape: block, color: gray, inside: drawer},"
        "{shape: block, color: black, above: drawer}"
    )
    world = World(load_profile("ur5e"), layout)
    world.step(2500)
    for true, planned in zip(world.truth().things, layout.scene().things, strict=True):
        assert (true.on, true.inside, true.state) == (planned.on, planned.inside, planned.state)
        assert true.box.center == pytest.approx(planned.box.center, abs=2e-4)


def test_a_toppled_cup_is_truly_in_nothing():
    layout = parse(
        "{shape: tray, color: blue, at: [0.55, 0.2]}, {shape: cup, color: red, inside: blue tray}"
    )
    world = World(load_profile("ur5e"), layout)
    joint = world.data.joint(world.model.body("thing:red cup").jntadr[0])
    joint.qpos = (0.55, 0.2, 0.036, 0.5**0.5, 0.5**0.5, 0, 0)
    mujoco.mj_step(world.model, world.data, 200)
    cup = world.truth().thing("red cup")
    assert (cup.on, cup.inside) == ("", "")
