"""The notions in a language's `briefs.toml`, and which of them a word shows."""

import zlib
from collections import defaultdict
from functools import cache

import numpy as np

from pragsum.languages import language_data
from pragsum.text.folding import fold

CUES: tuple[str, ...] = tuple(language_data("en", "briefs")["cues"])
# Odd, so that a pair's hash depends on all bits of both words and on their order.
PAIR_FACTOR = 0x9E3779B1


class CueWords:
    """A set of cues is a number with a bit for each."""

    def __init__(self, language: str | None) -> None:
        self._whole: dict[str, int] = defaultdict(int)
        self._starts: dict[str, int] = defaultdict(int)
        self._inner: list[tuple[str, int]] = []
        self._pairs: dict[int, int] = defaultdict(int)
        lists = language_data(language, "briefs")["cues"]
        for bit, name in enumerate(CUES):
            for entry in fold(lists[name]).split():
                self._add(entry, 1 << bit)
        hashes = sorted(self._pairs)
        self.pair_hashes = np.array(hashes, np.uint32)
        self.pair_cues = np.array([self._pairs[pair] for pair in hashes], np.uint64)

    def _add(self, entry: str, cue: int) -> None:
        if "_" in entry:
            first, second = map(hash_word, entry.split("_"))
            self._pairs[(first * PAIR_FACTOR + second) % 2**32] |= cue
        elif entry.startswith("*"):
            self._inner.append((f"{entry[1:]} ".replace("* ", ""), cue))
        elif entry.endswith("*"):
            self._starts[entry[:-1]] |= cue
        else:
            self._whole[entry] |= cue

    def cues_in(self, folded: str) -> int:
        cues = self._whole.get(folded, 0)
        for end in range(3, len(folded) + 1):
            cues |= self._starts.get(folded[:end], 0)
        ended = f"{folded} "
        for part, cue in self._inner:
            if part in ended:
                cues |= cue
        return cues


def hash_word(folded: str) -> int:
    return zlib.crc32(folded.encode())


@cache
def cue_words(language: str | None) -> CueWords:
    return CueWords(language)
