"""The loop's `Language`: goals and Say from one model, each prompt with a cache of its own."""

import math
import threading
from collections.abc import Sequence

import numpy as np

from saycan_ros.core.decision import SayScore, Situation, clean_instruction
from saycan_ros.core.errors import BadInputError
from saycan_ros.core.goal import Goal, unmet
from saycan_ros.core.scene import Scene
from saycan_ros.core.skill import DONE, Skills, Step
from saycan_ros.language.grounding import Grounder
from saycan_ros.language.meaning import check_faithful, goal_of
from saycan_ros.language.model import Model
from saycan_ros.language.parsing import Parser
from saycan_ros.language.prefixes import warm
from saycan_ros.language.prompts import one_line
from saycan_ros.language.say_prompt import SayPrompt

RIVALS = 2
RIVAL_PASSES = 1


class Translator:
    def __init__(self, model: Model, skills: Skills) -> None:
        self._skills = skills
        self._parser = Parser(model.fork())
        self._grounder = Grounder(model.fork())
        self._scorer = model.fork()
        self._prompt = SayPrompt(skills)
        self._lock = threading.Lock()

    def warm_up(self) -> None:
        """Cache the examples of the two prompts that every task needs."""
        with self._lock:
            self._parser.warm_up()
            warm(self._scorer, "say", self._prompt.prefix + "Task:")

    def goal(self, instruction: str, scene: Scene) -> Goal:
        instruction = clean_instruction(instruction)
        with self._lock:
            clauses = self._parser.parse(instruction)
            check_faithful(clauses, instruction)
            return goal_of(clauses, lambda phrase: self._grounder.names(phrase, scene), scene)

    def say(
        self, situation: Situation, options: Sequence[Step], weights: Sequence[float]
    ) -> list[SayScore]:
        if len(weights) != len(options) or not all(0 <= weight < math.inf for weight in weights):
            raise BadInputError("Say needs one finite weight, 0 or more, for each option")
        if not options:
            return []
        texts = [f" {one_line(option.text)}\n" for option in options]
        with self._lock, np.errstate(divide="ignore"):
            search = self._scorer.search(self._prompt(situation), texts)
            search.score(self._likely(situation, options))
            if any(weights):
                search.winner(np.log(weights))
            search.winner()
            for _ in range(RIVAL_PASSES):
                search.score(search.ranking()[: 1 + RIVALS])
        return [
            SayScore(math.exp(bound), bool(exact))
            for bound, exact in zip(search.bounds, search.exact, strict=True)
        ]

    def _likely(self, situation: Situation, options: Sequence[Step]) -> list[int]:
        """Where the search looks first. A good guess saves passes; no guess changes the winner."""
        left = set(unmet(situation.goal, situation.scene))
        return [
            index
            for index, step in enumerate(options)
            if (not left if step == DONE else left.intersection(self._skills.effects(step)))
        ]
