"""MoverScore (Zhao et al., 2019), version 2: the cost of moving one text's words onto another's."""

import string
from statistics import fmean

import torch

from pragsum.metrics.model import Context, Measure, Score, Text
from pragsum.metrics.networks import Network, Window, open_network
from pragsum.runtime.extras import import_extra

_PUNCTUATION = frozenset(string.punctuation)
# The solver needs about 40 bytes a pair.
_MOST_PAIRS = 50_000_000


def prepare(context: Context) -> Measure:
    solver = import_extra("ot", "moverscore")

    network = open_network(context, "moverscore", "AutoModel")
    references = [_embed(network, text) for text in context.references]

    def distance(ours: torch.Tensor, theirs: torch.Tensor) -> float:
        """The exact earth mover's distance, with every word of a text weighing the same."""
        return float(solver.emd2([], [], torch.cdist(ours, theirs).numpy(), numItermax=2**31 - 1))

    def measure(summary: Text) -> list[Score]:
        ours = _embed(network, summary.text)
        if len(ours) * max(map(len, references)) > _MOST_PAIRS:
            return [Score(None, f"the texts have over {_MOST_PAIRS:,} pairs of words")]
        return [network.score(fmean(1 - distance(ours, theirs) for theirs in references))]

    return measure


def _embed(network: Network, text: str) -> torch.Tensor:
    """The vectors of each word's first token and of the special tokens, as in the paper."""
    kept = []
    for window in network.windows(text, network.capacity()) or [Window("", [], [], [])]:
        vectors, span = network.embed(window)
        pieces = network.tokenizer.convert_ids_to_tokens(window.ids)
        counts = torch.ones(len(vectors), dtype=torch.bool)
        counts[span] = torch.tensor(
            [p not in _PUNCTUATION and "##" not in p for p in pieces]
        ).bool()
        kept.append(vectors.cpu()[counts])
    return torch.cat(kept).double()
