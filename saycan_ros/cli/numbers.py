"""Types for flags that take numbers."""

import argparse
import math
from collections.abc import Callable
from typing import TypeVar

Number = TypeVar("Number", int, float)


def between(low: Number, high: Number) -> Callable[[str], Number]:
    """Whole numbers, if `low` is one."""

    def number(text: str) -> Number:
        if not low <= (value := type(low)(text)) <= high:
            raise argparse.ArgumentTypeError(f"must be from {low:g} to {high:g}")
        return value

    number.__name__ = "whole number" if isinstance(low, int) else "number"  # For argparse's error.
    return number


def with_commas(names: str) -> Callable[[str], list[float]]:
    def parse(text: str) -> list[float]:
        try:
            values = [float(part) for part in text.split(",")]
        except ValueError:
            values = []
        if len(values) != len(names.split(",")) or not all(map(math.isfinite, values)):
            raise argparse.ArgumentTypeError(f"expected {names}, not {text!r:.60}")
        return values

    return parse
