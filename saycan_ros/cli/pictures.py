"""Flags of the commands that read image files."""

import argparse
from pathlib import Path

from saycan_ros.cli.numbers import between, with_commas


def add_picture_flags(parser: argparse.ArgumentParser, one: bool) -> None:
    """With `one`, exactly one frame is needed. Otherwise the images may be repeated."""
    action = "store" if one else "append"
    for flag, about in (("color", "a colour image"), ("depth", "depth, aligned to the colour")):
        parser.add_argument(
            f"--{flag}", metavar="PNG", type=Path, required=one, action=action, help=about
        )
    parser.add_argument(
        "--intrinsics", metavar="FX,FY,CX,CY", type=with_commas("FX,FY,CX,CY"), required=one,
        help="the colour camera's, in pixels",
    )  # fmt: skip
    parser.add_argument(
        "--depth-unit", metavar="METRES", type=between(1e-6, 1.0), default=0.0,
        help="default: 0.001 for 16-bit depth, and 1 for floats",
    )  # fmt: skip
    parser.add_argument(
        "--names", metavar="FILE", default="auto", help="of taught names, in place of the usual"
    )
