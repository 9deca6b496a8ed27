"""The few facts of a decision that every display shows."""

from saycan_ros.core.decision import Decision, Option
from saycan_ros.core.record import Record

SHOWN_STEPS = 6


def _number(value: float, exact: bool = True) -> str:
    """An upper bound is marked as one."""
    if exact:
        return f"{value:.3f}" if value >= 0.0005 or value == 0 else "<0.001"
    return f"<{value + 0.0005:.3f}"


def scores(option: Option) -> tuple[str, str, str]:
    """Say, Can and their product."""
    return (
        _number(option.say.probability, option.say.exact), f"{option.can.probability:.2f}",
        _number(option.product, option.say.exact or option.product == 0),
    )  # fmt: skip


def leading(decision: Decision, rivals: int) -> list[Option]:
    """The chosen option, if there is one, and those that the model liked most beside it."""
    chosen = [decision.chosen] if decision.chosen else []
    others = [o for o in decision.options if not chosen or o.step != chosen[0].step]
    scored = others if chosen and not decision.situation.following else []
    return chosen + sorted(scored, key=lambda option: -option.say.probability)[:rivals]


def can_by_thing(decision: Decision) -> dict[str, float]:
    """The best Can among the steps that handle each thing."""
    best: dict[str, float] = {}
    for option in decision.options:
        for name in option.step.args[:1]:
            best[name] = max(best.get(name, 0.0), option.can.probability)
    return best


def task_lines(record: Record) -> list[str]:
    """The instruction, the latest steps, and what comes now."""
    steps = [
        f"{n}. {attempt.step.text}{'' if attempt.ok else ' (failed)'}"
        for n, attempt in enumerate(record.steps, 1)
    ]
    chosen = record.decision.chosen if record.decision else None
    now = record.result.outcome if record.result else f"> {chosen.step.text}" if chosen else "stuck"
    return [f'"{record.situation.instruction}"', *steps[-SHOWN_STEPS:], now]
