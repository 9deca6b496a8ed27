"""A stand-in for the language model, where what is measured is everything else.

Its instructions are goals written out, such as "in(red cup, blue tray); closed(drawer)".
"A or B" is two readings, and "A | B" two ways. One that starts with "slowly" takes three seconds.
"""

import re
import time

from saycan_ros.core.decision import SayScore
from saycan_ros.core.goal import relation
from saycan_ros.core.reading import Reading, Understanding, Way, Wish


def _ways(text):
    found = re.findall(r"(\w+)\(([^)]*)\)", text)
    return tuple(Way((relation(name, *filter(None, args.split(", "))),)) for name, args in found)


class ScriptedLanguage:
    def read(self, instruction, scene):
        if instruction.startswith("slowly"):
            time.sleep(3.0)
        readings = tuple(
            Reading(tuple(Wish(ways) for part in text.split(";") if (ways := _ways(part))))
            for text in instruction.split(" or ")
        )
        return Understanding(readings, sure=len(readings) == 1)

    def say(self, situation, options, weights):
        learned = [routine.step for routine in situation.routines]
        return [SayScore(0.5 if step in learned else 1 / len(options)) for step in options]


class Silent:
    """An Observer that only remembers."""

    def __init__(self, answer=None):
        self.goals, self.decisions, self.questions = [], [], []
        self.ask = lambda question: self.questions.append(question) or answer
        self.goal_stated, self.decided = self.goals.append, self.decisions.append


if __name__ == "__main__":
    from saycan_ros.ros.host import run_node
    from saycan_ros.ros.nodes.language import LanguageNode
    from saycan_ros.ros.setups import announce
    from saycan_ros.settings.parameters import LanguageParameters

    def build(host):
        announce(host, LanguageParameters(), version="scripted")
        return LanguageNode(host, host.work(ScriptedLanguage))

    run_node("language", build)
