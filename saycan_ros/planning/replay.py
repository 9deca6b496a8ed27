"""Makes a recorded decision again, and says why the choice differs if it does."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from saycan_ros.core.decision import Decision, Option
from saycan_ros.core.errors import NeedsHelpError, RefusedError
from saycan_ros.core.goal import describe
from saycan_ros.core.reading import Question, Wish
from saycan_ros.core.record import Record
from saycan_ros.planning.asking import agreed_reading
from saycan_ros.planning.decide import Decider

SAME, TIE, DIFFERS = "same", "tie", "differs"
ROUNDING = 0.002
"""Scores whose ratio is this near to 1 may swap places from one run to the next."""


@dataclass(frozen=True)
class Replayed:
    recorded: Option | None
    replayed: Option | None
    verdict: str
    why: tuple[str, ...] = ()


def replay(record: Record, decider: Decider) -> Replayed:
    """Also for a task that ended before its first decision: it may get further now."""
    again, old = decided_again(record, decider), record.decision
    then, now = old.chosen if old else None, again.chosen
    if (then and then.step) == (now and now.step):
        return Replayed(then, now, SAME)
    rival = _option(again, then)
    if now and rival and not rival.excluded and _close(rival.product, now.product):
        return Replayed(then, now, TIE, (f"both score {now.product:.3f}",))
    if old is None:
        return Replayed(then, now, DIFFERS, (f"it was: {record.result and record.result.reason}",))
    return Replayed(then, now, DIFFERS, tuple(_causes(old, again)))


def decided_again(record: Record, decider: Decider) -> Decision:
    situation, ahead = record.situation, record.ahead
    try:
        wishes = _heard(record, decider)
    except (NeedsHelpError, RefusedError) as error:
        return Decision(situation, (), None, str(error))
    if wishes != situation.wishes:
        situation, ahead = replace(situation, wishes=wishes), None
    confirmed = ahead and decider.confirm(decider.decide(ahead, paths=False), situation)
    return confirmed or decider.decide(situation)


def _heard(record: Record, decider: Decider) -> tuple[Wish, ...]:
    """A question gets the answer that the user gave, if that is among its choices."""
    if (hearing := record.hearing) is None:
        return record.situation.wishes  # A camera on the wrist looks round before any reading.

    def answer(question: Question) -> int | None:
        return (
            question.choices.index(hearing.answer) if hearing.answer in question.choices else None
        )

    instruction = record.situation.instruction
    return agreed_reading(instruction, hearing.scene, decider.language, answer).wishes


def _close(first: float, second: float) -> bool:
    return math.isclose(first, second, rel_tol=ROUNDING)


def _option(decision: Decision, like: Option | None) -> Option | None:
    return next((o for o in decision.options if like and o.step == like.step), None)


def _causes(old: Decision, new: Decision) -> Iterator[str]:
    """What changed for the two steps that were chosen, the earliest cause first."""
    scenes = (decision.situation.scene for decision in (old, new))
    then, now = ({thing.name for thing in scene.things if thing.visible} for scene in scenes)
    if then != now:
        lost, found = (", ".join(sorted(names)) or "nothing" for names in (then - now, now - then))
        yield f"the scene has lost {lost}, and gained {found}"
    if old.situation.goal != new.situation.goal:
        yield f"the goal was {describe(old.situation.goal)}, and is {describe(new.situation.goal)}"
    if not new.chosen:
        yield f"no step is chosen: {new.reason}"
    for chosen in filter(None, (old.chosen, new.chosen)):
        before, after = _option(old, chosen), _option(new, chosen)
        if before and after:
            yield from (f'"{chosen.step.text}": {change}' for change in _changes(before, after))


def _changes(before: Option, after: Option) -> Iterator[str]:
    if not _close(then := before.can.probability, now := after.can.probability):
        yield f"Can was {then:.2f}, and is {now:.2f}"
    if before.excluded != after.excluded:
        yield f"it is out: {after.excluded}" if after.excluded else f"it was out: {before.excluded}"
    elif not _close(then := before.say.probability, now := after.say.probability):
        was, will = ("" if option.say.exact else "at most " for option in (before, after))
        yield f"Say was {was}{then:.3f}, and is {will}{now:.3f}"
