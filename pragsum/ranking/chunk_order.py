"""The ranker as a retriever: it orders chunks by how likely a reference is to quote them."""

from collections.abc import Sequence

import numpy as np

from pragsum.documents.model import Document
from pragsum.ranking.features import describe_units
from pragsum.ranking.model import Ranker
from pragsum.ranking.units import read_units
from pragsum.retrieval.chunking import Span
from pragsum.retrieval.vectors import Vectors


def rank_chunks(ranker: Ranker, document: Document, spans: Sequence[Span]) -> list[int]:
    """The chunks' positions, by falling mean chance. Ties go to the earlier chunk."""
    chances = _chances_by_character(ranker, document)
    means = np.array([chances[start:end].mean() for start, end in spans])
    order: list[int] = np.argsort(-means, kind="stable").tolist()
    return order


def _chances_by_character(ranker: Ranker, document: Document) -> Vectors:
    """A character has its unit's mean over the kinds of reference, or 0 where none was read."""
    starts = document.block_starts
    chances = np.zeros(starts[-1], np.float32)
    if units := read_units(document):
        words = ranker.reader.look_up([unit.text for unit in units], document.language)
        predicted = ranker.predict(describe_units(units, words)).mean(axis=1)
        for unit, chance in zip(units, predicted, strict=True):
            chances[starts[unit.block] + unit.start : starts[unit.block] + unit.end] = chance
    return chances
