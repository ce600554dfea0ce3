"""BERTScore (Zhang et al., 2020): each token is matched with the most similar on the other side."""

from pathlib import PurePath

import torch

from pragsum.metrics.model import Context, Measure, Score, Text
from pragsum.metrics.networks import Network, open_network
from pragsum.metrics.overlap import Overlap

# The layers that its authors found best, where that is not three quarters of the way up.
_LAYERS = {
    "roberta-base": 10,
    "roberta-large": 17,
    "roberta-large-mnli": 19,
    "xlm-roberta-large": 17,
    "distilroberta-base": 5,
    "distilbert-base-uncased": 5,
    "distilbert-base-multilingual-cased": 5,
    "deberta-xlarge-mnli": 40,
}
# Vectors by window. Special tokens can be matched, but are not counted.
Embedded = list[tuple[torch.Tensor, slice]]


def prepare(context: Context) -> Measure:
    network = open_network(context, "bertscore", "AutoModel")
    depth = network.model.config.num_hidden_layers
    layer = min(depth, _LAYERS.get(PurePath(network.name).name, round(0.75 * depth)))
    references = [_embed(network, text, layer) for text in context.references]

    def measure(summary: Text) -> list[Score]:
        ours = _embed(network, summary.text, layer)
        best = max(_f1(ours, theirs) for theirs in references)
        is_windowed = any(len(each) > 1 for each in (ours, *references))
        return [network.score(best, f"layer {layer}", is_windowed and "in windows")]

    return measure


def _embed(network: Network, text: str, layer: int) -> Embedded:
    return [network.embed(window, layer) for window in network.windows(text, network.capacity())]


def _f1(ours: Embedded, theirs: Embedded) -> float:
    if not ours or not theirs:
        return 0.0
    return Overlap(_mean_best_match(ours, theirs), _mean_best_match(theirs, ours)).f1


def _mean_best_match(side: Embedded, other: Embedded) -> float:
    targets = torch.cat([vectors for vectors, _ in other]).T
    return float(torch.cat([(vectors[span] @ targets).amax(1) for vectors, span in side]).mean())
