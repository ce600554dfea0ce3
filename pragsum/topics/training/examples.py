"""From labelled reports to the vocabulary, and to the rows that the network learns from."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pragsum.retrieval.vectors import Vectors, unit_rows
from pragsum.topics.features import Features, sentence_vectors
from pragsum.topics.model import TOPICS
from pragsum.topics.reading import Reading
from pragsum.topics.terms import Hashes, Indexes
from pragsum.topics.training.labels import UNKNOWN, Label, LabelledReport
from pragsum.topics.vocabulary import Bags, Vocabulary

UNREAD = -1
_FEWEST_COMPANIES, _RAREST_SHARE = 6, 0.05
# Of each report's sentences that the labeller was not shown, so many count as passed over.
_UNREAD_TAKEN = 1_000
_MOST_TERMS, _MOST_TITLE_TERMS = 96, 12


@dataclass(frozen=True, slots=True)
class Example:
    report: LabelledReport
    reading: Reading
    # For each sentence: its grade or `UNREAD`, its topic, whether it leans on another, its role,
    # and whether it states a fact that a reader must know. The last two may be `UNKNOWN`.
    labels: Indexes

    @classmethod
    def of(cls, report: LabelledReport, reading: Reading) -> "Example":
        musts, rows = report.must_know_facts(), []
        for found in report.labels_of(reading.texts):
            grade, topic, leans, role, fact = found or Label(UNREAD, 0)
            # Without facts, a good sentence may restate a must or be a lesser fact.
            is_must = UNKNOWN if grade == 2 and fact == UNKNOWN else grade == 3 or fact in musts
            rows.append((grade, topic, leans, role, is_must))
        return cls(report, reading, np.array(rows, np.intp))

    @property
    def is_filing(self) -> bool:
        """A 10-K, which has boilerplate of its own, and not one of FNS's texts."""
        return not self.report.name.endswith(".txt")

    @property
    def repeats(self) -> int:
        """How often an epoch has it. Filings are few among the labels, and many among users'."""
        return 2 if self.is_filing and self.report.must_know_facts() else 1


def build_vocabulary(examples: Sequence[Example]) -> Vocabulary:
    """A term is as common as it is in the kind of report that uses it most."""
    kinds = sorted({example.is_filing for example in examples})
    found = [_shares([one for one in examples if one.is_filing == kind]) for kind in kinds]
    hashes, which = np.unique(np.concatenate([used for used, _ in found]), return_inverse=True)
    shares = np.zeros(len(hashes))
    np.maximum.at(shares, which, np.concatenate([share for _, share in found]))
    rarities = np.log(shares) / np.log(_RAREST_SHARE / 2)
    return Vocabulary(hashes, rarities.astype(np.float32), _prototypes(examples))


def _shares(examples: Sequence[Example]) -> tuple[Hashes, NDArray[np.floating]]:
    """The terms that several companies use, and the share of the companies that do."""
    used: dict[int, list[Hashes]] = defaultdict(list)
    for example in examples:
        terms = example.reading.terms
        used[example.report.company] += [terms.words, terms.pairs]
    by_company = [np.unique(np.concatenate(hashes)) for hashes in used.values()]
    hashes, companies = np.unique(np.concatenate(by_company), return_counts=True)
    is_kept = companies >= max(min(_FEWEST_COMPANIES, len(used)), _RAREST_SHARE * len(used))
    return hashes[is_kept], companies[is_kept] / len(used)


def _prototypes(examples: Sequence[Example]) -> Vectors:
    sums = 0
    for example in examples:
        grades, topics = example.labels.T[:2]
        best = np.eye(len(TOPICS))[topics] * (grades >= 2)[:, None]
        sums += best.T @ sentence_vectors(example.reading)
    return unit_rows(np.asarray(sums, np.float32))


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
