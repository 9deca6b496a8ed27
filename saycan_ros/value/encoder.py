"""Pictures to numbers, by the early stages of a pretrained ResNet, which see texture."""

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from transformers import ResNetModel

from saycan_ros.core.geometry import Box
from saycan_ros.core.snapshot import Snapshot
from saycan_ros.pretrained import DEVICE, loading, whole

CROP_SIDE, SCENE_SIZE = 64, (96, 72)
DARK_LEVELS, CONTRAST = 8.0, 4.0
MEAN, DEVIATION = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)
"""ImageNet's, which the ResNets were trained on."""


class Encoder:
    def __init__(self, name: str) -> None:
        with loading("image encoder", name) as options:
            resnet = whole(
                ResNetModel.from_pretrained(
                    name, use_safetensors=True, output_loading_info=True, **options
                )
            )
        self.name, self.width = name, sum(resnet.config.hidden_sizes[:2]) + 3
        first, second, *_ = resnet.encoder.stages
        self._stages = torch.nn.Sequential(resnet.embedder, first, second).eval()

    def scene(self, color: NDArray[np.uint8]) -> Tensor:
        small = cv2.resize(color, SCENE_SIZE, interpolation=cv2.INTER_AREA) / 255
        features = self._pooled(((small - MEAN) / DEVIATION)[None], 0.0)[0]
        return torch.cat([features, torch.tensor(small.mean(axis=(0, 1))).float()])

    def crop(self, color: NDArray[np.uint8], snapshot: Snapshot, box: Box) -> Tensor:
        """A thing's contrast, which is the same in any paint and light, and then its colour."""
        center = snapshot.project(np.array(box.center))
        zoom = CROP_SIDE / max(np.ptp(snapshot.project(box.corners()), axis=0).max(), 4.0)
        warp = np.column_stack([zoom * np.eye(2), CROP_SIDE / 2 - zoom * center])
        crop = cv2.warpAffine(color, warp, (CROP_SIDE, CROP_SIDE), flags=cv2.INTER_CUBIC)
        middle = (slice(CROP_SIDE // 4, -CROP_SIDE // 4),) * 2
        gray = np.log(cv2.cvtColor(crop, cv2.COLOR_RGB2GRAY) + DARK_LEVELS)
        contrast = (CONTRAST * (gray - np.median(gray[middle]))).clip(-2.5, 2.5)
        features = self._pooled(np.dstack([contrast] * 3)[None], 0.25)[0]
        return torch.cat([features, torch.tensor(crop[middle].mean(axis=(0, 1)) / 255).float()])

    @torch.no_grad()
    def _pooled(self, images: NDArray[np.float64], margin: float) -> Tensor:
        """Each stage's mean, without a share `margin` of the picture at each edge."""
        maps, means = torch.tensor(images).float().permute(0, 3, 1, 2).to(DEVICE), []
        for stage in self._stages:
            maps = stage(maps)
            rows, columns = (slice(int(n * margin), n - int(n * margin)) for n in maps.shape[2:])
            means.append(maps[..., rows, columns].mean(dim=(2, 3)))
        return torch.cat(means[1:], dim=1).cpu()
