"""Scores any number of summaries of one document."""

from collections.abc import Iterable, Sequence
from importlib import import_module

from pragsum.errors import PragsumError
from pragsum.metrics.model import Context, Measure, Score, Text, why_not_english
from pragsum.metrics.registry import DEFAULT_METRICS, FAMILY_OF, Family, find_metrics
from pragsum.profile import Profile

__all__ = ["Score", "Scorer", "score"]


class Scorer:
    """The references and the source are prepared once, when a metric first needs them.

    `metrics` are names of metrics or of families. `profile` carries the settings, which name the
    models. `language` stands where a summary is too short to tell its own.
    """

    def __init__(
        self,
        references: str | Sequence[str] = (),
        source: str | None = None,
        language: str | None = None,
        metrics: str | Iterable[str] | None = None,
        *,
        by_line: bool = False,
        profile: Profile | None = None,
    ) -> None:
        named = [metrics] if isinstance(metrics, str) else metrics
        self.metrics = DEFAULT_METRICS if named is None else find_metrics(named)
        self._language = language
        texts = [references] if isinstance(references, str) else references
        self._context = Context(
            list(filter(str.strip, texts)),
            Text(source or "", language),
            profile or Profile(),
            self.metrics,
            by_line,
        )
        self._families = {FAMILY_OF[name].name: FAMILY_OF[name] for name in self.metrics}
        self._measures: dict[str, Measure] = {}

    def score(self, summary: str) -> dict[str, Score]:
        """Raises a `PragsumError` where a model fails."""
        scores, faults = self.attempt(summary)
        if faults:
            raise faults[0]
        return scores

    def values(self, summary: str) -> dict[str, float]:
        """The values of the metrics that apply."""
        scores = self.score(summary).items()
        return {name: score.value for name, score in scores if score.value is not None}

    def attempt(self, summary: str) -> tuple[dict[str, Score], list[PragsumError]]:
        """Like `score`, but a model's failure nulls only its own metrics, and is returned."""
        text = Text(summary, self._language)
        scores, faults = {}, []
        for family in self._families.values():
            try:
                values = self._measure(family, text)
            except PragsumError as error:
                faults.append(error)
                values = len(family.metrics) * [Score(None, str(error))]
            for metric, value in zip(family.metrics, values, strict=True):
                scores[metric.name] = value if isinstance(value, Score) else Score(float(value))
        return {name: scores[name] for name in self.metrics}, faults

    def _measure(self, family: Family, summary: Text) -> Sequence[float | Score]:
        if reason := self._why_no_score(family, summary):
            return len(family.metrics) * [Score(None, reason)]
        if family.name not in self._measures:
            module = import_module(f"pragsum.metrics.{family.name}")
            self._measures[family.name] = module.prepare(self._context)
        return self._measures[family.name](summary)

    def _why_no_score(self, family: Family, summary: Text) -> str | None:
        context = self._context
        if family.needs == "references" and not context.references:
            return "there is no reference"
        if family.needs == "source" and not any(map(str.isalnum, context.source.text)):
            return "there is no source"
        if family.uses and not summary.sentences:
            return "the summary has no words"
        if family.is_english:
            key, settings = family.model_setting, context.profile.settings.scores
            if getattr(settings, key) == type(settings).model_fields[key].default:
                return why_not_english(summary, f"the default scores.{key}")
        return None


def score(
    summary: str,
    references: str | Sequence[str] = (),
    source: str | None = None,
    metrics: str | Iterable[str] | None = None,
) -> dict[str, Score]:
    """One summary's scores. A `Scorer` is quicker for several, and has more options."""
    return Scorer(references, source, metrics=metrics).score(summary)
