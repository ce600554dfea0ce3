"""What the network learns for each unit, from a report's reference summaries."""

import numpy as np
from numpy.typing import NDArray

from pragsum.ranking.lexicon import Words
from pragsum.retrieval.vectors import Vectors

_QUOTED_PHRASE = 5
_NEIGHBORHOOD = 31
# A reference of which less than this share is found in the report is in its writer's own words.
_QUOTING = 0.3


def unit_targets(report: Words, references: Words) -> Vectors:
    """How much of each unit the shortest, the middle and the longest references quote.

    They are told apart by length, so their order doesn't matter. Where a reference is a paraphrase,
    the units that share its word pairs stand in for quotations.
    """
    phrases = _Phrases(report, references, _QUOTED_PHRASE)
    shares = []
    for reference in np.argsort(references.counts, kind="stable").tolist():
        share = _quoted_share(report, phrases.explained(reference))
        if share @ report.counts < _QUOTING * references.counts[reference]:
            pairs = _Phrases(report, references, 2).explained(reference)
            share = np.maximum(share, report.mean_by_text(np.sqrt(pairs)))
        shares.append(share)
    middle = np.max(shares[1:-1] or shares, axis=0)
    return np.stack([shares[0], middle, shares[-1]], axis=1)


class _Phrases:
    def __init__(self, report: Words, references: Words, length: int) -> None:
        self._values, self._places, self._counts = np.unique(
            report.phrases(length), return_inverse=True, return_counts=True
        )
        self._theirs, self._owners = references.phrases(length), references.owners

    def explained(self, reference: int) -> NDArray[np.float64]:
        """At each word of the report: the share of its phrase's uses that the reference has too."""
        theirs = np.sort(self._theirs[self._owners == reference])
        counts = theirs.searchsorted(self._values, "right") - theirs.searchsorted(self._values)
        shares: NDArray[np.float64] = np.minimum(counts / self._counts, 1)[self._places]
        return shares


def _quoted_share(report: Words, explained: NDArray[np.float64]) -> Vectors:
    """A match counts only where the phrases around it match too, unlike a stock phrase's."""
    margin = _NEIGHBORHOOD // 2
    sums = np.cumsum(np.pad(explained, (margin + 1, margin)))
    nearby = (sums[_NEIGHBORHOOD:] - sums[:-_NEIGHBORHOOD]) / _NEIGHBORHOOD
    found = explained > 0
    found |= np.roll(found, _QUOTED_PHRASE - 1)
    return report.mean_by_text(found * (nearby * 5 - 0.6).clip(0, 1))
