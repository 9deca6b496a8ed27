"""`saycan perceive` and `saycan teach`, on rendered files and on real ones."""

import json
import subprocess
import sys
from dataclasses import astuple
from pathlib import Path

import cv2
import numpy as np
import pytest
import transformers
from perception_bench import Bench, one
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, pre_tokenizers

from saycan_ros.cli.main import main
from saycan_ros.core.errors import BadInputError
from saycan_ros.evaluation import real_frames
from saycan_ros.evaluation.perception import REGION
from saycan_ros.perception import Perceiver
from saycan_ros.perception.naming import Namer, Opinion
from saycan_ros.perception.networks.detector import Detector
from saycan_ros.perception.stills import Still
from saycan_ros.perception.taught import ENCODER, KIND, Taught
from saycan_ros.perception.view import overlap

REAL = Path(__file__).parents[2] / "shared" / "data" / "rgbd"
real = pytest.mark.skipif(not REAL.is_dir(), reason=f"the real frames are not in {REAL}")


@pytest.fixture(autouse=True)
def no_names_of_the_user(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))


@pytest.fixture(scope="module")
def frame():
    objects = (
        one("red can", 0.55, -0.15),
        one("blue mug", 0.6, 0.1),
        one("yellow block", 0.7, -0.03),
    )
    return Bench(*objects).sense()[0]


def files(folder, frame, depth=lambda mm: mm, lens=None):
    color_png, depth_png = str(folder / "a $b 'c'.png"), str(folder / "depth.png")
    cv2.imwrite(color_png, frame.color[..., ::-1])
    cv2.imwrite(depth_png, depth(np.rint(1000 * frame.depth_m).astype(np.uint16)))
    lens = lens or ",".join(map(str, astuple(frame.intrinsics)))
    return ["--color", color_png, "--depth", depth_png, "--intrinsics", lens]


def real_files(number):
    images = [f"--{kind}={REAL / f'{number}-{kind}.png'}" for kind in ("color", "depth")]
    return [*images, "--intrinsics=612.937,613.173,322.549,248.158"]


def perceived(capsys, *arguments):
    capsys.readouterr()
    assert main(["perceive", *arguments, "--json"]) == 0
    return {entry["name"]: entry for entry in json.loads(capsys.readouterr().out)["objects"]}


def test_perceive_finds_the_table_and_its_objects_with_no_pose(tmp_path, frame, capsys):
    objects = perceived(capsys, *files(tmp_path, frame), "--out", str(tmp_path / "out.png"))
    rows, columns = np.nonzero(frame.color[..., 2] > 2 * frame.color[..., 0].astype(int) + 80)
    rows, columns = rows[columns > 320], columns[columns > 320]
    mug = columns.min(), rows.min(), columns.max(), rows.max()
    assert overlap(objects["blue object"]["box"], mug) > 0.8
    assert objects["yellow block"]["size"] == pytest.approx([0.04] * 3, abs=0.002)
    assert (cv2.imread(str(tmp_path / "out.png"))[..., ::-1] != frame.color).any()


@pytest.mark.parametrize(
    ("cause", "spoilt"),
    [
        ("empty", {"depth": lambda mm: mm * 0}),
        ("wrong unit", {"depth": lambda mm: mm * 10}),
        ("wrong unit", {"depth": lambda mm: mm // 1000}),
        ("8-bit", {"depth": lambda mm: (mm // 8).astype(np.uint8)}),
        ("not aligned", {"depth": lambda mm: mm[::2, ::2]}),
        ("not aligned", {"depth": lambda mm: np.roll(mm, 25, axis=1)}),
        ("do not fit", {"lens": "920,920,640,360"}),
        ("do not fit", {"lens": "0.6,0.6,320,240"}),
        ("FX,FY,CX,CY", {"lens": "600,600,nan"}),
    ],
)
def test_perceive_names_what_is_wrong_with_its_input(tmp_path, frame, capsys, cause, spoilt):
    assert main(["perceive", *files(tmp_path, frame, **spoilt)]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


def test_a_name_is_taught_listed_used_and_forgotten(tmp_path, frame, capsys):
    given = files(tmp_path, frame)
    assert main(["teach", "my mug", *given]) == 2
    assert "choose with --thing" in capsys.readouterr().err
    assert main(["teach", "My  Mug", *given, "--thing", "blue object"]) == 0
    names = perceived(capsys, *given)
    assert {"my mug", "yellow block"} <= names.keys()
    assert (
        main(["teach", "my mug", *given[:2], "--box", ",".join(map(str, names["my mug"]["box"]))])
        == 0
    )
    assert main(["teach"]) == 0
    assert capsys.readouterr().out.splitlines()[-1] == "my mug: 2 of 3 views"
    assert main(["teach", "my mug", "--forget"]) == 0
    assert "blue object" in perceived(capsys, *given)


def test_a_file_of_another_kind_or_format_is_refused(tmp_path):
    path = tmp_path / "names"
    save_file({}, path, {"kind": KIND, "format": "2", "encoder": ENCODER})
    with pytest.raises(BadInputError, match="format 2"):
        Taught(path).read()
    path.write_bytes(b"\x80\x04 a pickle")
    with pytest.raises(BadInputError, match="cannot read the names"):
        Taught(path).read()


class RedIsMine:
    asked, sure = 0, True

    def edition(self):
        return None

    def opinions(self, surfaces):
        self.asked += len(surfaces)
        return [
            Opinion("mine", 0.9, self.sure, True) if s.tint[0] > 0.5 else None for s in surfaces
        ]


def test_a_name_follows_its_thing_and_is_unsure_between_two_alike():
    bench, recogniser = Bench(one("red apple", 0.5, 0), one("red apple", 1.3, 0.8)), RedIsMine()
    bench.perceiver = Perceiver(REGION, 0.0, (), namer=Namer([recogniser]))
    assert bench.see().names == bench.see().names == ["mine"]
    assert recogniser.asked == 1
    bench.put("red apple 2", (0.6, 0.2, 0.028))
    assert bench.see().thing("mine").box.center[0] == pytest.approx(0.5, abs=0.005)
    bench.perceiver.forget()
    assert sorted((t.name, t.perhaps) for t in bench.see().things) == [
        ("red object", "mine"),
        ("red object 2", "mine"),
    ]


def test_a_look_alike_that_takes_the_place_of_a_named_thing_does_not_inherit_the_name():
    bench, recogniser = Bench(one("red apple", 0.5, 0), one("red apple", 1.3, 0.8)), RedIsMine()
    bench.perceiver = Perceiver(REGION, 0.0, (), namer=Namer([recogniser]))
    assert bench.see().names == ["mine"]
    bench.put("red apple", (1.3, 0.6, 0.028))
    assert bench.see().names == []
    recogniser.sure = False
    bench.put("red apple 2", (0.5, 0, 0.028))
    assert [(t.name, t.perhaps) for t in bench.see().things] == [("red object", "mine")]


def test_the_perception_node_starts_without_torch(tmp_path):
    code = (
        "import sys, saycan_ros.ros.nodes.perception as node;"
        "node.recognisers_for(node.taught_in('auto'), '', ()); sys.exit('torch' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_zero_shot_detector_answers_from_its_vocabulary(tmp_path, frame):
    """OWLv2's code with tiny random weights. This shows the wiring, and nothing of its merit."""
    small = {
        "hidden_size": 16,
        "intermediate_size": 16,
        "num_hidden_layers": 1,
        "num_attention_heads": 2,
    }
    config = transformers.Owlv2Config(
        text_config=small | {"vocab_size": 8}, projection_dim=16,
        vision_config=small | {"image_size": 64, "patch_size": 16},
    )  # fmt: skip
    transformers.set_seed(0)
    model = transformers.Owlv2ForObjectDetection(config)
    model.class_head.logit_shift.bias.data[:] = 50
    model.save_pretrained(tmp_path)
    words = Tokenizer(models.WordLevel({"!": 0, "mug": 1, "can": 2}, "!"))
    words.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_object=words, pad_token="!", model_max_length=16
    )
    images = transformers.Owlv2ImageProcessorPil(size={"height": 64, "width": 64})
    transformers.Owlv2Processor(images, tokenizer).save_pretrained(tmp_path)
    with pytest.raises(BadInputError, match="needs a vocabulary"):
        Detector(str(tmp_path), [])
    labels = {label for _, label, _ in Detector(str(tmp_path), ["mug", "can"]).detect(frame.color)}
    assert labels
    assert labels <= {"mug", "can"}


@real
def test_the_counted_real_frames_are_found_with_at_most_one_false_object_each():
    found = 0
    for number in ("000000", "000002", "000004"):
        still = Still.of(real_frames.frame_in(REAL, number))
        found += len(pairs := real_frames.matched(still, number))
        assert len(still.surfaces) - len(pairs) <= 1
    assert found >= 0.9 * 23


@real
def test_real_objects_taught_in_one_frame_are_named_in_another(tmp_path, capsys):
    first, second = (real_frames.LABELS[number] for number in ("000000", "000002"))
    for label in ("blue mug", "white mug"):
        box = ",".join(map(str, first[label]))
        assert main(["teach", f"my {label}", *real_files("000000"), "--box", box]) == 0
    objects = perceived(capsys, *real_files("000002"), "--detector", "facebook/detr-resnet-50")
    assert overlap(objects["my blue mug"]["box"], second["blue mug"]) > 0.7
    assert "my white mug" not in objects
    assert max(overlap(objects[n]["box"], second["white bowl"]) for n in ("bowl", "bowl 2")) > 0.7
