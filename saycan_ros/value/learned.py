"""Can: the hard checks veto, and the network gives the chance of each step that they allow."""

from collections.abc import Sequence

import torch

from saycan_ros.core.decision import CanScore
from saycan_ros.core.ports import Value
from saycan_ros.core.scene import Scene
from saycan_ros.core.skill import Step
from saycan_ros.value.inputs import EncodedFrame
from saycan_ros.value.model import ValueModel

LOW = 0.8
"""Below it, a score comes with its reason."""


class Chances:
    """The network alone. `real` says that the scenes are from a real camera."""

    def __init__(self, model: ValueModel, real: bool = False) -> None:
        self._model, self._real = model, real
        self._frame: EncodedFrame | None = None

    def of(self, scene: Scene, steps: Sequence[Step], instruction: str = "") -> list[CanScore]:
        """In one batch. A scene that no camera saw gives it nothing to go on."""
        if not (steps and scene.snapshot and scene.hand):
            return [CanScore(1.0)] * len(steps)
        model = self._model
        if self._frame is None or self._frame.snapshot != scene.snapshot:
            self._frame = EncodedFrame(scene.snapshot, model.encoder)
        foreign = torch.tensor([model.is_foreign(scene.hand, step, self._real) for step in steps])
        guess = model.predict(self._frame.inputs(scene, scene.hand, steps, instruction), foreign)
        columns = (guess.can, guess.grasp, guess.progress, guess.cautious)
        return [
            CanScore(can, _reason(step, can, grasp), cautious=cautious, progress=progress)
            for step, can, grasp, progress, cautious in zip(
                steps, *(column.tolist() for column in columns), strict=True
            )
        ]


def _reason(step: Step, can: float, grasp: float) -> str:
    if can >= LOW:
        return ""
    cause = f"the {step.args[0]} looks hard to hold" if grasp**2 < can else "it looks precarious"
    return f'"{step.text}" has a chance of {max(can, 0.01):.0%}: {cause}'


class LearnedValue:
    def __init__(self, rules: Value, chances: Chances) -> None:
        self._rules, self._chances = rules, chances

    def can(
        self, scene: Scene, options: Sequence[Step], paths: bool = False, instruction: str = ""
    ) -> list[CanScore]:
        scores = dict(zip(options, self._rules.can(scene, options, paths), strict=True))
        allowed = [step for step, score in scores.items() if score.probability and step.args]
        scores |= zip(allowed, self._chances.of(scene, allowed, instruction), strict=True)
        return [scores[step] for step in options]
