"""What an experiment gives: predictions with and without enrichment, and their comparison."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass
from statistics import median

from pragsum.metrics.statistics import Interval, bootstrap_interval, randomization_test


@dataclass(frozen=True, slots=True)
class Prediction:
    sentence: str
    enriched: str
    label: str
    predicted_plain: str | None
    predicted_enriched: str | None


@dataclass(frozen=True)
class Comparison:
    # "all" the sentences, or those that were "enriched".
    scope: str
    sentences: int
    plain: Interval
    enriched: Interval
    gain: Interval
    p_value: float

    def flat(self) -> tuple[object, ...]:
        intervals = (*astuple(self.plain), *astuple(self.enriched), *astuple(self.gain))
        return self.scope, self.sentences, *intervals, self.p_value


@dataclass(frozen=True)
class Trial:
    """One classifier, on the same sentences before and after one kind of enrichment."""

    # "fine_tuned", "zero_shot" or "few_shot".
    classifier: str
    model: str
    enrichment: str
    predictions: Sequence[Prediction]

    def comparisons(self) -> Iterator[Comparison]:
        changed = [each for each in self.predictions if each.enriched != each.sentence]
        for scope, rows in (("all", self.predictions), ("enriched", changed)):
            if rows:
                before = [float(row.predicted_plain == row.label) for row in rows]
                after = [float(row.predicted_enriched == row.label) for row in rows]
                gains = [new - old for new, old in zip(after, before, strict=True)]
                plain, enriched, gain = map(bootstrap_interval, (before, after, gains))
                p_value = randomization_test(after, before).p_value
                yield Comparison(scope, len(rows), plain, enriched, gain, p_value)


@dataclass(frozen=True)
class Perplexity:
    model: str
    enrichment: str
    enriched_sentences: int
    before: Sequence[float]
    after: Sequence[float]

    def flat(self) -> tuple[object, ...]:
        """A row for the table. It has the median too, as outliers dominate the mean."""
        counts = len(self.before), self.enriched_sentences
        figures = (
            figure
            for values in (self.before, self.after)
            for figure in (*astuple(bootstrap_interval(values)), median(values))
        )
        return self.model, self.enrichment, *counts, *figures
