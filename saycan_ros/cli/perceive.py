"""List the objects in one colour and depth frame, from image files."""

import argparse
import json
from pathlib import Path

from saycan_ros.cli import status
from saycan_ros.cli.flags import add_flags
from saycan_ros.cli.pictures import add_picture_flags
from saycan_ros.cli.terminal import show
from saycan_ros.core.errors import BadInputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_picture_flags(parser, one=True)
    parser.add_argument("--out", metavar="PNG", type=Path, help="write an annotated picture")
    parser.add_argument(
        "--detector", metavar="ID", default="", help="a transformers detector, for names"
    )
    parser.add_argument(
        "--vocabulary", metavar="A,B,...", default="", help="the names that the detector may give"
    )
    add_flags(parser, "json")


def main(options: argparse.Namespace) -> int:
    from saycan_ros.core.frame import Intrinsics
    from saycan_ros.perception.naming import Namer
    from saycan_ros.perception.picture import annotated, write_picture
    from saycan_ros.perception.recognisers import recognisers_for, taught_in
    from saycan_ros.perception.stills import Still, read_frame

    if options.out and options.out.resolve() in (options.color.resolve(), options.depth.resolve()):
        raise BadInputError(f"--out would overwrite {options.out}")
    frame = read_frame(
        options.color, options.depth, Intrinsics(*options.intrinsics), options.depth_unit
    )
    taught = taught_in(options.names)
    words = [word for word in options.vocabulary.split(",") if word.strip()]
    if options.names != "auto" and taught.edition() is None:
        raise BadInputError(f"{taught.path}: no such file of names")
    still = Still.of(frame, Namer(recognisers_for(taught, options.detector, words)))
    if options.out:
        write_picture(options.out, annotated(still))
    objects = []
    for thing in still.scene.things:
        assert thing.box is not None
        size_m, box = [round(side, 3) for side in thing.box.size], still.rectangle(thing.name)
        objects.append({
            "name": thing.name, "box": box, "perhaps": thing.perhaps, "color": thing.color,
            "center": [round(at, 3) for at in thing.box.center], "size": size_m,
            "on": thing.on, "inside": thing.inside,
        })  # fmt: skip
        name = f"{thing.name} (unsure: {thing.perhaps}?)" if thing.perhaps else thing.name
        size = " x ".join(f"{100 * side:.0f}" for side in size_m)
        where = f"in the {thing.inside}" if thing.inside else f"on the {thing.on}" * bool(thing.on)
        line = f"{name:<24} {','.join(map(str, box)):<20} {size + ' cm':<18} {where}"
        show(line.rstrip(), options.json)
    if options.json:
        print(json.dumps({"format": 1, "objects": objects}))
    elif not objects:
        print("nothing is on the table")
    return status.DONE
