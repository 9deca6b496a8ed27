"""Which gripper a scene was seen with, as far as that bears on what will work."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Hand:
    name: str
    """Its joint's, which tells makes apart."""
    width_m: float
    force_n: float
    fixed_jaw: bool
