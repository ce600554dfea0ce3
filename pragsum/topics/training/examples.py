"""From labelled reports to the vocabulary, and to the rows that the network learns from."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pragsum.retrieval.vectors import unit_rows
from pragsum.topics.features import Features, sentence_vectors
from pragsum.topics.model import TOPICS
from pragsum.topics.reading import Reading
from pragsum.topics.terms import Hashes, Indexes
from pragsum.topics.training.labels import LabelledReport
from pragsum.topics.vocabulary import Bags, Vocabulary

UNREAD = -1
_FEWEST_COMPANIES = 15
# Of each report's sentences that the labeller was not shown, so many count as passed over.
_UNREAD_TAKEN = 1_000
_MOST_TERMS, _MOST_TITLE_TERMS = 96, 12


@dataclass(frozen=True, slots=True)
class Example:
    company: int
    reading: Reading
    # For each sentence: its grade or `UNREAD`, its topic, and whether it leans on another.
    labels: Indexes

    @classmethod
    def of(cls, report: LabelledReport, reading: Reading) -> "Example":
        labels = [label or (UNREAD, 0, False) for label in report.labels_of(reading.texts)]
        return cls(report.company, reading, np.array(labels, np.intp))


def build_vocabulary(examples: Sequence[Example]) -> Vocabulary:
    used: dict[int, list[Hashes]] = defaultdict(list)
    sums = 0
    for example in examples:
        used[example.company] += [example.reading.terms.words, example.reading.terms.pairs]
        grades, topics, _ = example.labels.T
        best = np.eye(len(TOPICS))[topics] * (grades >= 2)[:, None]
        sums += best.T @ sentence_vectors(example.reading)
    by_company = [np.unique(np.concatenate(hashes)) for hashes in used.values()]
    hashes, companies = np.unique(np.concatenate(by_company), return_counts=True)
    fewest = min(_FEWEST_COMPANIES, len(used))
    is_kept = companies >= fewest
    rarities = np.log(len(used) / companies[is_kept]) / np.log(2 * len(used) / fewest)
    prototypes = unit_rows(np.asarray(sums, np.float32))
    return Vocabulary(hashes[is_kept], rarities.astype(np.float32), prototypes)


def training_rows(
    example: Example, features: Features, random: np.random.Generator
) -> dict[str, NDArray[np.generic]]:
    """Arrays with a row for each sentence taken. Terms are rows of the vocabulary, or -1."""
    assert features.bags
    grades = example.labels[:, 0]
    unread = random.permutation(np.flatnonzero(grades == UNREAD))[:_UNREAD_TAKEN]
    taken = np.concatenate([np.flatnonzero(grades != UNREAD), unread])
    terms, title_terms, under = features.bags
    groups = {name: rows[taken].astype(np.float16) for name, rows in features.groups.items()}
    return {
        **groups,
        "terms": _padded(terms, taken, _MOST_TERMS),
        "title_terms": _padded(title_terms, under[taken], _MOST_TITLE_TERMS),
        "labels": example.labels[taken],
    }


def _padded(bags: Bags, taken: Indexes, width: int) -> NDArray[np.int32]:
    starts, steps = (np.cumsum(bags.counts) - bags.counts)[taken], np.arange(width)
    rows = np.append(bags.rows, -1)
    places = np.where(steps < bags.counts[taken, None], starts[:, None] + steps, -1)
    return rows[places].astype(np.int32)
