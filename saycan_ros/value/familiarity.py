"""Whether a picture is like those that the model has learned from."""

import torch
from torch import Tensor, nn

MOST_KEPT, SPARE = 96, 1.25


class Familiarity(nn.Module):
    """Keeps a spread of examples. A row is familiar within `radius` of the nearest."""

    examples: Tensor
    radius: Tensor

    def __init__(self, examples: Tensor) -> None:
        super().__init__()
        self.register_buffer("examples", examples)
        self.register_buffer("radius", torch.zeros(()))

    def distances(self, rows: Tensor) -> Tensor:
        return torch.cdist(rows, self.examples.float()).min(dim=1).values

    def forward(self, rows: Tensor) -> Tensor:
        return self.distances(rows) <= self.radius

    def fit(self, rows: Tensor, held_out: Tensor) -> None:
        self.examples = rows[torch.randperm(len(rows))[:MOST_KEPT]].half()
        self.radius = (SPARE * self.distances(held_out).quantile(0.99)).clamp(min=1e-3)

    def admit(self, rows: Tensor) -> None:
        """Keep the strangest of `rows`, until all are well within the radius."""
        while (distances := self.distances(rows)).max() > self.radius / SPARE + 0.1:
            self.examples = torch.cat([self.examples, rows[distances.argmax()][None].half()])
