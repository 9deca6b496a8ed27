"""Name an object by showing it: to the running camera, or in one to three image files."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from saycan_ros.cli import status
from saycan_ros.cli.flags import add_flags
from saycan_ros.cli.numbers import with_commas
from saycan_ros.cli.pictures import add_picture_flags
from saycan_ros.core.errors import BadInputError

if TYPE_CHECKING:
    from saycan_ros.perception.cutout import Cutout

LEAST_OVERLAP = 0.45


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", help='such as "my mug"; none lists the taught names')
    parser.add_argument(
        "--thing", default="", metavar="NAME", help='which one, as it is called now: "blue object"'
    )
    add_picture_flags(parser, one=False)
    parser.add_argument(
        "--box", metavar="X0,Y0,X1,Y1", type=with_commas("X0,Y0,X1,Y1"), action="append",
        help="which one, in pixels; one for each --color",
    )  # fmt: skip
    parser.add_argument("--forget", action="store_true", help="remove the name")
    parser.add_argument("--sim", action="store_true", help="the simulator's names, kept apart")
    add_flags(parser, "peer")


def main(options: argparse.Namespace) -> int:
    from saycan_ros.perception.recognisers import taught_in
    from saycan_ros.perception.taught import MOST_VIEWS, tidy_name

    taught, colors = taught_in(options.names, options.sim), options.color or []
    for flag in ("depth", "box"):
        if len(getattr(options, flag) or colors) != len(colors):
            raise BadInputError(f"give one --{flag} for each --color")
    if len(colors) > MOST_VIEWS:
        raise BadInputError(f"a name is taught from at most {MOST_VIEWS} views")
    if options.name is None:
        if colors or options.forget or options.thing:
            raise BadInputError('give the name, as in: saycan teach "my mug"')
        lines = [
            f"{name}: {len(views)} of {MOST_VIEWS} views" for name, views in taught.read().items()
        ]
        print("\n".join(lines) or f"no names are taught in {taught.path}")
        return status.DONE
    name, thing = tidy_name(options.name), " ".join(options.thing.lower().split())
    if options.forget:
        taught.forget(name)
        print(f"forgot {name}")
        return status.DONE
    if colors:
        views = taught.teach(
            name, [_cutout(options, i, path, thing) for i, path in enumerate(colors)]
        )
    elif options.names != "auto":
        raise BadInputError("--names is for image files; the perception node has its own setting")
    else:
        views = _show_to_camera(options, name, thing)
    print(f"taught {name}: {views} of {MOST_VIEWS} views")
    return status.DONE


def _show_to_camera(options: argparse.Namespace, name: str, thing: str) -> int:
    from saycan_ros.ros import console, names
    from saycan_ros.ros.teaching import teach

    with console.connected(options.peer) as host:
        simulated = names.is_simulated(namespace := console.arm_namespace(host))
        if options.sim and not simulated:
            raise BadInputError("--sim is given, but the arm that is running is real")
        thing, views = teach(host, namespace, name, thing)
    where = " in the simulator, whose names `saycan teach --sim` lists" * simulated
    print(f"looked at the {thing}{where}")
    return views


def _cutout(options: argparse.Namespace, index: int, color: Path, thing: str) -> Cutout:
    from saycan_ros.core.frame import Intrinsics
    from saycan_ros.perception.cutout import Cutout
    from saycan_ros.perception.naming import shown
    from saycan_ros.perception.stills import Still, read_color, read_frame
    from saycan_ros.perception.view import overlap

    image = read_color(color)
    x0, y0, x1, y1 = map(round, options.box[index] if options.box else (0, 0, *image.shape[1::-1]))
    if thing and (options.box or not options.depth):
        raise BadInputError("--thing needs --depth, and takes the place of --box")
    if options.depth:
        if not options.intrinsics:
            raise BadInputError("--depth needs --intrinsics")
        lens = Intrinsics(*options.intrinsics)
        still = Still.of(read_frame(color, options.depth[index], lens, options.depth_unit))
        if not options.box:
            return Cutout.of_surface(still.surfaces[shown(still.surfaces, thing)])
        shares = {name: overlap(still.rectangle(name), (x0, y0, x1, y1)) for name in still.surfaces}
        if max(shares.values(), default=0) >= LEAST_OVERLAP:
            return Cutout.of_surface(still.surfaces[max(shares, key=shares.__getitem__)])
    return Cutout.of_picture(image, (x0, y0, x1, y1))
