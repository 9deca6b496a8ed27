"""The record of one iteration of practice."""

from dataclasses import dataclass

LEARNED, IMPROVED, KNOWN, FAILED, NONE = "learned", "improved", "known", "failed", "none"


@dataclass(frozen=True)
class Lesson:
    task: str
    outcome: str
    """KNOWN: the library's skill is no worse. NONE: there was no task to try."""
    reason: str = ""
    skill: str = ""
    kind: str = ""
    """Its goal, without names and counts."""
    attempts: int = 0
    seconds: float = 0.0
