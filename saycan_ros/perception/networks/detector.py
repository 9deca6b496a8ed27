"""Names for kinds of object, from a transformers detector with fixed classes or zero-shot."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
import transformers
from numpy.typing import NDArray
from safetensors.torch import load_file
from transformers.utils.hub import cached_file

from saycan_ros.core.errors import BadInputError
from saycan_ros.perception.cloud import Cloud
from saycan_ros.perception.naming import Opinion
from saycan_ros.perception.view import overlap
from saycan_ros.pretrained import DEVICE, WEIGHTS, loading, whole

FIXED, ZERO_SHOT = (0.5, 0.9), (0.1, 0.4)
"""The scores from which a name is possible, and sure."""
LEAST_OVERLAP, RIVAL_SHARE = 0.5, 0.75
TIMM_TO_RESNET = (
    (r"^conv1\.", "embedder.embedder.convolution."),
    (r"^bn1\.", "embedder.embedder.normalization."),
    (r"^layer(\d)\.", lambda m: f"encoder.stages.{int(m[1]) - 1}.layers."),
    (r"\.conv(\d)\.", lambda m: f".layer.{int(m[1]) - 1}.convolution."),
    (r"\.bn(\d)\.", lambda m: f".layer.{int(m[1]) - 1}.normalization."),
    (r"\.downsample\.0\.", ".shortcut.convolution."),
    (r"\.downsample\.1\.", ".shortcut.normalization."),
)


class Detector:
    """A Recogniser. It only names what depth has found, so it can add no object of its own."""

    def __init__(self, name: str, vocabulary: Sequence[str]) -> None:
        self._vocabulary = list(vocabulary)
        with loading("detector", name) as options:
            config = transformers.AutoConfig.from_pretrained(name, **options)
            self._zero_shot = (
                type(config) in transformers.MODEL_FOR_ZERO_SHOT_OBJECT_DETECTION_MAPPING
            )
            if not (
                self._zero_shot or type(config) in transformers.MODEL_FOR_OBJECT_DETECTION_MAPPING
            ):
                raise BadInputError(f"the model {name} is a {config.model_type}, not a detector")
            if self._zero_shot and not vocabulary:
                raise BadInputError(f"the detector {name} is zero-shot, so it needs a vocabulary")
            reader: Any = (
                transformers.AutoProcessor if self._zero_shot else transformers.AutoImageProcessor
            )
            self._processor = reader.from_pretrained(name, **options)
            self._model = whole(_load(name, config, self._zero_shot, options))

    def edition(self) -> object:
        return None

    def opinions(self, surfaces: Sequence[Cloud]) -> list[Opinion | None]:
        found: list[Opinion | None] = []
        detections = self.detect(np.ascontiguousarray(surfaces[0].view.color))
        sure_from = (ZERO_SHOT if self._zero_shot else FIXED)[1]
        for surface in surfaces:
            here = [(score, label) for score, label, box in detections
                    if overlap(box, surface.rectangle) >= LEAST_OVERLAP]  # fmt: skip
            score, label = max(here, default=(0.0, ""))
            rivalled = any(s > RIVAL_SHARE * score and other != label for s, other in here)
            found.append(
                Opinion(label, score, score >= sure_from and not rivalled) if here else None
            )
        return found

    @torch.no_grad()
    def detect(self, color: NDArray[np.uint8]) -> list[tuple[float, str, list[float]]]:
        """Each detection's score, name and rectangle."""
        processor, config, size = self._processor, self._model.config, color.shape[:2]
        if self._zero_shot:
            inputs = processor(text=[self._vocabulary], images=color, return_tensors="pt")
            (found,) = processor.post_process_grounded_object_detection(
                self._model(**inputs.to(DEVICE)), threshold=ZERO_SHOT[0], target_sizes=[size],
                text_labels=[self._vocabulary],
            )  # fmt: skip
            labels = found["text_labels"]
        else:
            outputs = self._model(**processor(images=color, return_tensors="pt").to(DEVICE))
            (found,) = processor.post_process_object_detection(outputs, FIXED[0], [size])
            labels = [config.id2label[int(index)].lower() for index in found["labels"]]
        every = zip(found["scores"].tolist(), labels, found["boxes"].tolist(), strict=True)
        return [one for one in every if not self._vocabulary or one[1] in self._vocabulary]


def _load(name: str, config: Any, zero_shot: bool, options: dict[str, Any]) -> Any:
    """DETR's checkpoint asks for timm's ResNet-50. transformers has the same network, so its
    weights are renamed, which spares the robot PC timm and torchvision."""
    backbone = getattr(getattr(config, "backbone_config", None), "backbone", "")
    if config.model_type == "detr" and backbone == "resnet50" and not config.dilation:
        config.backbone_config = transformers.ResNetConfig.from_dict({"out_indices": [1, 2, 3, 4]})
        path = cached_file(name, WEIGHTS, local_files_only=options["local_files_only"])
        weights = {_renamed(key): value for key, value in load_file(str(path)).items()}
        return transformers.DetrForObjectDetection.from_pretrained(
            None, config=config, state_dict=weights, output_loading_info=True
        )
    kind: Any = (
        transformers.AutoModelForZeroShotObjectDetection
        if zero_shot
        else transformers.AutoModelForObjectDetection
    )
    return kind.from_pretrained(name, use_safetensors=True, output_loading_info=True, **options)


def _renamed(key: str) -> str:
    prefix, marker, rest = key.partition("conv_encoder.model.")
    for pattern, replacement in TIMM_TO_RESNET:
        rest = re.sub(pattern, replacement, rest)
    return prefix + marker + rest
