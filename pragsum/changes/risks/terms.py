"""Text as a row of terms: the stems of its telling words, with synonyms made one."""

import re
import zlib
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from pragsum.documents.model import Document
from pragsum.documents.search import fold_bytes, searchable
from pragsum.languages import language_data, prose_words
from pragsum.text.folding import ASCII_FOLDING

Hashes = NDArray[np.uint32]

# A word's start stands for its forms. A listed word needs more, or "regular" would be "regulation".
_STEM_LETTERS, _LISTED_LETTERS = 6, 8
_SHORTEST_WORD = 3
_MOST_WORDS_KEPT = 2**17
_NO_TERM = 0
_LIGATURE = re.compile(rb"f?f[il]|ff")
_PAIR_FACTOR = np.uint32(0x9E3779B1)
# In one byte a character, these are marks, and "?" stands for all that the encoding lacks.
_TO_WORDS = bytes(32 if 127 < byte < 192 else ASCII_FOLDING[byte] for byte in range(256))


class Lexicon(dict[bytes, int]):
    """Gives each folded word's term, as a hash."""

    def __init__(self, language: str | None) -> None:
        self._language = language
        words = language_data(language, "changes")["risks"]
        self._endings = self._words(words["endings"])
        self._listed = {
            self._stem(word): zlib.crc32(group.encode())
            for group in (*words["common_subjects"], *words["same_words"])
            for word in self._words(group)
        } | dict.fromkeys(map(self._stem, self._words(words["filler"])), _NO_TERM)
        self._skipped = {*self._words(" ".join(prose_words(language, "stop_words")))}
        self.common = np.array(
            [zlib.crc32(group.encode()) for group in words["common_subjects"]], np.uint32
        )

    def __missing__(self, word: bytes) -> int:
        if len(self) > _MOST_WORDS_KEPT:
            self.clear()
        is_year = len(word) == 4 and word[:2] in (b"19", b"20")
        is_short = len(word) < _SHORTEST_WORD and word not in self._listed
        if is_short or is_year or word in self._skipped:
            self[word] = _NO_TERM
        else:
            stem = self._stem(word)
            self[word] = self._listed.get(stem, zlib.crc32(stem[:_STEM_LETTERS]))
        return self[word]

    def _stem(self, word: bytes) -> bytes:
        for ending in self._endings:
            if word.endswith(ending) and len(word) - len(ending) >= _SHORTEST_WORD:
                return word[: -len(ending)][:_LISTED_LETTERS]
        return word[:_LISTED_LETTERS]

    def terms_of(self, words: list[bytes]) -> Hashes:
        terms = np.fromiter(map(self.__getitem__, words), np.uint32, len(words))
        telling: Hashes = terms[terms != _NO_TERM]
        return telling

    def terms_in(self, text: str) -> Hashes:
        return self.terms_of(self._words(text))

    def _words(self, text: str) -> list[bytes]:
        return fold_bytes(text, self._language).translate(_TO_WORDS).split()


_lexicon_of = cache(Lexicon)


class Text:
    """A report's words, from which the terms of any stretch can be had."""

    def __init__(self, document: Document) -> None:
        self.document = document
        report = searchable(document)
        self.text, self._starts = report.text, report.starts
        self._folded = report.folded.translate(_TO_WORDS)
        words = self._folded.split()
        self._vocabulary = Counter(words)
        self.terms = self.lexicon.terms_of(words)

    @property
    def lexicon(self) -> Lexicon:
        return _lexicon_of(self.document.language)

    @cached_property
    def pieces(self) -> Hashes:
        """The terms that its words fall into where a PDF loses a ligature, as in "pro tability"."""
        words = [word for word in self._vocabulary if _LIGATURE.search(word)]
        return self.lexicon.terms_of(_LIGATURE.sub(b" ", b" ".join(words)).split())

    def terms_in(self, start: int, end: int) -> Hashes:
        words = self._mended(self._folded[start:end].split())
        return self.lexicon.terms_of(words)

    def page_at(self, offset: int) -> int | None:
        index = bisect_right(self._starts, offset) - 1
        return self.document.blocks[index].page_at(offset - self._starts[index])

    def _mended(self, words: list[bytes]) -> list[bytes]:
        """The halves of "af ect" would pass for new words, so they are joined."""
        known, mended = self._vocabulary, [b""]
        for word in words:
            whole = mended[-1] + word
            if whole not in known and mended[-1].endswith(b"f"):
                whole = mended[-1] + b"f" + word
            if whole in known and known[whole] > min(known[word], known[mended[-1]]):
                mended[-1] = whole
            else:
                mended.append(word)
        return mended


def with_pairs(terms: Hashes) -> Hashes:
    """The terms, and then a hash of each two that stand side by side."""
    return np.concatenate([terms, terms[:-1] * _PAIR_FACTOR + terms[1:]])


class Counts:
    """How often each term, and each pair of them, stands in some rows of terms."""

    def __init__(self, rows: Iterable[Hashes]) -> None:
        self._sorted = np.sort(np.concatenate([np.empty(0, np.uint32), *map(with_pairs, rows)]))

    def __getitem__(self, terms: Hashes) -> NDArray[np.intp]:
        return self._sorted.searchsorted(terms, "right") - self._sorted.searchsorted(terms)
