"""The loop's `Language`: readings and Say from one model, each prompt with a cache of its own."""

import math
import threading
from collections.abc import Sequence

from saycan_ros.core.decision import SayScore, Situation, clean_instruction
from saycan_ros.core.errors import BadInputError
from saycan_ros.core.reading import Understanding
from saycan_ros.core.scene import Scene
from saycan_ros.core.skill import Skills, Step
from saycan_ros.language import say
from saycan_ros.language.adapter import Card
from saycan_ros.language.backend import Backend
from saycan_ros.language.reader import Reader
from saycan_ros.language.say_prompt import SayPrompt


class Translator:
    """`card` describes the adapter in `model`, if it has one. A model that cannot score samples."""

    def __init__(
        self,
        model: Backend,
        skills: Skills,
        card: Card | None = None,
        sampling: say.Sampling | None = None,
    ) -> None:
        self.model, self.card = model, card
        self.reader = Reader(model, card)
        self.sampling = sampling or (None if model.scores else say.Sampling())
        self._scorer = model.fork()
        self._prompt = SayPrompt(skills, card.skills if card else ())
        self._lock = threading.Lock()

    def warm_up(self) -> None:
        """Cache the beginnings of the two prompts that every task needs."""
        with self._lock:
            self.reader.warm_up()
            self._scorer.warm("say", self._prompt.prefix + "Task:")

    def read(self, instruction: str, scene: Scene) -> Understanding:
        instruction = clean_instruction(instruction)
        with self._lock:
            return self.reader.read(instruction, scene)

    def say(
        self, situation: Situation, options: Sequence[Step], weights: Sequence[float]
    ) -> list[SayScore]:
        if len(weights) != len(options) or not all(0 <= weight < math.inf for weight in weights):
            raise BadInputError("Say needs one finite weight, 0 or more, for each option")
        if not options:
            return []
        prompt = self._prompt(situation)
        with self._lock:
            if self.sampling:
                return say.sampled(self._scorer, prompt, options, weights, self.sampling)
            return say.scored(self._scorer, prompt, options, weights)
