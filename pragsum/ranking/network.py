"""The ranker's network in torch, for training. `Ranker.predict` computes the same."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from pragsum.ranking.features import FEATURES
from pragsum.ranking.model import DILATIONS, HEADS
from pragsum.retrieval.vectors import Vectors

WIDTH = 40
_HEAD_WEIGHTS = (2.0, 1.5, 0.7)


class Network(nn.Module):
    """Gated, dilated convolutions over a report's units: each sees about 250 of its neighbors."""

    def __init__(self, width: int = WIDTH) -> None:
        super().__init__()
        self.entry = nn.Linear(FEATURES, width)
        self.layers = nn.ModuleList(nn.Linear(3 * width, 2 * width) for _ in DILATIONS)
        self.heads = nn.Linear(width, len(HEADS))
        nn.init.constant_(self.heads.bias, -2.0)

    @classmethod
    def of_weights(cls, weights: dict[str, Vectors]) -> "Network":
        network = cls(len(weights["entry.bias"]))
        network.load_state_dict({name: torch.tensor(array) for name, array in weights.items()})
        return network

    def weights(self) -> dict[str, Vectors]:
        return {name: tensor.numpy().copy() for name, tensor in self.state_dict().items()}

    def forward(self, features: Tensor) -> Tensor:
        """From one report's rows of features to a row of logits for each unit."""
        state = self.entry(features).relu()
        for layer, dilation in zip(self.layers, DILATIONS, strict=True):
            padded = functional.pad(state, (0, 0, dilation, dilation))
            window = torch.cat([padded[: -2 * dilation], state, padded[2 * dilation :]], dim=1)
            state = state + functional.glu(layer(window))
        logits: Tensor = self.heads(state)
        return logits

    def loss(self, features: Vectors, targets: Vectors, weights: Vectors) -> Tensor:
        losses = functional.binary_cross_entropy_with_logits(
            self(torch.from_numpy(features)), torch.from_numpy(targets), reduction="none"
        )
        return torch.from_numpy(weights) @ losses @ torch.tensor(_HEAD_WEIGHTS)
