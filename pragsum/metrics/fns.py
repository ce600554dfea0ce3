"""ROUGE by the rules of the FNS shared task's scorer, ROUGE 2.0, with line breaks ignored."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from statistics import fmean

from rapidfuzz.distance import LCSseq

from pragsum.metrics.overlap import BIGRAMS, UNIGRAMS, Gaps, NumberedReferences, Overlap

_SKIP_GRAMS: Gaps = (0, 1, 2, 3, 4)
_DIGITS = re.compile(r"[0-9]+")
_PUNCTUATION = re.compile(r"""[!."';:,]""")


class FnsRouge:
    """ROUGE-1, -2, -L and -SU4. Precision and recall are averaged over the references before F1."""

    def __init__(self, references: Sequence[str]) -> None:
        kinds = UNIGRAMS, BIGRAMS, _SKIP_GRAMS
        self._references = NumberedReferences(list(map(tokenize, references)), kinds)

    def score(self, summary: str) -> list[float]:
        references, words = self._references, tokenize(summary)
        ours, distinct = references.number(words), len(set(words))
        subsequences = [
            Overlap.from_counts(_distinct_in_subsequence(ours, theirs), distinct, len(set(theirs)))
            for theirs in references.sequences
        ]
        return [
            _f1_of_means(references.gram_overlaps(ours, UNIGRAMS)),
            _f1_of_means(references.gram_overlaps(ours, BIGRAMS)),
            _f1_of_means(subsequences),
            _f1_of_means(references.gram_overlaps(ours, _SKIP_GRAMS)),
        ]


def tokenize(text: str) -> list[str]:
    stop_words = _stop_words()
    words = _PUNCTUATION.sub(" ", _DIGITS.sub(" @ ", text).lower()).split()
    return [word for word in words if word not in stop_words]


@cache
def _stop_words() -> frozenset[str]:
    lines = Path(__file__).with_name("fns_stop_words.txt").read_text("utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


def _distinct_in_subsequence(ours: list[int], theirs: list[int]) -> int:
    blocks = LCSseq.editops(ours, theirs).as_matching_blocks()
    return len({word for block in blocks for word in ours[block.a : block.a + block.size]})


def _f1_of_means(overlaps: list[Overlap]) -> float:
    if not overlaps:
        return 0.0
    return Overlap(fmean(o.precision for o in overlaps), fmean(o.recall for o in overlaps)).f1
