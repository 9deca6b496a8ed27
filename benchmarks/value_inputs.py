"""What the value network loses without the camera's picture, and with the option's words alone.

python -m benchmarks.value_inputs TRAINING.db JUDGING.db
"""

import argparse
from dataclasses import replace
from pathlib import Path

import torch

from saycan_ros.cli.value.shared import encoded, usable_trials
from saycan_ros.value import scores, training
from saycan_ros.value.card import DEFAULT_ENCODER
from saycan_ros.value.model import encoder_named

BLANKED = {
    "everything": (),
    "geometry, arm and words": ("scene", "looks"),
    "words alone": ("scene", "looks", "shapes", "arm"),
}


def without(examples, names):
    blanks = {name: torch.zeros_like(getattr(examples.inputs, name)) for name in names}
    blanked = replace(examples, inputs=replace(examples.inputs, **blanks))
    return replace(blanked, owners=examples.owners[:0]) if names else blanked


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("files", nargs=2, type=Path)
    taught, judged = (usable_trials([path]) for path in parser.parse_args().files)
    card, encoder = training.card_for(taught, DEFAULT_ENCODER), encoder_named(DEFAULT_ENCODER)
    taught, judged = encoded(taught, encoder, physics=True), encoded(judged, encoder)
    for name, blanked in BLANKED.items():
        can = training.train(without(taught, blanked), card).answers(without(judged, blanked))
        print(name, {key: round(value, 3) for key, value in scores.summary(can, judged.ok).items()})


if __name__ == "__main__":
    main()
