"""Find the camera's pose from a printed board. You move the arm; this never does."""

from __future__ import annotations

import argparse
import json
import os
from pathlib import Path
from typing import TYPE_CHECKING

from saycan_ros.cli import status
from saycan_ros.cli.flags import add_flags
from saycan_ros.cli.numbers import between
from saycan_ros.cli.terminal import progress
from saycan_ros.core.errors import BadInputError, RefusedError

if TYPE_CHECKING:
    from saycan_ros.calibration.captures import Captures
    from saycan_ros.settings.calibration import Calibration


def add_arguments(parser: argparse.ArgumentParser) -> None:
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--board", type=Path, metavar="SVG", help="only write the board to print")
    instead.add_argument(
        "--solve", type=Path, metavar="FILE", help="only solve, from a file of captures"
    )
    instead.add_argument(
        "--show", type=Path, metavar="FILE", help="only read a calibration: ours or easy_handeye2's"
    )
    parser.add_argument(
        "--out", type=Path, default=Path("camera.yaml"), metavar="FILE", help="default: camera.yaml"
    )
    parser.add_argument(
        "--poses", type=between(6, 100), default=15, metavar="N", help="default: 15"
    )
    parser.add_argument(
        "--square-mm", type=between(10.0, 200.0), metavar="MM", help="of the board; default: 35"
    )
    parser.add_argument(
        "--max-error-mm", type=between(0.5, 20.0), metavar="MM",
        help="refuse a worse result; default: 3",
    )  # fmt: skip
    parser.add_argument("--sim", action="store_true", help="use a running simulator's drivers")
    add_flags(parser, "robot", "json")


def _capture(options: argparse.Namespace, path: Path, square_mm: float) -> Captures:
    from saycan_ros.ros import console, names
    from saycan_ros.ros.capturing import Capturer
    from saycan_ros.ros.parameters import profile_for
    from saycan_ros.settings.parameters import RobotParameters

    with console.connected(namespace=names.SIM if options.sim else names.REAL) as host:
        profile = profile_for(host, options.robot or RobotParameters().robot)
        capturer = host.on_spinner(lambda: Capturer(host, profile))
        place = "to the table" if profile.camera.on_wrist else "to the hand"
        progress(f"Fix the board {place}. Move the arm yourself: each pose at rest is captured.")
        return capturer.collect(path, square_mm, options.poses, progress)


def _report(calibration: Calibration, as_json: bool, **figures: object) -> None:
    if as_json:
        print(json.dumps(calibration.model_dump() | figures, indent=2))
        return
    shift, turn = calibration.transform.translation, calibration.transform.rotation
    print(
        f"{calibration.child} is at ({shift.x:.4f}, {shift.y:.4f}, {shift.z:.4f}) in "
        f"{calibration.parent}, with the quaternion ({turn.x:.4f}, {turn.y:.4f}, {turn.z:.4f}, "
        f"{turn.w:.4f}); mount: {calibration.mount}"
    )
    if calibration.error_mm is not None:
        print(f"remaining error: {calibration.error_mm:.1f} mm over {calibration.poses} poses")


def _calibrate(options: argparse.Namespace, square_mm: float) -> None:
    from saycan_ros.calibration.captures import Captures
    from saycan_ros.calibration.handeye import MOST_ERROR_MM, solve
    from saycan_ros.settings.calibration import load_calibration
    from saycan_ros.settings.files import write_yaml

    out = options.out
    if not os.access(out.parent, os.W_OK):
        raise BadInputError(f"{out}: its folder does not exist, or cannot be written to")
    if out.exists():
        try:
            load_calibration(out)
        except BadInputError as error:
            raise BadInputError(
                f"{out} exists and is no calibration; give another --out"
            ) from error
    path = options.solve or out.with_suffix(".captures.yaml")
    captures = Captures.load(path) if options.solve else _capture(options, path, square_mm)
    try:
        found = solve(captures, options.max_error_mm or MOST_ERROR_MM)
    except RefusedError as error:
        more = len(captures.captures) + 5
        raise RefusedError(
            f"{error}. They are in {path}, and --poses {more} adds to them"
        ) from error
    write_yaml(out, found.calibration)
    if not options.solve:  # After a bump, the next run must not go on from these.
        path.replace(out.with_suffix(".solved.yaml"))
    _report(
        found.calibration, options.json, within_mm=found.within_mm, within_deg=found.within_deg,
        square_mm=found.square_mm, left_out=found.left_out,
    )  # fmt: skip
    if found.left_out:
        progress(f"left out, as they disagree with the rest: poses {list(found.left_out)}")
    progress(
        f"The pose is determined to {found.within_mm:.1f} mm and {found.within_deg:.2f} degrees. "
        f"Put `camera: {{calibration: {out.absolute()}}}` in the profile."
    )


def main(options: argparse.Namespace) -> int:
    from saycan_ros.calibration.board import SQUARE_MM, Board
    from saycan_ros.settings.calibration import load_calibration
    from saycan_ros.settings.files import write_text

    if options.square_mm and (options.solve or options.show):
        raise BadInputError("--square-mm is for a board or new captures; a file has its own")
    square_mm = options.square_mm or SQUARE_MM
    if options.board:
        if options.board.suffix.lower() != ".svg":
            raise BadInputError("the board is drawn as SVG, so its file's name must end in .svg")
        write_text(options.board, Board(square_mm).svg())
        progress(
            f"wrote {options.board}; print it at 100%, and glue it to something flat and stiff"
        )
    elif options.show:
        _report(load_calibration(options.show), options.json)
    else:
        _calibrate(options, square_mm)
    return status.DONE
