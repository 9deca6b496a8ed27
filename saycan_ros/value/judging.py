"""A value model's results on trials, as numbers and as pictures."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from saycan_ros.skills import load_skills
from saycan_ros.value import charts, scores
from saycan_ros.value.examples import Examples
from saycan_ros.value.learned import Chances
from saycan_ros.value.model import ValueModel
from saycan_ros.value.trials import Trial


def judge(model: ValueModel, allowed: Examples, trials: Sequence[Trial]) -> dict[str, Any]:
    """The scores are of the `allowed` among `trials`. For the others Can is 0."""
    can, ok, card = model.answers(allowed).numpy(), allowed.ok.numpy(), model.card
    skills = np.array([trial.step.skill for trial in allowed.trials])
    answers = dict(zip(map(id, allowed.trials), can.tolist(), strict=True))
    return {
        "can": scores.summary(can, ok),
        "base_rates": scores.summary([card.base_rates.get(s, card.base_rate) for s in skills], ok),
        "skills": {
            str(skill): scores.summary(can[skills == skill], ok[skills == skill])
            for skill in np.unique(skills)
        },
        "trials": [
            {"text": trial.step.text, "episode": trial.episode, "can": answers.get(id(trial), 0.0),
             "rules": int(trial.allowed), "ok": trial.ok, "reason": trial.reason}
            for trial in trials
        ],
    }  # fmt: skip


def draw(model: ValueModel, trials: Sequence[Trial], results: dict[str, Any], out: Path) -> None:
    """The maps are of the fullest table that each gripper had."""
    can, ok = zip(*((t["can"], t["ok"]) for t in results["trials"] if t["rules"]), strict=True)
    charts.draw_reliability(can, ok, results["skills"], out / "reliability.png")
    scenes = [t.scene for t in trials if any(not s.kind.furniture for s in t.scene.things)]
    fullest = {scene.hand: scene for scene in sorted(scenes, key=lambda s: len(s.things))}
    if fullest:
        charts.draw_maps(Chances(model), list(fullest.values()), load_skills(), out / "map.png")
