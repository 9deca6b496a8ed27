"""A check, and what it finds."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from saycan_ros.core.errors import SayCanError

OK, FAILED, SKIPPED = "ok", "failed", "skipped"
MAX_SKEW_S = 0.5
"""Between two clocks."""


@dataclass(frozen=True)
class Finding:
    name: str
    status: str
    detail: str


@dataclass(frozen=True)
class Check:
    name: str
    run: Callable[[], str]
    after: tuple[str, ...] = ()


def findings(checks: list[Check]) -> Iterator[Finding]:
    """A check is skipped when one that it depends on has not passed."""
    passed = set()
    for check in checks:
        if missing := [name for name in check.after if name not in passed]:
            yield Finding(check.name, SKIPPED, f"needs {missing[0]}")
            continue
        try:
            yield Finding(check.name, OK, check.run())
            passed.add(check.name)
        except SayCanError as error:
            yield Finding(check.name, FAILED, str(error))
