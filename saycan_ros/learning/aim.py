"""A task in general: its words and its goal, with parameters in place of particular things."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from saycan_ros.core.errors import RefusedError
from saycan_ros.core.goal import PLACEMENTS
from saycan_ros.core.reading import Reading, Wish, all_relations
from saycan_ros.core.scene import OPEN, TABLE, Scene
from saycan_ros.core.shapes import COLORS, SHAPES
from saycan_ros.language import meaning, syntax
from saycan_ros.language.clauses import LINES
from saycan_ros.language.grounding import (
    ANYTHING,
    COMPASS,
    PLACE,
    SPELLINGS,
    Grounder,
    Referent,
    words_of,
)
from saycan_ros.language.nouns import ALL, EACH, THE, quantified
from saycan_ros.language.syntax import Clause, Noun, Selector

SLOT = re.compile(r"\{(\w+)\}")
PREFIXES = ("", "other_", "third_", "fourth_", "fifth_", "sixth_")
SHAPE_KINDS = {"bowl": "Container", "tray": "Container", "drawer": "Drawer"}
NO_THINGS = (TABLE, "itself", "robot", "arm", PLACE, *LINES, *ANYTHING)
PLURALS = ("blocks", "cups")
_GROUNDER = Grounder(lambda _, names: [0.0] * len(names), lambda _: True)


@dataclass(frozen=True)
class Aim:
    task: str
    """As in "empty the {container}"."""
    goal: str
    """In the goal language, as in "everything (at {container}) is out"."""
    params: tuple[tuple[str, str], ...]
    """Each one's name and type."""

    @property
    def clauses(self) -> tuple[Clause, ...]:
        return syntax.parse(self.goal)

    def words(self, args: Sequence[str] = ()) -> str:
        """With no arguments, the parameters' own names stand for them."""
        names = [name for name, _ in self.params]
        values = dict(zip(names, args or [name.replace("_", " ") for name in names], strict=True))
        return SLOT.sub(lambda slot: values.get(slot[1], slot[0]), self.task)

    def wishes(self, scene: Scene, args: Sequence[str]) -> tuple[Wish, ...]:
        """What it asks of one true scene. No model has a say in this."""
        values = {f"{{{name}}}": arg for (name, _), arg in zip(self.params, args, strict=True)}

        def fits(phrase: str, among: Sequence[Referent], several: bool) -> dict[str, float]:
            if phrase in values and values[phrase] in scene.names:
                return {values[phrase]: 1.0}
            phrase = SLOT.sub(lambda slot: values.get(slot[0], ""), phrase)
            return _GROUNDER.fits(phrase, among, several)

        known = (replace(t, visible=True, state=t.state and OPEN) for t in scene.things)
        seen_through, clauses = replace(scene, things=tuple(known)), self.clauses
        wishes: tuple[Wish, ...] = ()
        for count in range(1, len(clauses) + 1):
            (outcome, _), *rivals = meaning.readings(clauses[:count], seen_through, fits, 1.0)
            if rivals or not isinstance(outcome, Reading):
                raise RefusedError("its words fit several things" if rivals else str(outcome))
            placed = {wanted for wanted in all_relations(wishes) if wanted.predicate in PLACEMENTS}
            if not placed <= set(all_relations(outcome.wishes)):
                raise RefusedError("it moves a thing twice, and only the end can be checked")
            wishes = outcome.wishes
        return wishes

    @property
    def parts(self) -> frozenset[str]:
        """Its clauses without names, counts or directions. Skills differ when these do."""
        kinds = {f"{{{name}}}": kind for name, kind in self.params}
        return frozenset(_outline(clause, kinds) for clause in self.clauses)

    @property
    def kind(self) -> str:
        return "; ".join(sorted(self.parts))

    def nouns(self) -> Iterator[Noun]:
        return _nouns(self.clauses)


def _nouns(clauses: Sequence[Clause]) -> Iterator[Noun]:
    left = [noun for clause in clauses for noun in (*clause.subjects, *clause.others)]
    for noun in left:
        yield noun
        left += [inner for selector in noun.selectors for inner in selector.others]


def _outline(clause: Clause, kinds: dict[str, str]) -> str:
    def selector(each: Selector) -> str:
        ranks = each.kind in (*syntax.ENDS, "middle")
        beside = each.kind in syntax.DIRECTIONS
        return "end" if ranks else "beside" if beside else each.kind.replace("far", "nearest")

    def noun(each: Noun, subject: bool) -> str:
        quantifier, different, phrase = quantified(each)
        many = quantifier in (ALL, EACH) or (quantifier not in (THE, 1) and subject)
        words = ["different" if different else "many" if many else "one"]
        words += ["of a color"] * any(kinds.get(word) == "Color" for word in phrase.split())
        return " ".join([*words, *sorted(f"({selector(s)})" for s in each.selectors)])

    how = clause.how.split()[0] if clause.how.startswith("stacked") else clause.how
    if how in (*syntax.DIRECTIONS, "next to"):
        how = "beside"
    elif clause.others and words_of(clause.others[0].text)[-1:] in [[line] for line in LINES]:
        return "many in a line"
    elif clause.others and clause.how.split()[-1] in ("in", "on", "at"):
        phrase = quantified(clause.others[0])[2]
        kind = kinds.get(phrase) or _kind_of(phrase, "Container")
        place = {"Zone": "at", "Container": "in", "Drawer": "in"}.get(kind, "on")
        how = "out" if phrase == TABLE else place if how != "stacked" else f"stacked {place}"
    subjects = ", ".join(sorted({noun(each, True) for each in clause.subjects}))
    others = [] if how == "out" else sorted({noun(each, False) for each in clause.others})
    return " ".join([subjects, how, *others])


def _kind_of(phrase: str, usual: str) -> str:
    """`usual` is what its place in the clause suggests, for a name of the user's own."""
    last = "".join(words_of(phrase)[-1:]).removesuffix("s")
    if SPELLINGS.get(last, last) in COMPASS or last in ("zone", "area"):
        return "Zone"
    if last == "block":
        return "Block"
    return "Item" if last == "cup" and usual != "Container" else SHAPE_KINDS.get(last, usual)


def _on_thing(clause: Clause) -> bool:
    return any(noun.text != TABLE for noun in clause.others)


def generalised(task: str, clauses: Sequence[Clause]) -> Aim:
    """Each particular thing, zone and colour becomes a parameter; so does the shape of several."""
    task, slots, counts = (
        task.lower().translate({123: 40, 125: 41}),
        dict[str, str](),
        Counter[str](),
    )
    params: list[tuple[str, str]] = []
    bases = {n.text for c in clauses if c.how in ("on", "stacked on") for n in c.others}
    bases |= {n.text for c in clauses if c.how.startswith("stacked") for n in c.subjects}
    piled = [c for c in clauses if c.how.startswith("stacked") or (c.how == "on" and _on_thing(c))]
    plurals = set(PLURALS).difference(*(words_of(str(clause)) for clause in piled))

    def slot(phrase: str, kind: str, ending: str = "") -> str:
        if phrase not in slots:
            if counts[kind] == len(PREFIXES):
                raise RefusedError(f"a skill takes at most {len(PREFIXES)} things of a kind")
            params.append((PREFIXES[counts[kind]] + kind.lower(), kind))
            slots[phrase], counts[kind] = f"{{{params[-1][0]}}}{ending}", counts[kind] + 1
        return slots[phrase]

    def general(noun: Noun, usual: str) -> Noun:
        quantifier, _, phrase = quantified(noun)
        *adjectives, last = phrase.split()
        nameless = (last in NO_THINGS and not adjectives) or last in LINES
        if quantifier == THE and not (noun.selectors or nameless or phrase in COLORS):
            kind = _kind_of(phrase, usual)
            return Noun(slot(phrase, "Item" if kind == "Block" and phrase not in bases else kind))
        text = re.sub(rf"\b({'|'.join(COLORS)})\b", lambda at: slot(at[0], "Color"), noun.text)
        if last in plurals:
            text = text.removesuffix(last) + slot(last, "Shape", "s")
        selectors = (
            replace(s, others=tuple(general(n, "Container" if s.kind == "at" else "Item")
                                    for n in s.others))
            for s in noun.selectors
        )  # fmt: skip
        return Noun(text, tuple(selectors))

    def general_clause(clause: Clause) -> Clause:
        role = "Drawer" if clause.how in ("open", "closed") else "Item"
        target = {"in": "Container", "at": "Container", "on": "Block"}.get(clause.how.split()[-1])
        subjects = tuple(general(noun, role) for noun in clause.subjects)
        others = tuple(general(noun, target or "Item") for noun in clause.others)
        return replace(clause, subjects=subjects, others=others)

    goal = "; ".join(str(general_clause(clause)) for clause in clauses)
    if slots:
        named = "|".join(map(re.escape, sorted(slots, key=len, reverse=True)))
        task = re.sub(rf"\b({named})\b", lambda at: slots[at[0]], task)
    aim = Aim(task.rstrip(".! "), goal, tuple(params))
    _require_matching(aim)
    return aim


def _require_matching(aim: Aim) -> None:
    """The words can only veto a goal: each thing that one of the two names, the other must."""
    for missing in sorted(set(SLOT.findall(aim.goal)) - set(SLOT.findall(aim.task))):
        raise RefusedError(f"its goal has a {missing} that its words do not name in one piece")
    written = {word.removesuffix("s") for word in words_of(SLOT.sub("", aim.goal))}
    for word in words_of(SLOT.sub("", aim.task)):
        if (single := word.removesuffix("s")) in (*COLORS, *SHAPES) and single not in written:
            raise RefusedError(f"its goal, {aim.goal!r}, leaves out the {word}")
