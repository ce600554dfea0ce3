"""What the word index keeps of a page, and the keys under which it finds the page."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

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
_KEY_BITS = 0xFFFFFFFF
# Pairs of words share 4,096 keys; more would make the index slower to build. The keys are a
# hash's middle bits, as the highest bits of the least of three hashes are mostly zeros.
_PAIR_KEY_BITS, _HASH_SHIFT = 0xFFF, 14
_MOST_PAIR_KEYS = 6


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


class PageWords(NamedTuple):
    """Each as `TERM_TYPE`."""

    terms: bytes
    title_terms: bytes
    keys: bytes


@dataclass(frozen=True)
class ReportIndex:
    ticker: str | None
    pages: list[Page]
    words: list[PageWords]

    @classmethod
    def of(cls, document: Document) -> "ReportIndex":
        language, pages = stemming_language(document.language), split_pages(document)
        terms = [terms_of(page.text + page.run_on, language) for page in pages]
        titles = [_title_terms(page, language) for page in pages]
        keys = _page_keys(terms, titles, language)
        words = [
            PageWords(*(each.tobytes() for each in own))
            for own in zip(terms, titles, keys, strict=True)
        ]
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


def phrase_keys(phrase: Phrase, language: str) -> Phrase:
    """Keys that every page with the phrase has. From four words on, few other pages have them."""
    pairs = np.unique(_pair_keys(np.array(phrase, TERM_TYPE)))[-_MOST_PAIR_KEYS:]
    return (*keys_of(phrase, language), *pairs.tolist())


def packed(phrase: Phrase) -> bytes:
    return np.array(phrase, TERM_TYPE).tobytes()


def _title_terms(page: Page, language: str) -> Terms:
    titles = [terms_of(title, language).tobytes() for title in titles_of(page)]
    return np.frombuffer(packed((GAP,)).join(titles), TERM_TYPE)


def _page_keys(terms: Sequence[Terms], titles: Sequence[Terms], language: str) -> list[Terms]:
    """For all pages at once, which is quicker. A code is a page's number and then a key's bits."""
    if not terms:
        return []
    codes = _codes(terms)
    distinct, counts = np.unique(
        np.concatenate([codes, _codes(titles).repeat(_PROMINENT_COUNT)]), return_counts=True
    )
    is_kept = ~np.isin(distinct.astype(TERM_TYPE), _unindexed(language))
    prominent = distinct[is_kept & (counts >= _PROMINENT_COUNT)]
    negated = prominent & ~_KEY_BITS | -prominent & _KEY_BITS
    pairs = codes[:-3] & ~_KEY_BITS | _pair_keys(codes.astype(TERM_TYPE))
    keys = np.sort(np.concatenate([distinct[is_kept], negated, pairs]))
    keys = keys[np.diff(keys, prepend=-1) != 0]
    return np.split(keys.astype(TERM_TYPE), keys.searchsorted(np.arange(1, len(terms)) << 32))


def _codes(by_page: Sequence[Terms]) -> NDArray[np.int64]:
    pages = np.arange(len(by_page), dtype=np.int64).repeat([len(own) for own in by_page])
    codes: NDArray[np.int64] = pages << 32 | np.concatenate(by_page)
    return codes


def _pair_keys(terms: Terms) -> Terms:
    """For every four words in a row, the least hash of their three pairs. This is winnowing."""
    bits = terms.view(np.uint32)
    hashes = (bits[:-1] * np.uint32(0x9E3779B1) + bits[1:]) * np.uint32(0x85EBCA6B)
    least = np.minimum(np.minimum(hashes[:-2], hashes[1:-1]), hashes[2:])
    keys: Terms = (least >> _HASH_SHIFT & _PAIR_KEY_BITS).astype(TERM_TYPE)
    return keys


@cache
def _unindexed(language: str) -> Terms:
    return np.array(sorted({GAP, *stop_terms(language)}), TERM_TYPE)
