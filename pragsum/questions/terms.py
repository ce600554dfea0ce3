"""Words as the index holds them: a number for each stem of each language.

Stored indexes were made with these, so a change here outdates them.
"""

import re
import threading
from collections.abc import Iterable, Sequence
from functools import cache
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from Stemmer import Stemmer

from pragsum.languages import known_languages, prose_words
from pragsum.text.folding import ASCII_FOLDING, fold_forms

Terms = NDArray[np.int32]
Phrase = tuple[int, ...]

TERM_TYPE = np.dtype("<i4")
# Parts two texts, so that no phrase runs from one into the other.
GAP = 0
# A longer run is cut into several words, in a query as in a report.
_LONGEST_WORD = 64
_WORD = re.compile(rf"[^\W_]{{1,{_LONGEST_WORD}}}")
_WORD_WITH_ACCENTS = re.compile(r"(?:[^\W_]|[\u0300-\u036f])+")
_MOST_REMEMBERED = 200_000


def words_of(text: str) -> list[str]:
    """Letters and digits, whatever their case and accents."""
    # Without this, "Acme™" would read "acmetm".
    return _WORD.findall(fold_forms(text.replace("™", " ")))


def located_words(text: str) -> list[tuple[str, int, int]]:
    """As `words_of`, each with its start and end in the text."""
    return [
        (word, *found.span())
        for found in _WORD_WITH_ACCENTS.finditer(text)
        for word in words_of(found[0])
    ]


def holds_phrase(words: Sequence[str], phrase: Sequence[str]) -> bool:
    return f" {' '.join(phrase)} " in f" {' '.join(words)} "


def stemming_language(language: str | None) -> str:
    """A report in any other language is read by the rules of English."""
    return language if language and language in known_languages() else "en"


def terms_of(text: str, language: str) -> Terms:
    tokens = text.encode(errors="replace").translate(ASCII_FOLDING).split()
    return np.frombuffer(b"".join(map(_term_table(language).__getitem__, tokens)), TERM_TYPE)


def phrase_of(words: Iterable[str], language: str) -> Phrase:
    """A term for each of the words that `words_of` gave."""
    table, size = _term_table(language), TERM_TYPE.itemsize
    return tuple([int.from_bytes(table[word.encode()][:size], "little") for word in words])


@cache
def stop_words(language: str) -> frozenset[str]:
    return frozenset(words_of(" ".join(prose_words(language, "stop_words"))))


@cache
def stop_terms(language: str) -> frozenset[int]:
    return frozenset(phrase_of(stop_words(language), language))


class _TermTable(dict[bytes, bytes]):
    """Each distinct token's packed terms, so that it is folded and stemmed once."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._stemmer = Stemmer(language, 0)
        # A stemmer keeps its word in a buffer of its own.
        self._lock = threading.Lock()

    def __missing__(self, token: bytes) -> bytes:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        text = token.decode()
        # Most tokens are folded words already.
        words = [text] if token.isalnum() and len(token) <= _LONGEST_WORD else words_of(text)
        with self._lock:
            stems = self._stemmer.stemWords(words)
        # Terms are positive, so that the index can give their negatives a meaning of its own.
        terms = [crc32(f"{self._language} {stem}".encode()) >> 1 or 1 for stem in stems]
        packed = self[token] = b"".join([each.to_bytes(4, "little") for each in terms])
        return packed


@cache
def _term_table(language: str) -> _TermTable:
    return _TermTable(language)
