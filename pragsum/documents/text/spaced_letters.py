"""Lines whose words have fallen into many pieces, as in "O u r c on ti n u e d f o c u s"."""

import re
from bisect import bisect_left
from functools import cached_property
from itertools import compress, count, repeat

from pragsum.text.hyphenation import PUNCTUATION, Vocabulary

# Three short pieces in a row, with a lone letter at each end.
_SCRAPS = re.compile(r" [a-z] (?:[a-z]{1,3} )?[a-z]\b")
_MOST_PIECES = 16
_LONGEST_LINE = 400


class _Endings:
    """The suffixes of the document's words. A join that is no suffix need not be extended."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary

    @cached_property
    def _backward(self) -> list[str]:
        words = map(str.rstrip, self._vocabulary.tokens, repeat(",."))
        return sorted(set(" ".join(words).casefold()[::-1].split(" ")))

    def has(self, ending: str) -> bool:
        place = bisect_left(self._backward, start := ending.casefold()[::-1])
        return place < len(self._backward) and self._backward[place].startswith(start)


def join_spaced_letters(lines: list[str], vocabulary: Vocabulary) -> list[str]:
    mended = lines.copy()
    endings = _Endings(vocabulary)
    for place in compress(count(), map(_SCRAPS.search, lines)):
        if len(lines[place]) < _LONGEST_LINE:
            pieces = lines[place].split(" ")
            lone = [piece for piece in pieces if len(piece) == 1 and piece.isalpha()]
            if len([piece for piece in lone if piece not in vocabulary.rules.connectives]) > 1:
                mended[place] = " ".join(_fewest_words(pieces, endings, vocabulary))
    return mended


def _fewest_words(pieces: list[str], endings: _Endings, vocabulary: Vocabulary) -> list[str]:
    """Join the pieces so that they make as few words as can be, each known from the document."""
    # For each count of pieces, the fewest words that they make, and where the last word starts.
    best = [(0, 0)]
    for end in range(1, len(pieces) + 1):
        best.append((best[-1][0] + 1, end - 1))
        word = pieces[end - 1].rstrip(PUNCTUATION)
        for start in range(end - 2, max(-1, end - _MOST_PIECES), -1):
            if not (word.isalnum() and pieces[start][-1].isalnum()):
                break
            word = pieces[start] + word
            if not endings.has(bare := word.lstrip(PUNCTUATION)):
                break
            if best[start][0] + 1 < best[end][0] and vocabulary.count(bare):
                best[end] = best[start][0] + 1, start
    words = []
    end = len(pieces)
    while end:
        words.append("".join(pieces[best[end][1] : end]))
        end = best[end][1]
    return words[::-1]
