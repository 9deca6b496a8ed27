"""Trials on the running arm. An operator allows each step, and confirms how it went."""

import argparse

import numpy as np

from saycan_ros.cli.terminal import answer_to, progress
from saycan_ros.cli.value.shared import SIMULATED_TRIALS
from saycan_ros.core.errors import FaultError, RefusedError, SayCanError, StepFailedError
from saycan_ros.core.goal import unmet
from saycan_ros.core.scene import Scene
from saycan_ros.core.skill import Skills, Step
from saycan_ros.ros import names
from saycan_ros.ros.client import RunningArm
from saycan_ros.ros.console import connected
from saycan_ros.ros.ports import RemoteValue
from saycan_ros.skills import load_skills
from saycan_ros.value.exploring import allowed_steps
from saycan_ros.value.keeping import new_episode
from saycan_ros.value.trials import Trial, TrialStore, lab_trials

VERDICTS = {"y": True, "yes": True, "n": False, "no": False, "?": None, "": None}


def collect_real(options: argparse.Namespace, count: int) -> None:
    skills, random, made = load_skills(), np.random.default_rng(options.seed), 0
    with connected(options.peer) as host:
        arm = RunningArm(host)
        value = RemoteValue(host, lambda: None, arm.namespace)
        real = not names.is_simulated(arm.namespace)
        store = TrialStore(options.out or (lab_trials() if real else SIMULATED_TRIALS), create=True)
        while made < count:
            scene = arm.look()
            for step in allowed_steps(scene, skills, value, random):
                if can := value.can(scene, [step], paths=True)[0].probability:
                    break
            else:
                raise RefusedError("the hard checks allow no step here; rearrange the table")
            answer = answer_to(f"{made + 1} of {count}: {step.text} (Can {can:.2f})? [y/n/Quit] ")
            if answer in ("y", "yes"):
                made += _try(step, arm, skills, store, real)
            elif answer not in ("n", "no"):
                break
    print(f"added {made} trials to {store.path}")


def _try(step: Step, arm: RunningArm, skills: Skills, store: TrialStore, real: bool) -> bool:
    """Whether it became a trial. It is stored before it is labelled, so that a kill keeps it."""
    before = arm.look()  # The operator may have moved things while being asked.
    after: Scene | None = None
    error: SayCanError | None = None
    try:
        try:
            arm.perform(step)
        except StepFailedError as failure:
            error = failure
        after = arm.look()
    except RefusedError as refusal:
        progress(f"refused, so nothing moved: {refusal}")
        return False
    except FaultError as fault:
        error = fault
    missing = unmet(skills.effects(step), after) if after else ()
    reason = str(error or "; ".join(effect.why_not() for effect in missing))
    numbers = store.add([Trial(
        episode=new_episode(), scene=before, step=step, ok=None, reason=reason, real=real,
        after_jpeg=after.snapshot.color_jpeg if after and after.snapshot else b"",
    )])  # fmt: skip
    progress(f"it seems to have failed: {reason}" if reason else "it seems to have worked")
    while (answer := answer_to("did it work, and disturb nothing else? [y/n/?] ")) not in VERDICTS:
        progress(f"{answer!r} is none of y, n and ?")
    store.relabel(numbers, VERDICTS[answer])
    if isinstance(error, FaultError):
        raise error
    return True
