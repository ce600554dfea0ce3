"""BARTScore (Yuan et al., 2021): how likely a model is to write the summary from the source."""

from functools import lru_cache
from typing import Any

import torch

from pragsum.metrics.model import Context, Measure, Score, Text
from pragsum.metrics.networks import Windows, open_network

# Against a source of several windows, a part of the summary should come from one of them.
_PART_TOKENS = 128


def prepare(context: Context) -> Measure:
    network = open_network(context, "bartscore", "AutoModelForSeq2SeqLM")
    windows = network.windows(context.source.text, network.capacity(), context.source.language)
    source = Windows(windows, context.profile.settings.scores.exhaustive)

    @lru_cache(maxsize=64)
    def encoded(place: int) -> Any:
        inputs, _ = network.frame(source.all[place].ids)
        return network.model.get_encoder()(input_ids=inputs["input_ids"])

    @torch.inference_mode()
    def measure(summary: Text) -> list[Score]:
        size = min(network.capacity(), _PART_TOKENS) if len(source.all) > 1 else network.capacity()
        total = tokens = 0.0
        for part in network.windows(summary.text, size, summary.language):
            labels = network.frame(part.ids)[0]["input_ids"]
            loss = min(
                float(network.model(encoder_outputs=encoded(place), labels=labels).loss)
                for place in source.nearest(part.text)
            )
            total -= loss * labels.numel()
            tokens += labels.numel()
        return [network.score(total / tokens, source.remark)]

    return measure
