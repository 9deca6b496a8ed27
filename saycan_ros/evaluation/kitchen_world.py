"""SayCan's kitchen as a text world: a robot that drives, with the paper's skills."""

from collections.abc import Sequence

from saycan_ros.core.decision import CanScore
from saycan_ros.core.errors import RefusedError
from saycan_ros.core.goal import relation, unmet
from saycan_ros.core.scene import Scene, Thing, Zone
from saycan_ros.core.skill import ZONE, Param, Skill, Skills, Step
from saycan_ros.evaluation.suites.kitchen import PLACES, KitchenEpisode
from saycan_ros.planning.imagined import ImaginedWorld

ITEM, PLACE = Param("item"), Param("place", ZONE)
NEAR_ITEM, NEAR_PLACE = relation("near", "item"), relation("near", "place")
HOLDING = relation("holding", "item")

SKILLS = Skills(
    [
        Skill("find", "find the {item}", (ITEM,), (), (NEAR_ITEM,), lambda _: ()),
        Skill(
            "go",
            "go to the {place}",
            (PLACE,),
            (),
            (NEAR_PLACE, relation("visited", "place")),
            lambda _: (),
        ),
        Skill(
            "pick",
            "pick up the {item}",
            (ITEM,),
            (relation("hand_empty"), NEAR_ITEM),
            (HOLDING,),
            lambda _: (),
        ),
        Skill(
            "leave",
            "put down the {item} at the {place}",
            (ITEM, PLACE),
            (HOLDING, NEAR_PLACE),
            (relation("at", "item", "place"),),
            lambda _: (),
        ),
    ]
)


class Preconditions:
    """Can, where there is no geometry."""

    def can(
        self, scene: Scene, options: Sequence[Step], paths: bool = False, instruction: str = ""
    ) -> list[CanScore]:
        def score(step: Step) -> CanScore:
            for thing in filter(None, map(scene.find, step.args)):
                if not thing.visible:
                    return CanScore(0.0, str(scene.missing(thing.name)), lasting=True)
            missing = unmet(SKILLS.needs(step), scene)
            return CanScore(0.0, missing[0].why_not()) if missing else CanScore(1.0)

        return [score(step) for step in options]


class Kitchen(ImaginedWorld):
    def __init__(self, episode: KitchenEpisode) -> None:
        things = [Thing(name, zones=(place,)) for name, place in episode.places.items()]
        things += [Thing(episode.held, on="")] if episode.held else []
        zones = tuple(Zone(place, (0.0, 0.0)) for place in PLACES)
        start = Scene(tuple(things), zones, held=episode.held, route=(episode.robot_at,))
        super().__init__(start, SKILLS)

    def perform(self, step: Step) -> None:
        (can,) = Preconditions().can(self.look(), [step])
        if not can.probability:
            raise RefusedError(can.reason)
        super().perform(step)

    def truth(self) -> Scene:
        return self.look()


def is_right(episode: KitchenEpisode, start: Scene, end: Scene) -> bool:
    places = {thing.name: zone for thing in end.things for zone in thing.zones}
    return episode.check(places, end.held, end.route)
