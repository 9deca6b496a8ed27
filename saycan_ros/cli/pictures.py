"""Flags of the commands that read image files."""

import argparse
import math
from collections.abc import Callable
from pathlib import Path


def numbers(names: str) -> Callable[[str], list[float]]:
    def parse(text: str) -> list[float]:
        try:
            values = [float(part) for part in text.split(",")]
        except ValueError:
            values = []
        if len(values) != len(names.split(",")) or not all(map(math.isfinite, values)):
            raise argparse.ArgumentTypeError(f"expected {names}, not {text!r:.60}")
        return values

    return parse


def _unit(text: str) -> float:
    (unit_m,) = numbers("METRES")(text)
    if not 1e-6 <= unit_m <= 1:
        raise argparse.ArgumentTypeError("expected 0.000001 to 1")
    return unit_m


def add_picture_flags(parser: argparse.ArgumentParser, one: bool) -> None:
    """With `one`, exactly one frame is needed. Otherwise the images may be repeated."""
    action = "store" if one else "append"
    for flag, about in (("color", "a colour image"), ("depth", "depth, aligned to the colour")):
        parser.add_argument(
            f"--{flag}", metavar="PNG", type=Path, required=one, action=action, help=about
        )
    parser.add_argument(
        "--intrinsics", metavar="FX,FY,CX,CY", type=numbers("FX,FY,CX,CY"), required=one,
        help="the colour camera's, in pixels",
    )  # fmt: skip
    parser.add_argument(
        "--depth-unit", metavar="METRES", type=_unit, default=0.0,
        help="default: 0.001 for 16-bit depth, and 1 for floats",
    )  # fmt: skip
    parser.add_argument(
        "--names",
        metavar="FILE",
        default="auto",
        help="the taught names, in place of the usual file",
    )
