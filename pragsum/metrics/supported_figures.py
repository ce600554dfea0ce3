"""Cheap faithfulness: the share of the sentences with figures that the source bears out."""

import re
from statistics import fmean

from pragsum.metrics.model import Context, Measure, Score, Text
from pragsum.metrics.source_check import SourceCheck, sentences_to_check

_DIGIT = re.compile(r"\d")


def prepare(context: Context) -> Measure:
    check = SourceCheck(context.source, "this metric uses no model")

    def measure(summary: Text) -> list[float | Score]:
        if sentences := list(filter(_DIGIT.search, sentences_to_check(summary))):
            return [fmean(map(check.is_supported, sentences))]
        return [Score(None, "the summary has no figures")]

    return measure
