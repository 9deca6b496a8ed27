"""The record of one decision, and of a whole task."""

from dataclasses import dataclass

from saycan_ros.core.errors import (
    BadInputError,
    BusyError,
    CancelledError,
    NeedsHelpError,
    RefusedError,
    SayCanError,
)
from saycan_ros.core.goal import Goal
from saycan_ros.core.reading import Wish, all_relations
from saycan_ros.core.scene import Scene
from saycan_ros.core.skill import Step

MAX_INSTRUCTION_CHARS = 1000

SUCCEEDED, REFUSED, NEEDS_HELP = "succeeded", "refused", "needs_help"
FAILED, CANCELLED, DRY_RUN = "failed", "cancelled", "dry_run"
CAUTIOUS = (
    "This is unlike what Can has learned from, so it ranks the steps but rules none out. "
    "See docs/value.md to adapt it."
)


def clean_instruction(text: str) -> str:
    """One line of printable text, or an error that says why there is none."""
    line = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    if not line:
        raise BadInputError("the instruction is empty")
    if len(line) > MAX_INSTRUCTION_CHARS:
        raise BadInputError(
            f"the instruction has {len(line)} characters; the limit is {MAX_INSTRUCTION_CHARS}"
        )
    return line


@dataclass(frozen=True)
class Attempt:
    """A step that was tried."""

    step: Step
    say: float
    can: float
    ok: bool
    reason: str = ""
    waited_s: float = 0.0
    moved: bool = True
    """False if the arm refused it."""
    part_of: str = ""
    """The words of the learned skill that made this move, if one did."""


@dataclass(frozen=True)
class Routine:
    """A learned skill with its arguments."""

    step: Step
    moves: tuple[Step, ...]
    """Those still to come, if each has its declared effects."""
    reliability: float = 1.0
    """How often the skill has worked in practice."""
    digest: str = ""
    """Of its code, and of all that it calls."""


@dataclass(frozen=True)
class Situation:
    """All that a decision depends on."""

    instruction: str
    goal: Goal
    scene: Scene
    history: tuple[Attempt, ...] = ()
    wishes: tuple[Wish, ...] = ()
    """What was asked, with all the ways to do it. The goal is the way that was chosen last."""
    routines: tuple[Routine, ...] = ()
    """The learned skills that would help here. The one that does most is first."""
    following: Routine | None = None
    """The one that is under way."""

    @property
    def wanted(self) -> Goal:
        """Every relation of every way."""
        return all_relations(self.wishes) or self.goal


@dataclass(frozen=True)
class SayScore:
    probability: float
    exact: bool = True
    """False when the search stopped early, so that `probability` is only an upper bound."""
    counted: bool = False
    """True for a share of sampled phrases, from a model that cannot score."""


@dataclass(frozen=True)
class CanScore:
    probability: float
    reason: str = ""
    lasting: bool = False
    """No other step would mend it: the thing is out of reach, say, and not merely covered."""
    blocker: str = ""
    """The thing that is in the way, if moving it might mend this."""
    cautious: bool = False
    """The learned value is out of its depth, so it may rank this step but not rule it out."""
    progress: float = 0.0
    """The learned chance that it brings the instruction's goal nearer."""

    def passes(self, threshold: float) -> bool:
        return self.cautious or self.probability >= threshold


@dataclass(frozen=True)
class Option:
    step: Step
    say: SayScore
    can: CanScore
    excluded: str = ""
    """Why it could not be chosen, if so."""

    @property
    def product(self) -> float:
        return self.say.probability * self.can.probability


@dataclass(frozen=True)
class Decision:
    situation: Situation
    options: tuple[Option, ...]
    chosen: Option | None
    reason: str = ""
    """Why nothing was chosen, if so."""


@dataclass(frozen=True)
class TaskResult:
    outcome: str
    reason: str
    goal: Goal = ()
    steps: tuple[Attempt, ...] = ()


def ended_by(error: SayCanError) -> TaskResult:
    if isinstance(error, RefusedError | BadInputError | BusyError):
        return TaskResult(REFUSED, str(error))
    if isinstance(error, NeedsHelpError):
        return TaskResult(NEEDS_HELP, str(error))
    return TaskResult(CANCELLED if isinstance(error, CancelledError) else FAILED, str(error))
