"""What each line adds to a summary, given what the references are expected to say.

The network tells where the highlights and letters are. A line is worth the word pairs that it
shares with them and that the rest of the summary doesn't have yet. So a sentence with the year's
figures stands in for the table that can't be shown, and a point made twice is taken once.
"""

import numpy as np
from numpy.typing import NDArray

from pragsum.ranking.lexicon import Words
from pragsum.retrieval.vectors import Vectors

_ROUNDS = 6
_FEWEST_TERMS = 120


def worth_by_coverage(words: Words, chances: Vectors, indexes: list[int], limit: int) -> Vectors:
    """For each unit in `indexes`, what a word of it adds to the expected ROUGE-2 F1; else 0.

    On this scale, an average word that matches nothing is worth -1.

    Frank and Wolfe's method: a draft that holds each line in part moves toward the best lines at
    their present worth, and the worth is worked out again.
    """
    size = len(words.counts)
    _, pairs = np.unique(words.phrases(2), return_inverse=True)
    by_term = chances[words.owners].T
    lengths = by_term.sum(axis=1).clip(_FEWEST_TERMS)
    is_line = np.zeros(size, bool)
    is_line[indexes] = True
    kept = is_line[words.owners]
    expected = np.array([np.bincount(pairs, chance)[pairs[kept]] for chance in by_term])
    pairs, owners = pairs[kept], words.owners[kept]
    terms = np.bincount(owners, minlength=size)
    first, enough = np.minimum(expected, 1), np.maximum(expected - 0.5, 0.5)

    draft = _best(chances.sum(axis=1) * is_line, words.counts, limit)
    worth = np.zeros(size)
    for done in range(_ROUNDS):
        held = draft[owners]
        counts = np.bincount(pairs, held)[pairs]
        total = max(held.sum(), 1)
        hits = (np.minimum(expected / counts.clip(1), 1) * held).sum(axis=1)
        precision, recall = hits.mean() / total + 1e-9, (hits / lengths).mean() + 1e-9
        crowding = (counts - held) / enough
        slopes = (recall**2 / total + precision**2 / lengths) / len(lengths)
        gains = np.bincount(owners, slopes @ (first / (1 + crowding * crowding * crowding)), size)
        # Each term dilutes the precision by this much.
        dilution = recall**2 * precision / total
        worth = (gains / dilution - terms) / words.counts
        draft += (_best(np.where(is_line, worth, -np.inf), words.counts, limit) - draft) / (
            done + 2
        )
    return np.asarray(worth * np.dot(draft, words.counts) / total, np.float32)


def _best(worth: NDArray[np.floating], counts: NDArray[np.intp], limit: int) -> NDArray[np.float64]:
    order = np.argsort(-worth, kind="stable")
    chosen = np.zeros(len(worth))
    chosen[order] = np.cumsum(counts[order]) - counts[order] < limit
    return chosen
