"""Name an object by showing it: to the running camera, or in one to three image files."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from saycan_ros.cli import status
from saycan_ros.cli.flags import add_flags
from saycan_ros.cli.pictures import add_picture_flags, numbers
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
        "--box", metavar="X0,Y0,X1,Y1", type=numbers("X0,Y0,X1,Y1"), action="append",
        help="which one, in pixels; one for each --color",
    )  # fmt: skip
    parser.add_argument("--forget", action="store_true", help="remove the name")
    add_flags(parser, "peer")


def main(options: argparse.Namespace) -> int:
    from saycan_ros.perception.recognisers import taught_in
    from saycan_ros.perception.taught import MOST_VIEWS, tidy_name

    taught, colors = taught_in(options.names), options.color or []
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
        from saycan_ros.ros.console import connected
        from saycan_ros.ros.teaching import teach

        with connected(options.peer) as host:
            thing, views = teach(host, name, thing)
        print(f"looked at the {thing}")
    print(f"taught {name}: {views} of {MOST_VIEWS} views")
    return status.DONE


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
