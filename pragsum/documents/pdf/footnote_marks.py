"""Keeps a raised footnote mark from becoming a part of the number or word beside it."""

import numpy as np

from pragsum.documents.pdf.bindings import Indices
from pragsum.documents.pdf.characters import DIGIT, NOTHING, Characters, code_table
from pragsum.documents.pdf.geometry import SMALL_TYPE, SUPERSCRIPTS
from pragsum.documents.pdf.words import PageWords

_FOOTNOTE_LETTER = code_table("ABCDEF")
# How far above the baseline a mark's lowest point lies, in ems.
_LEAST_RISE, _MOST_RISE = 0.18, 0.7


def mend_footnote_marks(characters: Characters, found: PageWords, typical: Indices) -> None:
    """Writes raised digits as superscripts, so that 12.5¹ isn't 12.51, and drops raised letters.

    `typical` has, for each word, the word by which its run is measured.
    """
    codes, sizes = characters.codes, found.words.size
    is_small = sizes < SMALL_TYPE * sizes[typical]
    # A word that starts with a mark has the mark's baseline, so it is held against its run's.
    hosts = np.where(is_small, typical, np.arange(len(typical)))
    is_digit = DIGIT.take(codes)
    is_candidate = is_digit & ~np.append(is_digit[1:], False)
    is_candidate[found.last] |= _FOOTNOTE_LETTER[codes[found.last]]
    is_candidate[found.first[is_small]] |= is_digit[found.first[is_small]]
    places = np.flatnonzero(is_candidate)
    while len(places):
        marks = _raised(characters, found, hosts, places)
        for place in marks.tolist():
            codes[place] = (
                ord(chr(codes[place]).translate(SUPERSCRIPTS)) if is_digit[place] else NOTHING
            )
        if not len(marks):
            break
        # A mark may have several digits.
        neighbors = np.union1d(marks - 1, marks + 1).clip(0, len(codes) - 1)
        places = neighbors[DIGIT[codes[neighbors]]]
    _close_false_line_breaks(characters, found, typical)


def _raised(characters: Characters, found: PageWords, hosts: Indices, places: Indices) -> Indices:
    word = np.searchsorted(found.first, places, "right") - 1
    boxes = characters.ink_boxes(places)
    _, down = found.frame.place(boxes[:, :2], boxes[:, 2:])
    lowest = np.maximum(down[:, 0], down[:, 1])
    rise = (found.words.baseline[hosts[word]] - lowest) / found.words.size[hosts[word]]
    raised: Indices = places[(rise > _LEAST_RISE) & (rise < _MOST_RISE) & (found.turns[word] == 0)]
    return raised


def _close_false_line_breaks(characters: Characters, found: PageWords, typical: Indices) -> None:
    """PDFium breaks the line before and after a raised mark, where the page has no space."""
    codes, words = characters.codes, found.words
    touching = np.abs(words.left[1:] - words.right[:-1]) < 0.1 * words.size[1:]
    touching &= (typical[1:] == typical[:-1]) & (codes[found.last[:-1] + 1] == ord("\r"))
    for index in np.flatnonzero(touching).tolist():
        codes[found.last[index] + 1 : found.first[index + 1]] = NOTHING
