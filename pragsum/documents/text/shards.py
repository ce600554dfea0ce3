"""Lines whose words have fallen into many pieces, as in "O u r c on ti n u e d f o c u s"."""

import re

from pragsum.documents.wrapping import PUNCTUATION, Vocabulary

# Three scraps in a row, with a lone letter at each end.
_SCRAPS = re.compile(r" [a-z] (?:[a-z]{1,3} )?[a-z]\b")
_MOST_PIECES = 16
_LONGEST_LINE = 400


def mend_shattered(text: str, vocabulary: Vocabulary) -> str:
    lines = text.split("\n")
    for place, line in enumerate(lines):
        if len(line) < _LONGEST_LINE and _SCRAPS.search(line):
            pieces = line.split(" ")
            lone = [piece for piece in pieces if len(piece) == 1 and piece.isalpha()]
            if len([piece for piece in lone if piece not in vocabulary.wording.connectives]) > 1:
                lines[place] = " ".join(_fewest_words(pieces, vocabulary))
    return "\n".join(lines)


def _fewest_words(pieces: list[str], vocabulary: Vocabulary) -> list[str]:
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
            if best[start][0] + 1 < best[end][0] and vocabulary.count(word.lstrip(PUNCTUATION)):
                best[end] = best[start][0] + 1, start
    words = []
    end = len(pieces)
    while end:
        words.append("".join(pieces[best[end][1] : end]))
        end = best[end][1]
    return words[::-1]
