"""Measures finding and naming on real frames, against the boxes in real_frames.yaml.

python -m saycan_ros.evaluation.real_frames FOLDER [--encoder ID] [--detector ID]
"""

import argparse
import itertools
import json
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.optimize import linear_sum_assignment

from saycan_ros.core.frame import Frame, Intrinsics
from saycan_ros.core.scene import stem_of
from saycan_ros.perception.cutout import Cutout
from saycan_ros.perception.naming import CLEAR_LEAD
from saycan_ros.perception.stills import NO_ROBOT, Still, read_frame
from saycan_ros.perception.taught import SURE, Encoder, looks, scores
from saycan_ros.perception.view import overlap
from saycan_ros.settings.files import read_yaml

LABELS: dict[str, dict[str, list[int]]] = read_yaml(Path(__file__).with_suffix(".yaml"))["frames"]
LEAST_OVERLAP = 0.5


def frame_in(folder: Path, number: str) -> Frame:
    camera = json.loads((folder / "camera_params.json").read_text())
    lens = Intrinsics(*(camera[key] for key in ("fx", "fy", "x_offset", "y_offset")))
    return read_frame(folder / f"{number}-color.png", folder / f"{number}-depth.png", lens)


def matched(still: Still, number: str) -> dict[str, str]:
    """For each marked object that was found, its name in the scene. Pairs are one to one."""
    labels, names = list(LABELS[number]), list(still.surfaces)
    shares = np.array(
        [[overlap(LABELS[number][label], still.rectangle(n)) for n in names] for label in labels]
    )
    pairs = zip(*linear_sum_assignment(-shares * (shares >= LEAST_OVERLAP)), strict=True)
    return {labels[i]: names[j] for i, j in pairs if shares[i, j] >= LEAST_OVERLAP}


def teaching(
    stills: dict[str, Still], encoder: Encoder
) -> dict[tuple[str, str], list[tuple[float, bool]]]:
    """For each object that was found, and each other frame: every thing's score there, and whether
    it is that object. Two alike share a label's stem."""
    rows = {
        number: looks(encoder, [Cutout.of_surface(surface) for surface in still.surfaces.values()])
        for number, still in stills.items()
    }
    found = {number: matched(still, number) for number, still in stills.items()}
    trials = {}
    for first, second in itertools.permutations(stills, 2):
        table = scores(rows[second], rows[first])
        for label, name in found[first].items():
            twins = [n for other, n in found[second].items() if stem_of(other) == stem_of(label)]
            column = table[:, list(stills[first].surfaces).index(name)].tolist()
            same = [other in twins for other in stills[second].surfaces]
            trials[f"{label} in {first}", second] = list(zip(column, same, strict=True))
    return trials


def _report_teaching(stills: dict[str, Still], name: str) -> None:
    from saycan_ros.perception.networks.encoder import PretrainedEncoder

    trials = teaching(stills, PretrainedEncoder(name))
    others = sorted(score for trial in trials.values() for score, same in trial if not same)
    present = {
        key: sorted(trial)[::-1] for key, trial in trials.items() if any(s for _, s in trial)
    }
    right = 0
    for key, ranking in present.items():
        rival = max(score for score, same in ranking if not same)
        best = max(score for score, same in ranking if same)
        named = best >= SURE and best > rival + CLEAR_LEAD
        right += named
        print(
            f"  {key[0]} -> {key[1]}: {best:.2f}, next {rival:.2f}{'' if named else ', not named'}"
        )
    apart = sum(max(s for s, same in trial if same) > others[-1] for trial in present.values())
    print(
        f"{name}: {right} of {len(present)} named; "
        f"{sum(s >= SURE for s in others)} of {len(others)} "
        f"others would be, the best at {others[-1]:.2f}; {apart} score above every other"
    )


def _times_ms(frame: Frame) -> list[float]:
    """With nothing new: for the same frame again, and for one that must be read afresh."""
    still, medians = Still.of(frame), []
    for frames in ([still.frame], [still.frame, replace(still.frame, color=frame.color // 4 * 3)]):
        times_ms = []
        for each in itertools.islice(itertools.cycle(frames), 8):
            start_s = time.process_time()
            still.perceiver.see(each, NO_ROBOT)
            times_ms.append(1000 * (time.process_time() - start_s))
        medians.append(float(np.median(times_ms)))
    return medians


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure perception on the marked real frames.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--encoder", action="append", default=[], help="also measure teaching")
    parser.add_argument("--detector", help="also list this detector's names")
    args = parser.parse_args()
    stills = {number: Still.of(frame_in(args.folder, number)) for number in LABELS}
    for number, still in stills.items():
        found = matched(still, number)
        print(f"{number}: {len(found)} of {len(LABELS[number])} found,", end=" ")
        print(
            f"{len(still.surfaces) - len(found)} false, missed {[*LABELS[number].keys() - found]},",
            end=" ",
        )
        print("ms of CPU: {:.0f} unchanged, {:.0f} changed".format(*_times_ms(still.frame)))
    for name in args.encoder:
        _report_teaching(stills, name)
    if args.detector:
        from saycan_ros.perception.networks.detector import Detector

        detector = Detector(args.detector, ())
        for number, still in stills.items():
            found, start_s = matched(still, number), time.process_time()
            opinions = detector.opinions([still.surfaces[name] for name in found.values()])
            print(f"{number}, {time.process_time() - start_s:.1f} s of CPU:")
            for label, said in zip(found, opinions, strict=True):
                print(f"  {label}: {said.name + '?' * (not said.sure) if said else '-'}")


if __name__ == "__main__":
    main()
