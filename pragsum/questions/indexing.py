"""What the word index keeps of a page, and the keys under which it finds the page."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from pragsum.documents.model import Document
from pragsum.outline import Part
from pragsum.questions.pages import Page, split_pages, titles_of
from pragsum.questions.terms import (
    GAP,
    TERM_TYPE,
    Phrase,
    Terms,
    stemming_language,
    stop_terms,
    terms_of,
)
from pragsum.questions.tickers import find_ticker

# A page that uses a word this often, or has it in a title, is about it.
_PROMINENT_COUNT = 3


class PageKey(NamedTuple):
    report_id: str
    position: int


class IndexedPage(NamedTuple):
    """All that ranking needs, which is not the text."""

    report_id: str
    position: int
    number: int | None
    part: Part
    # Offsets into `Document.text`.
    start: int
    end: int
    # Its terms in order, and those of its titles, as `TERM_TYPE`.
    terms: bytes
    title_terms: bytes

    @property
    def key(self) -> PageKey:
        return PageKey(self.report_id, self.position)


@dataclass(frozen=True)
class PageWords:
    terms: bytes
    title_terms: bytes
    keys: list[int]


@dataclass(frozen=True)
class ReportIndex:
    ticker: str | None
    pages: list[Page]
    words: list[PageWords]

    @classmethod
    def of(cls, document: Document) -> "ReportIndex":
        language, pages = stemming_language(document.language), split_pages(document)
        words = [_page_words(page, language) for page in pages]
        return cls(find_ticker(document), pages, words)

    def indexed_pages(self, report_id: str) -> list[IndexedPage]:
        return [
            IndexedPage(
                report_id,
                page.position,
                page.number,
                page.part,
                page.start,
                page.start + len(page.text),
                words.terms,
                words.title_terms,
            )
            for page, words in zip(self.pages, self.words, strict=True)
        ]


def keys_of(terms: Iterable[int], language: str, *, prominent: bool = False) -> Phrase:
    """The keys of the pages that have these terms or, if `prominent`, are about them."""
    kept = sorted(set(terms) - stop_terms(language))
    return tuple([-term for term in kept] if prominent else kept)


def packed(phrase: Phrase) -> bytes:
    return np.array(phrase, TERM_TYPE).tobytes()


def _page_words(page: Page, language: str) -> PageWords:
    terms = terms_of(page.text + page.run_on, language)
    gap = packed((GAP,))
    title_terms = gap.join([terms_of(title, language).tobytes() for title in titles_of(page)])
    in_titles = np.frombuffer(title_terms, TERM_TYPE)
    counted = np.concatenate([terms, in_titles.repeat(_PROMINENT_COUNT)])
    distinct, counts = np.unique(counted, return_counts=True)
    unindexed = _unindexed(language)
    kept = unindexed.take(unindexed.searchsorted(distinct), mode="clip") != distinct
    keys = np.concatenate([distinct[kept], -distinct[kept & (counts >= _PROMINENT_COUNT)]])
    return PageWords(terms.tobytes(), title_terms, keys.tolist())


@cache
def _unindexed(language: str) -> Terms:
    return np.array(sorted({GAP, *stop_terms(language)}), TERM_TYPE)
