"""Two ways to get tasks from a model: phrase by phrase under a guide, or freely."""

import contextlib
import re
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from saycan_ros.core.errors import RefusedError
from saycan_ros.core.scene import Scene
from saycan_ros.evaluation.suites.scatter import Dealer
from saycan_ros.language import syntax
from saycan_ros.language.backend import Backend
from saycan_ros.language.grounding import words_of
from saycan_ros.language.prompts import one_line
from saycan_ros.learning import prompts
from saycan_ros.learning.aim import Aim, generalised
from saycan_ros.learning.phrases import THEN, Phrase, Phrases

PROPOSALS, TEMPERATURE, MAX_WORDS = 8, 0.9, 30
OPENINGS, WORN_NATS = 4, 0.5
LONGER_SHARE = 0.2
"""Of the tasks, while short ones are left. Those are of use in more requests."""
CHOICE_TEMPERATURE = 2.0
"""Whole phrases differ in length, which would decide everything at a temperature of 1."""


def aim_of(phrase: Phrase) -> Aim:
    return generalised(phrase.words.strip(), syntax.parse(phrase.goal))


def guided(
    model: Backend, prompt: str, scene: Scene, dealer: Dealer, tried: Sequence[str],
    mastered: Callable[[Aim], bool],
) -> Iterator[Aim]:  # fmt: skip
    """Tasks drawn by the model's probabilities, less for each phrase that has been `tried`.

    One that is `mastered` may instead be the first part of a longer task.
    """

    def drawn(so_far: Phrase, choices: Sequence[Phrase]) -> list[Phrase]:
        scores = model.log_probs(prompt + so_far.words, [choice.words for choice in choices])
        uses = [sum(bool(c.pattern and re.search(c.pattern, t)) for t in tried) for c in choices]
        keys = np.divide(scores, CHOICE_TEMPERATURE) - WORN_NATS * np.array(uses)
        keys += dealer.random.gumbel(size=len(choices))
        return [so_far + choices[index] for index in np.argsort(-keys)]

    def clauses(so_far: Phrase) -> Iterator[tuple[Phrase, Aim]]:
        phrases = Phrases(scene, dealer)
        more = phrases.whole() if so_far.words else []
        for opening in drawn(so_far, [*phrases.openings(), *more])[:OPENINGS]:
            whole = not opening.goal.endswith(" ")
            for task in [opening] if whole else drawn(opening, phrases.places()):
                with contextlib.suppress(RefusedError):
                    yield task, aim_of(task)

    few, firsts = sum(THEN.words in task for task in tried) <= LONGER_SHARE * len(tried), []
    for first, aim in clauses(Phrase("", "")):
        if mastered(aim):
            firsts.append(first)
            if few and drawn(first, [THEN, Phrase(".", "")])[0] == first + THEN:
                yield from (longer for _, longer in clauses(first + THEN))
        yield aim
    yield from (longer for first in firsts for _, longer in clauses(first + THEN))


def free(model: Backend, prompt: str, understand: Callable[[str], Aim], seed: int) -> Iterator[Aim]:
    """The model is asked whether the goal that was read from its words is what it meant."""
    for line in dict.fromkeys(model.sample(prompt, PROPOSALS, TEMPERATURE, seed)):
        task = one_line(line).partition(". ")[0]
        with contextlib.suppress(RefusedError):
            if 1 < len(task.split()) <= MAX_WORDS:
                aim = understand(task)
                question = prompts.read("meaning").format(task=aim.task, goal=aim.goal).rstrip()
                if words_of(model.sample(question, 1, 0.1, seed)[0])[:1] == ["yes"]:
                    yield aim
