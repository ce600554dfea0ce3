"""ROUGE-1, -2 and -L as Google's rouge-score gives them, but for text in any script."""

from rapidfuzz.distance import LCSseq

from pragsum.metrics.model import Context, Measure, Text
from pragsum.metrics.overlap import BIGRAMS, UNIGRAMS, NumberedReferences, Overlap
from pragsum.metrics.words import tokenize


def prepare(context: Context) -> Measure:
    """F1 against the best reference for each metric, with no stemming."""
    references = NumberedReferences(list(map(tokenize, context.references)), (UNIGRAMS, BIGRAMS))

    def measure(summary: Text) -> list[float]:
        ours = references.number(summary.words)
        subsequences = [
            Overlap.from_counts(LCSseq.similarity(ours, theirs), len(ours), len(theirs))
            for theirs in references.sequences
        ]
        grams = [references.gram_overlaps(ours, gaps) for gaps in (UNIGRAMS, BIGRAMS)]
        return [max(each.f1 for each in overlaps) for overlaps in (*grams, subsequences)]

    return measure
