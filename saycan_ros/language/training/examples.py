"""The endless stream of examples that an adapter is trained on."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from saycan_ros.core.skill import Skills
from saycan_ros.language import prompts
from saycan_ros.language.training import matches, steps
from saycan_ros.language.training.goals import Requests
from saycan_ros.language.training.lexicon import Lexicon

SHARES = {"goal": 0.72, "match": 0.262, "step": 0.018}
MATCH_WEIGHT = 1.5
"""Its answer is one token, where most of a goal's are merely copied."""


@dataclass(frozen=True)
class Example:
    prompt: str
    answer: str
    weight: float = 1.0
    report: Callable[[float], None] | None = field(default=None, compare=False)
    """Takes the answer's summed loss."""


def examples(lexicon: Lexicon, requests: Requests, skills: Skills, seed: int) -> Iterator[Example]:
    rng = random.Random(seed)
    while True:
        (kind,) = rng.choices(list(SHARES), list(SHARES.values()))
        if kind == "goal":
            words, goal = requests.draw(rng)
            prompt = prompts.START + prompts.goal_question(words)
            yield Example(prompt, f" {goal}\n", report=requests.reporter())
        elif kind == "match":
            phrase, labels = matches.draw(lexicon, rng)
            for name, fits in labels:
                prompt = prompts.START + prompts.match_question(phrase, name)
                yield Example(prompt, prompts.YES if fits else prompts.NO, MATCH_WEIGHT)
        else:
            learned = [requests.draw(rng)[0] for _ in range(rng.choice((0, 0, 0, 0, 0, 1, 1, 2)))]
            yield Example(*steps.draw(skills, lexicon, rng, learned))
