"""Reads an instruction: the model's likely restatements, each resolved against the scene."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache

from saycan_ros.core.errors import RefusedError
from saycan_ros.core.goal import unmet
from saycan_ros.core.reading import Reading, Understanding, all_relations
from saycan_ros.core.scene import TABLE, Scene
from saycan_ros.language import meaning, prompts, syntax
from saycan_ros.language.adapter import UNCALIBRATED, Card
from saycan_ros.language.backend import Backend
from saycan_ros.language.clauses import LINES, ROBOT
from saycan_ros.language.grounding import ANYTHING, COMPASS, Grounder, spelt_alike, words_of
from saycan_ros.language.meaning import Outcome
from saycan_ros.language.nouns import QUANTIFIERS, STANDS_IN, Fits

FLOOR = 0.04
"""Readings that are less probable are not followed up."""
MAJORITY = 0.5
"""A reading with no rival is still asked about, unless it is more likely than not."""
NEAR_CERTAINTY = 0.9
"""The same, where something that the user named is left out: a correction, or else a misreading."""
UNTUNED_TEMPERATURE = 0.2
"""A prompted model doubts the form of every answer, which would pass for doubt about its sense."""
MAX_CHOICES = 8
MATCH_SAMPLES = 3
OWN_WORDS = {
    *ANYTHING, *QUANTIFIERS, *COMPASS, *ROBOT, *LINES, "different", "user", "trash",
    "table", "place", "itself", "to", "eat", "drink", "horizontal", "vertical",
}  # fmt: skip
"""What a restatement may say without the user having said it."""
ABILITIES = (
    "I can put things in, on or beside others or at a zone, stack them, line them up, pick one up, "
    "open or close a drawer, and go home"
)


class Reader:
    def __init__(self, model: Backend, card: Card | None) -> None:
        self._writer, self._matcher = model.fork(), model.fork()
        self._threshold = card.threshold if card else UNCALIBRATED
        self._temperature = 1.0 if card else UNTUNED_TEMPERATURE
        self._own_words = OWN_WORDS.union(card.words if card else ())
        self._examples = {
            role: prompts.START if card else prompts.read(f"{role}.txt")
            for role in ("goal", "match")
        }
        self._grounder = Grounder(self._judge, model.is_word)
        self._restatements = lru_cache(maxsize=256)(self._restate)

    def warm_up(self) -> None:
        self._writer.warm("goal", self._examples["goal"])

    def read(self, instruction: str, scene: Scene) -> Understanding:
        """KnowNo's rule: act only if exactly one outcome reaches the calibrated threshold."""
        outcomes = self.outcomes(instruction, scene)
        if not isinstance(likeliest := outcomes[0][0], Reading):
            raise likeliest
        plausible = [outcome for outcome in outcomes if outcome[1] >= self._threshold]
        readings = [
            replace(o, probability=p) for o, p in plausible or outcomes if isinstance(o, Reading)
        ]
        choices = tuple([r for r in readings if _all_present(r, scene)] or readings[:1])
        restatement = next(iter(self._restatements(instruction)))
        needed = NEAR_CERTAINTY if _leaves_out_a_name(restatement, instruction, scene) else MAJORITY
        sure = len(plausible) == 1 and plausible[0][1] > needed
        return Understanding(choices[:MAX_CHOICES], sure)

    def outcomes(self, instruction: str, scene: Scene) -> list[tuple[Outcome, float]]:
        """Never empty. The likeliest is first."""
        fits = cache(self._grounder.fits)
        chances: dict[object, float] = defaultdict(float)
        found: dict[object, Outcome] = {}
        for line, chance in self._restatements(instruction).items():
            for outcome, weight in self._meanings(line, instruction, scene, fits, FLOOR / chance):
                key = _identity(outcome)
                found.setdefault(key, outcome)
                chances[key] += chance * weight
        if not found:
            return [(RefusedError(f"I did not understand that as a task: {ABILITIES}"), 1.0)]
        ranked = sorted(chances, key=lambda key: -chances[key])
        return [(found[key], min(chances[key], 1.0)) for key in ranked]

    def restatement(self, instruction: str) -> tuple[syntax.Clause, ...]:
        """The clauses of an instruction, for no scene in particular, if the model is sure."""
        for line, chance in self._restatements(instruction).items():
            if not (clauses := syntax.parse(line)):
                raise RefusedError(f"that is no task for this arm: {ABILITIES}")
            invents = _brings_in_a_name(clauses, words_of(instruction), self._own_words)
            if chance > max(self._threshold, MAJORITY) and not invents:
                return clauses
        raise RefusedError("I am not sure what that asks for; put it another way")

    def synonym(self, word: str, known: Sequence[str]) -> str:
        """The one of `known` that the model is sure the word stands for, or else the word."""
        chances = dict(zip(known, self._judge(word, known), strict=True))
        sure = [name for name in known if chances[name] >= STANDS_IN]
        return sure[0] if len(sure) == 1 else word

    def _restate(self, instruction: str) -> dict[str, float]:
        question = prompts.goal_question(instruction)
        lines = self._writer.write(
            self._examples["goal"] + question, syntax.may_begin, FLOOR, question, self._temperature
        )
        return dict(sorted(lines.items(), key=lambda line: -line[1]))

    def _meanings(
        self, line: str, instruction: str, scene: Scene, fits: Fits, floor: float
    ) -> list[tuple[Outcome, float]]:
        if not (clauses := syntax.parse(line)):
            return [(RefusedError(f"that is no task for this arm: {ABILITIES}"), 1.0)]
        if _brings_in_a_name(clauses, words_of(instruction), self._own_words):
            return []
        found = list(meaning.readings(clauses, scene, fits, floor))
        # Of two things that fit the words, one that cannot be meant is no reason to ask.
        top = max((weight for _, weight in found), default=0.0)
        apt = [
            (outcome, weight) for outcome, weight in found if weight < top or _apt(outcome, scene)
        ]
        return apt if any(weight == top for _, weight in apt) else found

    def _judge(self, phrase: str, names: Sequence[str]) -> list[float]:
        model, examples = self._matcher, self._examples["match"]
        questions = [prompts.match_question(phrase, name) for name in names]
        if not model.scores:
            answers = (
                model.sample(examples + question, MATCH_SAMPLES, 1.0, 0) for question in questions
            )
            return [
                sum(words_of(a)[:1] == [prompts.YES.strip()] for a in each) / MATCH_SAMPLES
                for each in answers
            ]
        pairs = model.choices(examples, questions, (prompts.YES, prompts.NO))
        return [1 / (1 + math.exp(min(no - yes, 50.0))) for yes, no in pairs]


def _brings_in_a_name(clauses: Sequence[syntax.Clause], said: list[str], own: set[str]) -> bool:
    """The user's words can only veto a restatement: they never add to a goal."""
    nouns = (noun for clause in clauses for noun in (*clause.subjects, *clause.others))
    written = words_of(" ".join(text for noun in nouns for text in noun.texts()))
    return not all(
        word in own or any(word.rstrip("s") == w.rstrip("s") or spelt_alike(w, word) for w in said)
        for word in written
    )


def _leaves_out_a_name(restatement: str, instruction: str, scene: Scene) -> bool:
    said, written = f" {' '.join(words_of(instruction))} ", {TABLE, *words_of(restatement)}
    names = map(words_of, scene.names)
    return any(f" {' '.join(name)} " in said and not written.issuperset(name) for name in names)


def _all_present(reading: Reading, scene: Scene) -> bool:
    known = {TABLE, *scene.names}
    return all(known.issuperset(wanted.args) for wanted in all_relations(reading.wishes))


def _apt(outcome: Outcome, scene: Scene) -> bool:
    """It is a reading, and one that leaves something to do."""
    wishes = outcome.wishes if isinstance(outcome, Reading) else ()
    return any(all(unmet(way.relations, scene) for way in wish.ways) for wish in wishes)


def _identity(outcome: Outcome) -> object:
    """Readings are the same whatever their order, and refusals whatever their reason."""
    if not isinstance(outcome, Reading):
        return None
    return frozenset(
        Counter(frozenset(w.relations for w in wish.ways) for wish in outcome.wishes).items()
    )
