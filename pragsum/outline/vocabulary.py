"""Counts the words that are typical of each chapter, over a whole report in about a millisecond."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from pragsum.documents.model import Block, Document
from pragsum.documents.search import SearchableDocument, searchable
from pragsum.languages import language_data

# A word is known by its first eight letters, which make one 64-bit number.
_KEY_LETTERS = 8
_MASKS = np.array([256**size - 1 for size in range(_KEY_LETTERS + 1)], np.uint64)
_SLOT_BITS = 16
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
# In the one-byte encodings, the letters beyond ASCII start here.
_FIRST_OTHER_LETTER = 192


def count_typical_words(
    document: Document, chapters: tuple[str, ...], starts: Sequence[int]
) -> NDArray[np.float64]:
    """A row for each stretch of text from one of `starts` to the next, and a column a chapter."""
    known, membership, is_used_slot = _vocabulary(document.language, chapters)
    offsets, keys = _word_keys(searchable(document).folded)
    candidates = np.flatnonzero(is_used_slot[_slots(keys)])
    rows = np.searchsorted(known, keys[candidates]).clip(max=len(known) - 1)
    is_known = known[rows] == keys[candidates]
    totals = np.cumsum(membership[np.append(len(known), rows[is_known])], axis=0, dtype=np.int32)
    edges = np.searchsorted(offsets[candidates[is_known]], starts)
    return np.asarray(np.diff(totals[np.append(edges, -1)], axis=0), np.float64)


def _word_keys(folded: bytes) -> tuple[NDArray[np.intp], NDArray[np.uint64]]:
    padded = b" " + folded + b" " * _KEY_LETTERS
    codes = np.frombuffer(padded, np.uint8)
    is_letter = ((codes >= ord("a")) & (codes <= ord("z"))) | (codes >= _FIRST_OTHER_LETTER)
    edges = np.flatnonzero(is_letter[1:] != is_letter[:-1])
    starts, ends = edges[::2], edges[1::2]
    windows = np.ndarray((len(folded) + 1,), "<u8", padded, offset=1, strides=(1,))
    return starts, windows[starts] & _MASKS[np.minimum(ends - starts, _KEY_LETTERS)]


def _slots(keys: NDArray[np.uint64]) -> NDArray[np.intp]:
    return ((keys * _MULTIPLIER) >> np.uint64(64 - _SLOT_BITS)).astype(np.intp)


@cache
def _vocabulary(
    language: str | None, chapters: tuple[str, ...]
) -> tuple[NDArray[np.uint64], NDArray[np.bool_], NDArray[np.bool_]]:
    """The sorted keys; each one's chapters, then a row of none; and a filter to test keys with."""
    lists = language_data(language, "sections")["vocabulary"]
    texts = (Document((Block("paragraph", lists[name]),), language) for name in chapters)
    keys = [_word_keys(SearchableDocument(text).folded)[1] for text in texts]
    known = np.array(sorted(set(np.concatenate(keys).tolist())), np.uint64)
    membership = np.zeros((len(known) + 1, len(chapters)), bool)
    for column, own in enumerate(keys):
        membership[np.searchsorted(known, own), column] = True
    is_used_slot = np.zeros(2**_SLOT_BITS, bool)
    is_used_slot[_slots(known)] = True
    return known, membership, is_used_slot
