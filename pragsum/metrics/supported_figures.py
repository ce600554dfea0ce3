"""Cheap faithfulness: the share of the sentences with figures that the source bears out."""

import re
from functools import cache
from statistics import fmean
from typing import TYPE_CHECKING

from pragsum.metrics.model import Context, Measure, Score, Text

if TYPE_CHECKING:
    from pragsum.checking import Evidence

_DIGIT = re.compile(r"\d")


def prepare(context: Context) -> Measure:
    source = context.source
    spaced = f" {' '.join(source.text.split())} "

    # Not for a summary that only quotes, as it takes about a second for an annual report.
    @cache
    def evidence() -> "Evidence":
        from pragsum.checking import Evidence

        return Evidence(source.text.splitlines(), source.language)

    def is_supported(sentence: str) -> bool:
        return f" {' '.join(sentence.split())} " in spaced or not evidence().check(sentence).fault

    def measure(summary: Text) -> list[float | Score]:
        if sentences := list(filter(_DIGIT.search, summary.sentences)):
            return [fmean(map(is_supported, sentences))]
        return [Score(None, "the summary has no figures")]

    return measure
