"""A corpus of documents with references: its statistics, and filters for its unfit pairs.

The filters are those that Aumiller et al. (2023) propose, in the order of Dal Cin's thesis.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import pairwise
from statistics import fmean
from typing import TYPE_CHECKING

from pragsum.metrics.scorer import Scorer
from pragsum.metrics.words import tokenize
from pragsum.text.sentences import split_prose

if TYPE_CHECKING:
    from pragsum.settings.corpus import Corpus


@dataclass(frozen=True)
class PairStatistics:
    """Statistics of a document and its references, averaged over the references."""

    words: int
    reference_words: float
    # 1 less the reference's words over the document's.
    compression: float
    # To find duplicates by.
    text_hash: str
    references_hash: str
    # These need the text, and are None where only its length was measured.
    sentences: int | None = None
    reference_sentences: float | None = None
    coverage: float | None = None
    density: float | None = None
    # The share of the reference's pairs of words that the document has.
    bigram_overlap: float | None = None
    # Whether every sentence of every reference stands in the document.
    is_extractive: bool | None = None


def measure_lengths(words: int, text_hash: str, references: Sequence[str]) -> PairStatistics:
    reference_words = fmean(len(reference.split()) for reference in references)
    compression = 1 - reference_words / max(1, words)
    return PairStatistics(words, reference_words, compression, text_hash, _hash(sorted(references)))


def measure_pair(
    text: str, references: Sequence[str], language: str | None = None
) -> PairStatistics:
    scorer = Scorer(source=text, language=language, metrics=["coverage", "density"])
    copied = [scorer.values(reference) for reference in references]
    words = tokenize(text)
    bigrams, running = set(pairwise(words)), f" {' '.join(words)} "
    overlaps = [
        fmean([pair in bigrams for pair in pairwise(tokenize(reference))] or [0])
        for reference in references
    ]
    sentences = [
        " ".join(tokenize(reference[start:end]))
        for reference in references
        for start, end in split_prose(reference, language)
    ]
    return replace(
        measure_lengths(len(text.split()), _hash([text]), references),
        sentences=len(split_prose(text, language)),
        reference_sentences=len(sentences) / len(references),
        coverage=fmean(values.get("coverage", 0) for values in copied),
        density=fmean(values.get("density", 0) for values in copied),
        bigram_overlap=fmean(overlaps),
        is_extractive=all(f" {sentence} " in running for sentence in sentences if sentence),
    )


def exclusions(pairs: Sequence[PairStatistics], filters: "Corpus") -> Iterator[str | None]:
    """For each pair, the first setting that excludes it. Of duplicates, the first fit one stays."""
    kept: set[tuple[str, str]] = set()
    for pair in pairs:
        hashes = {("text", pair.text_hash), ("references", pair.references_hash)}
        fails = {
            "drop_duplicates": filters.drop_duplicates and not kept.isdisjoint(hashes),
            "min_words": pair.words < filters.min_words,
            "min_reference_words": pair.reference_words < filters.min_reference_words,
            "min_compression": filters.min_compression > max(0, pair.compression),
            "drop_extractive": filters.drop_extractive and pair.is_extractive,
            "max_bigram_overlap": (pair.bigram_overlap or 0) > filters.max_bigram_overlap,
        }
        setting = next((name for name, has_failed in fails.items() if has_failed), None)
        if setting is None:
            kept |= hashes
        yield setting


def _hash(texts: Sequence[str]) -> str:
    """A hash that ignores letter case and spacing."""
    plain = "\n".join(" ".join(text.lower().split()) for text in texts)
    return sha256(plain.encode(errors="replace")).hexdigest()[:32]
