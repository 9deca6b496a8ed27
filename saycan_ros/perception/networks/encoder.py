"""Cut-outs to unit vectors, by a pretrained vision transformer or ResNet."""

from collections.abc import Sequence

import numpy as np
import torch
from torch.nn import functional
from transformers import AutoModel

from saycan_ros.core.geometry import Array
from saycan_ros.perception.cutout import Cutout
from saycan_ros.pretrained import DEVICE, loading, whole

SIDE = 154
MEAN, DEVIATION = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)


class PretrainedEncoder:
    def __init__(self, name: str) -> None:
        with loading("image encoder", name) as options:
            self._model = whole(
                AutoModel.from_pretrained(
                    name, use_safetensors=True, output_loading_info=True, **options
                )
            )

    @torch.no_grad()
    def embed(self, cutouts: Sequence[Cutout]) -> Array:
        """The network's summary of each picture, beside its mean over the object's own patches."""
        pictures, masks = map(
            np.array, zip(*(cutout.square(SIDE) for cutout in cutouts), strict=True)
        )
        pixels = torch.tensor((pictures / 255 - MEAN) / DEVIATION).float().permute(0, 3, 1, 2)
        output = self._model(pixels.to(DEVICE))
        states = output.last_hidden_state.cpu()
        patches = states[:, 1:] if states.ndim == 3 else states.flatten(2).transpose(1, 2)
        across = round(patches.shape[1] ** 0.5)
        shares = functional.adaptive_avg_pool2d(torch.tensor(masks).float(), across).flatten(1)
        halves = (output.pooler_output.cpu().flatten(1), (patches * shares[..., None]).sum(dim=1))
        both = torch.cat([functional.normalize(half) for half in halves], dim=1)
        return np.asarray(functional.normalize(both).numpy())
