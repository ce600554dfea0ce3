"""Faithfulness in AlignScore's manner (Zha et al., 2023), by any NLI model.

Each sentence gets its highest probability of entailment by a chunk of the source. The score is
their mean.
"""

from statistics import fmean

import torch

from pragsum.errors import UsageError
from pragsum.metrics.model import Context, Measure, Score, Text
from pragsum.metrics.networks import Network, Windows, open_network

_CHUNK_TOKENS = 350


def prepare(context: Context) -> Measure:
    network = open_network(context, "faithfulness", "AutoModelForSequenceClassification")
    size = min(_CHUNK_TOKENS, network.capacity(2) * 7 // 10)
    chunks = network.windows(context.source.text, size, context.source.language)
    source = Windows(chunks, context.profile.settings.scores.exhaustive)
    capacity = network.capacity(2) - size

    @torch.inference_mode()
    def measure(summary: Text) -> list[Score]:
        label = _entailment_label(network)

        def entailment(premise: list[int], claim: list[int]) -> float:
            logits = network.model(**network.frame(premise, claim)[0]).logits
            return float(logits[0].float().softmax(-1)[label])

        value = fmean(
            max(
                entailment(source.all[place].ids, claim.ids) for place in source.nearest(claim.text)
            )
            for sentence in summary.sentences
            for claim in network.windows(sentence, capacity)
        )
        return [network.score(value, source.remark)]

    return measure


def _entailment_label(network: Network) -> int:
    for number, label in network.model.config.id2label.items():
        if label.lower().startswith("entail"):
            return int(number)
    raise UsageError(
        f"The model {network.name!r} has no label for entailment. Name an NLI model for "
        "faithfulness, such as facebook/bart-large-mnli."
    )
