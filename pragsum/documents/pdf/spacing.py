"""Finds the spaces that PDFium misses in a tightly set line, where it reads "ofthe"."""

import numpy as np

from pragsum.documents.pdf.bindings import Indices
from pragsum.documents.pdf.characters import LETTER, Characters, code_table
from pragsum.documents.pdf.words import PageWords

# Gaps, in ems. PDFium takes a gap for a space from about a fifth of an em.
_TIGHT_SPACE = 0.215
_NARROWEST_SPACE = 0.11
_ENDS_WORD = LETTER | code_table(",;:’")


def find_missed_spaces(characters: Characters, found: PageWords) -> Indices:
    """The places of the letters before which a space is missing."""
    words = found.words
    gaps = (words.left[1:] - words.right[:-1]) / words.size[1:]
    in_line = (np.abs(np.diff(words.baseline)) < 0.1) & (found.turns[1:] == 0) & (gaps > 0)
    tight: Indices = np.flatnonzero(in_line & (gaps > _NARROWEST_SPACE) & (gaps < _TIGHT_SPACE))
    if not len(tight):
        return tight
    lines = np.cumsum(np.concatenate(([0], ~in_line)))
    # Kerning narrows a space here and there. A tight line has narrow ones throughout.
    is_tight_line = 2 * np.bincount(lines[tight], minlength=lines[-1] + 1) >= np.bincount(lines) - 1
    tight = tight[is_tight_line[lines[tight]]]
    if not len(tight):
        return tight
    suspects = _suspect_words(characters, found, lines, tight)
    if not len(suspects):
        return suspects
    spans = zip(found.first[suspects].tolist(), found.last[suspects].tolist(), strict=True)
    places = np.concatenate([np.arange(first, last) for first, last in spans])
    owners = np.repeat(suspects, found.last[suspects] - found.first[suspects])
    boxes = characters.boxes(places)
    rights = found.frame.place(boxes[:, ::2], boxes[:, 1::2])[0].max(axis=1)
    lefts, _ = found.frame.place(*characters.origins(places + 1).T)
    inner_gaps = (lefts - rights) / words.size[owners]
    is_missed = _ENDS_WORD[characters.codes[places]] & LETTER[characters.codes[places + 1]]
    # A plural's "s" may be set apart from its word.
    is_missed &= (inner_gaps > _NARROWEST_SPACE) & (
        (places + 1 < found.last[owners]) | (characters.codes[places + 1] != ord("s"))
    )
    for line in np.unique(lines[owners[is_missed]]).tolist():
        is_here = lines[owners] == line
        # Letters may be spaced out, so a gap must stand out, and be about as wide as the spaces.
        usual, space = np.median(inner_gaps[is_here]), gaps[(lines[1:] == line) & in_line].min()
        is_missed[is_here] &= inner_gaps[is_here] > max(usual + _NARROWEST_SPACE, 0.65 * space)
    missed: Indices = places[is_missed] + 1
    return missed


def _suspect_words(
    characters: Characters, found: PageWords, lines: Indices, tight: Indices
) -> Indices:
    """The words of tight lines in which a space may be a mere gap, and not a character."""
    guessed = tight[characters.generated(found.last[tight] + 1)]
    is_tight, is_guessed = np.zeros((2, lines[-1] + 1), bool)
    is_tight[lines[tight]] = is_guessed[lines[guessed]] = True
    is_suspect = is_tight[lines] & (found.last - found.first > 1)
    words = (is_suspect & ~is_guessed[lines]).nonzero()[0]
    is_suspect[words] = characters.objects(found.first[words]) != characters.objects(
        found.last[words]
    )
    return np.flatnonzero(is_suspect)
