"""The registry of metrics, which score a summary against its report's reference summaries."""

from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

from pragsum.metrics.fns import FnsRouge
from pragsum.metrics.rouge import Rouge


class Scorer(Protocol):
    def score(self, summary: str) -> Sequence[float]: ...


# Each is made from a report's references, and gives the metrics that it names.
_SCORERS: Mapping[Callable[[Sequence[str]], Scorer], tuple[str, ...]] = {
    Rouge: ("rouge1", "rouge2", "rougeL"),
    FnsRouge: ("fns_rouge1", "fns_rouge2", "fns_rougeL", "fns_rougeSU4"),
}
METRICS = tuple(name for names in _SCORERS.values() for name in names)


class References:
    """A report's reference summaries, prepared once for any number of summaries."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.scorers = [prepare(texts) for prepare in _SCORERS]


def score_summary(summary: str, references: References) -> dict[str, float]:
    values = [value for scorer in references.scorers for value in scorer.score(summary)]
    return dict(zip(METRICS, values, strict=True))
