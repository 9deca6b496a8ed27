"""The half of the skill API that looks. Its docstrings are what a model is told of it."""

from __future__ import annotations

from saycan_ros.core.scene import TABLE, Scene
from saycan_ros.language import arranging, selectors
from saycan_ros.learning.kinds import (
    Block,
    Color,
    Container,
    End,
    Item,
    Shape,
    Spot,
    T,
    Thing,
    Zone,
    members,
)


class Sight:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene

    def items(self) -> list[Item]:
        """All that can be carried, each before what it rests on."""
        names = arranging.top_first(self._scene, members("Item", self._scene))
        return [Item(Thing(name)) for name in names]

    def blocks(self) -> list[Block]:
        return [Block(item) for item in self._shaped(self.items(), "block")]

    def cups(self) -> list[Item]:
        return self._shaped(self.items(), "cup")

    def shaped(self, shape: Shape) -> list[Item]:
        """The blocks, say, or the cups."""
        return self._shaped(self.items(), shape)

    def containers(self) -> list[Container]:
        """Bowls and trays."""
        names = sorted(members("Container", self._scene))
        return self._shaped([Container(Thing(name)) for name in names], "bowl", "tray")

    def bowls(self) -> list[Container]:
        return self._shaped(self.containers(), "bowl")

    def trays(self) -> list[Container]:
        return self._shaped(self.containers(), "tray")

    def corners(self) -> list[Zone]:
        return self._zones("corner")

    def sides(self) -> list[Zone]:
        return self._zones("side")

    def at(self, things: list[T], place: Thing | Zone) -> list[T]:
        """Those that are in, on or at the place."""
        return [thing for thing in things if selectors.is_at(self._scene, thing, place)]

    def not_at(self, things: list[T], place: Thing | Zone) -> list[T]:
        return [thing for thing in things if not selectors.is_at(self._scene, thing, place)]

    def on_table(self, things: list[T]) -> list[T]:
        return [thing for thing in things if self._scene.thing(thing).on == TABLE]

    def without(self, things: list[T], one: Thing | Zone) -> list[T]:
        return [thing for thing in things if thing != one]

    def empty(self, places: list[T]) -> list[T]:
        """Those that have nothing in, on or at them."""
        kept = selectors.kept("empty", places, (), self._scene)
        return [place for place in places if place in kept]

    def color_of(self, thing: Thing) -> Color:
        return Color(self._scene.thing(thing).color)

    def of_color(self, things: list[T], color: Color) -> list[T]:
        return [thing for thing in things if self._scene.thing(thing).color == color]

    def not_of_color(self, things: list[T], color: Color) -> list[T]:
        return [thing for thing in things if self._scene.thing(thing).color != color]

    def by_distance(self, things: list[T], landmark: Thing | Zone) -> list[T]:
        """The nearest first, leaving out the landmark and what is in or on it."""
        there = self.at(things, landmark) if self._scene.find(landmark) else []
        return self._ranked([t for t in things if t not in there], "nearest", landmark)

    def ordered(self, things: list[T], first: End) -> list[T]:
        return self._ranked(things, first)

    def top_of(self, block: Block) -> Block:
        """The highest block of its stack, which may be itself."""
        return next(iter(self.at(self.blocks(), block)), block)

    def spot_of(self, item: Item) -> Spot:
        """Where it is now, for `put_at_spot`."""
        place = arranging.in_place_of(self._scene, "", item)
        return Spot((place.predicate, place.args[1], *place.offset))

    def line_of(self, things: list[T]) -> list[Spot]:
        """A spot for each, on one straight line that has room."""
        line = arranging.lines(self._scene, things, "", "")[0] if things else ()
        spots = {r.args[0]: Spot((r.predicate, r.args[1], *r.offset)) for r in line}
        return [spots[thing] for thing in things]

    def _shaped(self, things: list[T], *shapes: str) -> list[T]:
        return [thing for thing in things if self._scene.thing(thing).shape in shapes]

    def _zones(self, noun: str) -> list[Zone]:
        return [Zone(zone.name) for zone in self._scene.zones if zone.name.endswith(noun)]

    def _ranked(self, things: list[T], kind: str, *others: str) -> list[T]:
        scores = selectors.scores(kind, things, others, self._scene)
        return sorted((thing for thing in things if thing in scores), key=lambda t: scores[t])
