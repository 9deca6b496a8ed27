"""The typed expressions over the skill API that a guided writer may use, with their meanings.

They are trees that the host builds, and so can be tried on a scene without running any text.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from saycan_ros.core.scene import Scene
from saycan_ros.language import syntax
from saycan_ros.language.grounding import ANYTHING
from saycan_ros.language.nouns import quantified
from saycan_ros.learning.aim import SLOT, Aim
from saycan_ros.learning.api import PLACE
from saycan_ros.learning.kinds import is_a
from saycan_ros.learning.sight import Sight

SOURCES = {
    "blocks": ("Block", "block stacked"),
    "items": ("Item", " ".join(word.removesuffix("s") for word in ANYTHING)),
    "cups": ("Item", "cup"),
    "bowls": ("Container", "bowl"),
    "trays": ("Container", "tray"),
    "containers": ("Container", "container"),
    "corners": ("Zone", "corner"),
    "sides": ("Zone", "side"),
}
"""Each list's type, and the words of a goal that bring it in."""
VARIABLE, LITERAL, INDEX, SLICE = "variable", "literal", "index", "slice"

Scope = Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class Expression:
    kind: str
    """Its type; for a list, that of its elements."""
    form: str
    """A query's name, or one of the four forms above."""
    parts: tuple["Expression", ...] = ()
    constant: Any = None
    definition: "Expression | None" = None
    """For a variable that must be set at the function's start, before anything has moved."""

    @cached_property
    def text(self) -> str:
        inner = ", ".join(part.text for part in self.parts)
        if self.form == SLICE:
            return f"{inner}[{self.constant.start or ''}:{self.constant.stop or ''}]"
        forms = {
            VARIABLE: self.constant,
            LITERAL: f'"{self.constant}"',
            INDEX: f"{inner}[{self.constant}]",
        }
        return str(forms.get(self.form, f"{self.form}({inner})"))

    @cached_property
    def variables(self) -> frozenset["Expression"]:
        own = [self] if self.form == VARIABLE else []
        return frozenset(own).union(*(part.variables for part in self.parts))

    def value(self, scene: Scene, scope: Scope) -> Any:
        """Raises LookupError or RefusedError, where the code would."""
        if self.form in (VARIABLE, LITERAL):
            return scope[self.constant] if self.form == VARIABLE else self.constant
        values = [part.value(scene, scope) for part in self.parts]
        if self.form in (INDEX, SLICE):
            return values[0][self.constant]
        return getattr(Sight(scene), self.form)(*values)


def variable(name: str, kind: str, definition: Expression | None = None) -> Expression:
    return Expression(kind, VARIABLE, constant=name, definition=definition)


def _query(name: str, things: Expression, *more: Expression) -> Expression:
    return Expression(things.kind, name, (things, *more))


class Vocabulary:
    """Only what the goal speaks of: its sorts of thing, counts, ranks, ends and sides, and colour
    or distance if it has them. Other queries could fit the practice scenes only by chance."""

    def __init__(self, aim: Aim) -> None:
        nouns = list(aim.nouns())
        selectors = [selector for noun in nouns for selector in noun.selectors]
        self._counts = sorted({q for n in nouns if isinstance(q := quantified(n)[0], int)})
        self._ranks = sorted({0, *(selector.rank for selector in selectors)})
        self._ends = [
            Expression("End", LITERAL, constant=end)
            for end in syntax.ENDS
            if any(selector.kind == end for selector in selectors)
        ]
        self._sides = [
            Expression("Side", LITERAL, constant=how)
            for how in dict.fromkeys(clause.how for clause in aim.clauses)
            if how in (*syntax.DIRECTIONS, "next to")
        ]
        self.params = [variable(name, kind) for name, kind in aim.params]
        self.remembered = [
            variable(f"{each.text}_spot", "Spot", Expression("Spot", "spot_of", (each,)))
            for each in self.params
            if is_a(each.kind, "Item")
        ]
        if any(clause.how.startswith("stacked ") for clause in aim.clauses):
            first = Expression("Block", INDEX, (Expression("Block", "blocks"),), 0)
            self.remembered.append(variable("base", "Block", first))
        self.variables = self.params + self.remembered
        words = re.findall("[a-z]+", SLOT.sub("", aim.goal))
        self._about = {word.removesuffix("s") for word in words}
        self._about |= {"color" for each in self.params if each.kind == "Color"}
        self._sources = [
            Expression(kind, name)
            for name, (kind, words) in SOURCES.items()
            if self._about.intersection(words.split())
        ]
        self._sources += [
            Expression("Item", "shaped", (p,)) for p in self.params if p.kind == "Shape"
        ]

    def lists(self, variables: Sequence[Expression]) -> Iterator[Expression]:
        for source in self._sources:
            yield source
            yield from self._parts(source)
            for narrowed in self._narrowed(source, variables):
                yield narrowed
                yield from self._parts(narrowed)
                for each in variables if is_a(source.kind, "Item") else ():
                    if is_a(each.kind, "Item") and each not in narrowed.variables:
                        yield _query("without", narrowed, each)

    def singles(self, variables: Sequence[Expression]) -> Iterator[Expression]:
        yield from (*variables, *self._sides)
        for each in variables:
            if each.kind == "Block":
                yield Expression("Block", "top_of", (each,))
        for things in self.lists(variables):
            ranked = things.form in ("by_distance", "ordered")
            for rank in (self._ranks if ranked else [0]) if things.form != SLICE else []:
                yield Expression(things.kind, INDEX, (things,), rank)
                if things.form == "by_distance":
                    yield Expression(things.kind, INDEX, (things,), -1 - rank)

    def _parts(self, things: Expression) -> Iterator[Expression]:
        for part in (slice(1, None), *(slice(count) for count in self._counts if count > 1)):
            yield Expression(things.kind, SLICE, (things,), part)

    def _narrowed(
        self, things: Expression, variables: Sequence[Expression]
    ) -> Iterator[Expression]:
        solid, carried = things.kind != "Zone", is_a(things.kind, "Item")
        yield _query("on_table" if carried else "empty", things)
        yield from (_query("ordered", things, end) for end in self._ends)
        for each in variables:
            if is_a(each.kind, PLACE):
                if self._about & {"nearest", "far"}:
                    yield _query("by_distance", things, each)
                yield from (_query(name, things, each) for name in ("at", "not_at") * carried)
            if is_a(each.kind, things.kind) or is_a(things.kind, each.kind):
                yield _query("without", things, each)
            if solid and "color" in self._about and is_a(each.kind, "Thing | Color"):
                color = each if each.kind == "Color" else Expression("Color", "color_of", (each,))
                yield from (_query(name, things, color) for name in ("of_color", "not_of_color"))
