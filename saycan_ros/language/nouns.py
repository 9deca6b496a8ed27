"""From a noun of the goal language to names in the scene, along one branch of its doubts."""

import copy
import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

from saycan_ros.core.errors import RefusedError
from saycan_ros.core.scene import OPEN, TABLE, Scene
from saycan_ros.core.shapes import COLORS, SHAPES
from saycan_ros.language import selectors
from saycan_ros.language.grounding import ANYTHING, PERHAPS, PLACE, Referent, words_of
from saycan_ros.language.syntax import DIRECTIONS, NUMBERS, Noun, Selector

THE, ALL, EACH = "the", "all", "each"
QUANTIFIERS: dict[str, str | int] = {
    "the": THE, "my": THE, "all": ALL, "every": ALL, "both": ALL, "each": EACH, "a": 1, "an": 1,
    "any": 1, "some": 1, **{word: number for number, word in enumerate(NUMBERS, 1)},
}  # fmt: skip
IMPLIED: dict[str, str | int] = {"everything": ALL, "something": 1, "anything": 1}
SUBJECT, HOLDER, TARGET, LANDMARK = "subject", "holder", "target", "landmark"
DOUBT = 0.05
"""A fit that is nearer than this to certain is taken as certain."""
AS_GOOD = 0.15
STANDS_IN = 0.85
"""Below this, one thing by another name may only be a relative: a screwdriver for "the wrench"."""

Fits = Callable[[str, tuple[Referent, ...], bool], dict[str, float]]


class ForkError(Exception):
    """There are several ways to go on, with these weights, and the path so far names none."""

    def __init__(self, weights: Sequence[float]) -> None:
        self.weights = weights


class HiddenError(Exception):
    """What is meant cannot be told until this drawer is open."""

    def __init__(self, drawer: str) -> None:
        self.drawer = drawer


@dataclass(frozen=True)
class Meant:
    names: tuple[str, ...]
    quantifier: str | int
    """A number means any so many of the names."""
    different: bool = False


def quantified(noun: Noun) -> tuple[str | int, bool, str]:
    """Its quantifier, whether it says "different", and its other words."""
    words, quantifier = noun.text.split(), None
    if words[1:] and words[0] in QUANTIFIERS:
        quantifier = QUANTIFIERS[words.pop(0)]
    if different := bool(words[1:]) and words[0] == "different":
        words, quantifier = words[1:], quantifier or 1
    return quantifier or IMPLIED.get(words[0], THE), different, " ".join(words)


class Resolver:
    """`path` has the index to take at each fork, in the order in which they are met."""

    def __init__(self, scene: Scene, fits: Fits, path: Sequence[int]) -> None:
        self.scene, self._fits, self._path = scene, fits, iter(path)
        self._taken: dict[Hashable, int] = {}
        self.mentioned: set[str] = set()
        """The things that earlier clauses have dealt with, which "(rest)" leaves out."""
        self.drawn_from: list[set[str]] = []
        """For each thing that they took without saying which, those that it may be."""

    def within(self, scene: Scene) -> "Resolver":
        """For another scene, on the same branch."""
        other = copy.copy(self)
        other.scene = scene
        return other

    def resolve(self, noun: Noun, role: str, item: str = "") -> Meant:
        """`item` is the thing being placed, to which "(same color)" and "(nearest)" refer."""
        quantifier, different, phrase = quantified(noun)
        if words_of(phrase) in ([TABLE], ["itself"]) and not self.scene.center_of(TABLE):
            return Meant((TABLE if TABLE in phrase else item,), THE)
        if (noun, role) == (Noun("thing"), SUBJECT) and self.scene.held:
            return Meant((self.scene.held,), THE)
        names = [name for name in self._named(phrase, role, quantifier) if name != item]
        for selector in sorted(noun.selectors, key=lambda s: s.kind in selectors.RANKINGS):
            names = self._selected(names, selector, quantifier, item)
        if not names:
            return Meant((self._absent(noun, phrase, ALL if different else quantifier),), THE)
        drawn = sum(bool(among.intersection(names)) for among in self.drawn_from)
        if drawn and Selector("rest") in noun.selectors:
            quantifier = max(len(names) - drawn, 0) if quantifier == ALL else 1
        if quantifier == THE and names[1:]:
            return Meant((names[self._fork((noun, *names), [1.0] * len(names))],), THE)
        if isinstance(quantifier, int) and quantifier > len(names):
            raise RefusedError(f"I see only the {' and the '.join(names)}, not {noun.text}")
        return Meant(tuple(names), quantifier, different)

    def one(self, noun: Noun, role: str, item: str = "") -> str:
        names = self.resolve(noun, role, item).names
        return names[self._fork((noun, *names), [1.0] * len(names)) if names[1:] else 0]

    def _fork(self, key: Hashable, weights: Sequence[float]) -> int:
        if key not in self._taken:
            if (index := next(self._path, None)) is None:
                raise ForkError(weights)
            self._taken[key] = index
        return self._taken[key]

    def _named(self, phrase: str, role: str, quantifier: str | int) -> list[str]:
        scene, words = self.scene, words_of(phrase)
        holders = [thing.name for thing in scene.things if thing.kind.container]
        if words == [PLACE]:
            return holders or [zone.name for zone in scene.zones]
        among = tuple(map(Referent.of, scene.things + (() if role == SUBJECT else scene.zones)))
        fits = self._fits(phrase, among, quantifier not in (THE, 1)) if words else {}
        if quantifier in (THE, 1):
            fits = {name: p if p >= STANDS_IN else min(p, PERHAPS) for name, p in fits.items()}
        if quantifier == 1 and fits:  # Any will do, so only the best fits matter.
            best = max(fits.values())
            good = sorted(
                (n for n in fits if fits[n] > best - AS_GOOD), key=lambda n: -round(fits[n], 1)
            )
            names = good if self._holds((phrase, role), best) else []
        else:
            names = [name for name, chance in fits.items() if self._holds((phrase, name), chance)]
        things = [thing for thing in map(scene.find, names) if thing]
        vague = any(word.removesuffix("s") in ANYTHING for word in words) or set(words) <= {*COLORS}
        if role == HOLDER:
            return [name for name in names if name in holders or not scene.find(name)] or names
        if role == SUBJECT and vague:  # Bowls and trays are where things go.
            loose = [
                t.name for t in things if not (t.kind.furniture or t.shape in ("bowl", "tray"))
            ]
            return names if quantifier == 1 else loose or names
        return names

    def _holds(self, key: Hashable, chance: float) -> bool:
        if min(chance, 1 - chance) < DOUBT:
            return chance > 0.5
        return bool(self._fork(key, (1 - chance, chance)))

    def _selected(
        self, names: list[str], selector: Selector, quantifier: str | int, item: str
    ) -> list[str]:
        kind, scene = selector.kind, self.scene
        if kind == "rest":
            return [name for name in names if name not in self.mentioned]
        others = self._others(selector, names) if selector.others else [item] * bool(item)
        if kind in selectors.RANKINGS:
            apart = [
                n
                for n in names
                if not any(selectors.is_at(scene, n, o) for o in others if scene.find(o))
            ]
            scores = selectors.scores(kind, apart, others, scene)
            ranked = sorted(scores, key=scores.__getitem__)[selector.rank :]
            if isinstance(quantifier, int) and quantifier > 1:
                return ranked[:quantifier]
            limit_m = selectors.that_end(kind, scores, others) if quantifier == ALL else -math.inf
            return [
                name for name, score in scores.items() for first in ranked[:1]
                if abs(score - scores[first]) < selectors.TIE_M or score < limit_m
            ]  # fmt: skip
        found = selectors.kept(kind, names, others, scene)
        for drawer in filter(None, map(scene.find, others if kind == "at" else ())):
            if drawer.state not in ("", OPEN) and (quantifier == ALL or not found):
                raise HiddenError(drawer.name)
        if kind in DIRECTIONS and quantifier == THE:
            return selectors.squarely(kind, found, others[0], scene)
        return found

    def _others(self, selector: Selector, names: Sequence[str]) -> list[str]:
        if selector.kind in ("at", "with"):
            return list(self.resolve(selector.others[0], LANDMARK).names)
        if selector.kind != "not":
            return [self.one(noun, LANDMARK) for noun in selector.others]
        (noun,) = selector.others
        _, _, phrase = quantified(noun)
        thing = " thing" * (phrase in COLORS)
        spared = self._named(phrase + thing, LANDMARK, ALL if phrase.endswith("s") else THE)
        for inner in noun.selectors:
            spared = self._selected(spared, inner, THE, "")
        if not spared and not thing and quantified(noun)[0] == THE and len(names) > 1:
            # Going on would move that very thing, if it has another name here.
            raise RefusedError(f"I cannot tell which is the {phrase}, which I am to leave out")
        return spared

    def _absent(self, noun: Noun, phrase: str, quantifier: str | int) -> str:
        """A name for one thing that is not in the scene, which the planner looks for or refuses."""
        *words, last = words_of(phrase) or [phrase]
        shut = [thing for thing in self.scene.things if thing.state not in ("", OPEN)]
        colored = bool(words) and words[-1] in COLORS
        if shut and last not in SHAPES and colored:
            guess = Referent(f"{words[-1]} block", words[-1], "block")
            if self._fits(phrase, (guess,), False).get(guess.name, 0.0) > 1 - DOUBT:
                return guess.name
        if shut and last.removesuffix("s") == "block" and not (words or noun.selectors):
            raise HiddenError(shut[0].name)
        if Selector("held") in noun.selectors and not self.scene.held:
            raise RefusedError("I am not holding anything; name the thing that you mean")
        if noun.selectors or quantifier not in (THE, 1) or self.scene.find(phrase):
            raise RefusedError(f"nothing that I see fits {str(noun)!r}")
        if phrase == "user":
            raise RefusedError("I do not hand things to people; tell me where to put it")
        return phrase
