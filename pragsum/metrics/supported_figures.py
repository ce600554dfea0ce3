"""Cheap faithfulness: the share of the sentences with figures that the source bears out."""

import re
from functools import cache
from statistics import fmean
from typing import TYPE_CHECKING

from pragsum.documents.reading import unwrap_paragraphs
from pragsum.metrics.model import Context, Measure, Score, Text

if TYPE_CHECKING:
    from pragsum.checking import Evidence

_DIGIT = re.compile(r"\d")


def prepare(context: Context) -> Measure:
    source = context.source
    as_given = _spaced(source.text)

    # The check takes a line for a paragraph, and would part a figure from the words before it.
    @cache
    def paragraphs() -> str:
        return unwrap_paragraphs(source.text)

    @cache
    def as_read() -> str:
        return _spaced(paragraphs())

    # Not for a summary that only quotes, as it takes about a second for an annual report.
    @cache
    def evidence() -> "Evidence":
        from pragsum.checking import Evidence

        return Evidence(paragraphs().splitlines(), source.language)

    def is_supported(sentence: str) -> bool:
        quote = _spaced(sentence)
        return quote in as_given or quote in as_read() or not evidence().check(sentence).fault

    def measure(summary: Text) -> list[float | Score]:
        # An extract from a PDF has page furniture, which claims nothing and the source has lost.
        if (text := unwrap_paragraphs(summary.text)) != summary.text:
            summary = Text(text, summary.language)
        if sentences := list(filter(_DIGIT.search, summary.sentences)):
            return [fmean(map(is_supported, sentences))]
        return [Score(None, "the summary has no figures")]

    return measure


def _spaced(text: str) -> str:
    return f" {' '.join(text.split())} "
