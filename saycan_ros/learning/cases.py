"""Random scenes and arguments in which a task makes sense, and is within the arm's reach."""

import itertools
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from saycan_ros.core.decision import CanScore, Situation
from saycan_ros.core.errors import BadInputError, RefusedError
from saycan_ros.core.goal import Goal, unmet
from saycan_ros.core.reading import Wish, all_relations
from saycan_ros.core.scene import Scene
from saycan_ros.core.shapes import COLORS
from saycan_ros.core.skill import DONE, Skills, Step
from saycan_ros.evaluation.scenes import is_small
from saycan_ros.evaluation.suites.scatter import Dealer
from saycan_ros.evaluation.worlds import Ideal
from saycan_ros.language import arranging
from saycan_ros.learning import kinds
from saycan_ros.learning.aim import Aim
from saycan_ros.motion.robot import Robot
from saycan_ros.planning.relevance import Relevance
from saycan_ros.planning.settle import settle
from saycan_ros.sim.layout import Layout
from saycan_ros.sim.scene_file import parse_layout

DRAWS, MAX_STEPS = 60, 15
TWINS = 0.3
"""The share of scenes with look-alikes, where the task is not about colour."""


@dataclass(frozen=True)
class Case:
    layout: Layout
    args: tuple[str, ...]
    wishes: tuple[Wish, ...]
    """The goal as a check on the scene. It is fixed here, where no written code can reach it."""
    steps: int = 0
    """How many SayCan takes."""

    @cached_property
    def scene(self) -> Scene:
        return self.layout.scene()

    def goal(self, scene: Scene) -> Goal:
        """Of the ways to do it, the one that `scene` is nearest to."""
        return settle(self.wishes, (), lambda wanted: float(not wanted.holds(scene)))


def rough_can(step: Step, scene: Scene, skills: Skills) -> CanScore:
    """From the skills' declarations and what stands where, with no arm."""
    if unmet(skills.needs(step), scene):
        return CanScore(0.0)
    for wanted in skills.effects(step):
        if blocker := arranging.occupant(scene, wanted):
            return CanScore(0.0, f"the {blocker} is in the way", blocker=blocker)
    return CanScore(1.0)


def useful_steps(goal: Goal, scene: Scene, skills: Skills) -> set[Step]:
    """Those that lead to the goal, as far as `rough_can` tells."""
    options = skills.options(scene, goal)
    can = {step: rough_can(step, scene, skills) for step in options}
    return Relevance(Situation("", goal, scene), skills, can, 0.5).useful()


def random_table(dealer: Dealer, robot: Robot, words: str = "", stacks: bool = False) -> Layout:
    """`words` are a goal's. It has a drawer, a cup or a tray more surely if they name one."""
    small, chance = is_small(robot.profile), dealer.random.random
    shapes = ["block"] * dealer.count(2, 3 if small else 4)
    shapes += ["bowl"] * (dealer.count(0, 1) if small else dealer.count(1 + ("bowls" in words), 3))
    shapes += ["tray"] * (chance() < (0.9 if "tray" in words else 0.5))
    cup_counts = (1, 3) if "cup" in words else (0, 3) if "shape" in words else (0, 1)
    shapes += ["cup"] * (0 if small else dealer.count(*cup_counts))
    if "drawer" in words:
        shapes = [shape for shape in shapes if shape != "tray"] + ["drawer"]
    pieces = dealer.pieces(*shapes[-10:])
    blocks = [piece for piece in pieces if piece.shape == "block"]
    # Colours repeat, among the blocks or between them and the bowls.
    if "color" in words or chance() < TWINS:
        bowls = [piece.color for piece in pieces if piece.shape == "bowl"]
        shared = dealer.shuffled(bowls * 2) if "color)" in words else [blocks[0].color] * 3
        blocks = [replace(b, color=c) for b, c in zip(blocks[1:], shared, strict=False)] + (
            blocks[-1:] if chance() < 0.5 else []
        )
    counts, holders = Counter[str](), [p for p in pieces if p.shape in ("bowl", "tray", "drawer")]
    filled = dealer.shuffled(holders)[:1] * 2 + holders if chance() < 0.5 else []
    for index, block in enumerate(blocks):
        counts[block.name] += 1
        if counts[block.name] > 1:
            block = replace(block, label=f"{block.name} {counts[block.name]}")  # noqa: PLW2901
        if stacks and index and chance() < 0.7:
            blocks[index] = replace(block, above=blocks[index - 1].name)
        else:
            inside = "".join(holder.name for holder in filled[index : index + 1] if chance() < 0.7)
            blocks[index] = replace(block, inside=inside)
    others = [replace(p, open=p.shape == "drawer" and chance() < 0.5) for p in pieces]
    if (cups := [p for p in others if p.shape == "cup"]) and chance() < 0.5:
        others[others.index(cups[-1])] = replace(cups[-1], color=blocks[0].color)
    roomy = [p.name for p in others if p.shape == "tray" or p.open]
    if roomy and (cups := [p for p in others if p.shape == "cup"]) and chance() < 0.3:
        others[others.index(cups[0])] = replace(cups[0], inside=roomy[0])
    free = [center for name, center in dealer.zones.items() if name.split()[-1] in words.split("|")]
    table = dealer.scatter([p for p in others if p.shape != "block"] + blocks, free)
    layout = parse_layout(table.content(), "a practice scene")
    return replace(layout, zones=robot.profile.named_zones())


def _arguments(aim: Aim, scene: Scene, dealer: Dealer) -> tuple[str, ...]:
    """A colour or a container is likelier, the more things have it."""
    args: list[str] = []
    holders = {t.name for t in scene.things if t.shape in ("cup", "drawer")}
    for name, kind in aim.params:
        barred = {*args, *(holders if kind == "Container" else ())}
        if not (choices := [each for each in kinds.members(kind, scene) if each not in barred]):
            raise RefusedError(f"there is nothing for its {name}")
        shared = [t.inside if f"(at {{{name}}})" in aim.goal else t.color for t in scene.things]
        args.append(dealer.one_of(choices + 3 * [each for each in shared if each in choices]))
    return tuple(args)


def _solved(case: Case, robot: Robot, skills: Skills) -> Case:
    """Raises RefusedError unless the hard checks allow a plan that moves no bystander."""
    world, wanted = Ideal(robot, case.layout, skills), all_relations(case.wishes)
    subjects = {r.args[0] for r in wanted if r.args} | set(kinds.members("Drawer", case.scene))
    for name in {name for r in wanted for name in r.args} - {"table", *case.scene.names}:
        raise case.scene.missing(name)
    for count in range(MAX_STEPS):
        scene = world.truth()
        if DONE in (steps := useful_steps(case.goal(scene), scene, skills)):
            if not count:
                raise RefusedError("its goal holds already")
            return replace(case, steps=count)
        if not (own := [s for s in steps if subjects.issuperset(s.args[:1])]):
            raise RefusedError("something else is in the way")
        world.perform(min(own, key=lambda step: step.text))
    raise RefusedError(f"it takes more than {MAX_STEPS} steps")


def draw(aim: Aim, robot: Robot, skills: Skills, *key: object) -> Case:
    """The longer of two, and the same for the same `key`."""
    return max(
        (_first_fit(aim, robot, skills, *key, number) for number in range(2)),
        key=lambda case: case.steps,
    )


def _first_fit(aim: Aim, robot: Robot, skills: Skills, *key: object) -> Case:
    """Blocks start in stacks only if nothing else will do."""
    nouns = [word.removesuffix("s") for noun in aim.nouns() for word in noun.text.split()]
    words, reasons = "|".join([aim.goal, *nouns]), Counter[str]()
    for number in range(2 * DRAWS):
        dealer = Dealer(robot.profile, aim.goal, *key, number)
        try:
            layout = random_table(dealer, robot, words, stacks=number >= DRAWS)
            args = _arguments(aim, scene := layout.scene(), dealer)
            return _solved(Case(layout, args, aim.wishes(scene, args)), robot, skills)
        except (BadInputError, RefusedError) as error:
            reasons[" ".join(w for w in str(error).split() if w not in COLORS)] += 1
    raise RefusedError(f"no practice scene suits it: {reasons.most_common(1)[0][0]}")


def series(aim: Aim, robot: Robot, skills: Skills, *key: object) -> Iterator[Case]:
    return (draw(aim, robot, skills, *key, index) for index in itertools.count())
