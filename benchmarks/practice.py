"""What each part of the Voyager loop adds: distinct achievements from an empty library.

python -m benchmarks.practice FOLDER [--minutes 20] [--systems ...]

Each system has the same CPU time, and its trials are on declared effects. An achievement is a kind
of goal for which the library has a skill that then passes 90% of 20 further scenes. Run it again
to resume.
"""

import argparse
import time
from dataclasses import replace
from pathlib import Path

from saycan_ros.core.errors import RefusedError
from saycan_ros.evaluation.suites.scatter import Dealer
from saycan_ros.learning import cases, trial
from saycan_ros.learning.critic import Critic, Review
from saycan_ros.learning.practice import Practice
from saycan_ros.learning.trial import Verdict
from saycan_ros.settings.parameters import LearnerParameters

FURTHER = 20
QUICK = Critic("ur5e", "", map)
TOLD = "A robot arm is at a table. Do something new.\n"


class Unguided:
    """Takes the model's first proposal that is possible. It is told nothing of the past, and may
    join any two tasks."""

    def __init__(self, curriculum):
        self.curriculum, (self.robot, self.api) = curriculum, trial.bench("ur5e")

    def propose(self, shelf, lessons, *key):
        dealer = Dealer(self.robot.profile, *key)
        for aim in self.curriculum.proposals(TOLD, lambda _: True, [], dealer):
            try:
                cases.draw(aim, self.robot, self.api.skills)
            except RefusedError:
                continue
            return aim
        raise RefusedError("no proposal was possible")


class Credulous:
    def review(self, shelf, name, *key):
        return Review(shelf[name].code, (Verdict(None),))


def without(parts, voyager):
    if "library" in parts:
        voyager.writer.retrieved = lambda *_: ()
    if "how-to" in parts:
        voyager.writer.how_to = lambda *_: ""
    return replace(
        voyager,
        clock=time.process_time,
        critic=Credulous() if "critic" in parts else QUICK,
        curriculum=Unguided(voyager.curriculum) if "curriculum" in parts else voyager.curriculum,
    )


SYSTEMS = {
    "ours": (), "something-new": ("curriculum", "library", "critic", "how-to"),
    "no-curriculum": ("curriculum",), "no-library": ("library",), "no-critic": ("critic",),
    "no-how-to": ("how-to",),
}  # fmt: skip


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--systems", nargs="+", choices=SYSTEMS, default=SYSTEMS)
    options = parser.parse_args()
    for name in options.systems:
        settings = LearnerParameters(library=str(options.folder / name), workers=1, seed=1)
        with Practice(settings).opened() as whole:
            voyager = without(SYSTEMS[name], whole)
            while sum(each.seconds for each in voyager.journal.lessons) < 60 * options.minutes:
                voyager.iterate()
        shelf, lessons = voyager.library.shelf(), voyager.journal.lessons
        good = [s for s in shelf if Review("", QUICK.trials(shelf, s.name, FURTHER, "more")).good]
        kinds = {skill.aim.kind for skill in good}
        print(
            f"{name}: {len(kinds)} achievements, {sum(';' not in k for k in kinds)} of one part; "
            f"{len(shelf.skills)} kept, {len(good)} sound, "
            f"{sum(bool(skill.header.calls) for skill in shelf)} built on others; "
            f"{sum(each.attempts for each in lessons)} attempts in {len(lessons)} iterations",
            flush=True,
        )


if __name__ == "__main__":
    main()
