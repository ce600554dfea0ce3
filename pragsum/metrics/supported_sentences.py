"""The share of a summary's sentences that stand the whole check, with its entailment model."""

from statistics import fmean

from pragsum.checking.entailment import ENGLISH_ONLY, find_model
from pragsum.errors import UnavailableError
from pragsum.metrics.model import Context, Measure, Score, Text
from pragsum.metrics.source_check import SourceCheck, sentences_to_check


def prepare(context: Context) -> Measure:
    profile = context.profile
    model, faults = find_model(profile.settings.check.model, profile.home, context.source.language)
    if faults:
        raise UnavailableError(faults[0])
    check = SourceCheck(context.source, model)

    def measure(summary: Text) -> list[float | Score]:
        if isinstance(model, str):
            return [Score(None, model)]
        if summary.language not in ("en", None):
            return [Score(None, ENGLISH_ONLY)]
        if sentences := sentences_to_check(summary):
            return [fmean(map(check.is_supported, sentences))]
        return [Score(None, "the summary has no words")]

    return measure
