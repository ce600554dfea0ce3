"""Finds what is lost where a letter has the code of a space.

PDFium drops that letter after a space, and takes no gap beside it for a space.
"""

import numpy as np

from pragsum.documents.pdf.bindings import Floats, Indices, Mask
from pragsum.documents.pdf.characters import Characters
from pragsum.documents.pdf.glyphs import Glyph, PageGlyphs

_SPACE = ord(" ")
# The room that a glyph takes in its line, against the width of its ink.
_LEAST_ROOM, _MOST_ROOM = 0.7, 1.7
# In ems.
_NARROWEST_SPACE = 0.15
_SAME_WIDTH = 0.01


def find_lost_letters(
    characters: Characters, page: PageGlyphs, key: dict[Glyph, str]
) -> tuple[Indices, Indices]:
    """The places before which a letter or a space is missing, and its code.

    Call it before the codes are deciphered.
    """
    codes, ink_widths = _space_coded(page, key)
    has_letter = (codes > 0) & page.is_upright
    is_letter = has_letter & (characters.codes[page.places] == _SPACE)
    gaps, is_doubled = _gaps_beside(characters, page, is_letter)
    follows_space = (page.places > 0) & (characters.codes[page.places - 1] == _SPACE)
    rows = (has_letter & follows_space & ~np.roll(is_letter, 1)).nonzero()[0]
    widths = _room_before(characters, page.places[rows]) / (ink_widths * page.sizes)[rows]
    lost = rows[(widths > _LEAST_ROOM) & (widths < _MOST_ROOM)]
    found = np.concatenate((np.where(is_doubled, codes[gaps - 1], _SPACE), codes[lost]))
    return page.places[np.concatenate((gaps, lost))], found


def _gaps_beside(characters: Characters, page: PageGlyphs, is_letter: Mask) -> tuple[Indices, Mask]:
    """The glyphs after a gap beside such a letter, and whether a second one fills the gap."""
    is_inked = ~page.is_blank
    is_pair = (is_letter[1:] | is_letter[:-1]) & is_inked[1:] & is_inked[:-1]
    rows = (is_pair & (np.diff(page.places) == 1)).nonzero()[0] + 1
    before = page.places[rows - 1]
    start, end = characters.origins(before)[:, 0], characters.boxes(before)[:, 2]
    step, sizes = characters.origins(before + 1)[:, 0] - start, page.sizes[rows]
    is_gap = step - (end - start) > _NARROWEST_SPACE * sizes
    is_doubled = is_letter[rows - 1] & (np.abs(step - 2 * (end - start)) < _SAME_WIDTH * sizes)
    return rows[is_gap], is_doubled[is_gap]


def _space_coded(page: PageGlyphs, key: dict[Glyph, str]) -> tuple[Indices, Floats]:
    """For each glyph, the letter that has a space's code in its font, or 0; and its ems of ink."""
    letters = {
        font: (ord(text), shape // 10_000 / 1000)
        for (font, code, shape), text in key.items()
        if code == _SPACE
    }
    found = np.array([letters.get(font, (0, 1)) for font, _, _ in page.distinct]).reshape(-1, 2)
    codes, widths = found.take(page.numbers, 0).T
    return codes.astype(np.intp), widths


def _room_before(characters: Characters, places: Indices) -> Floats:
    """How far each character stands from where the next glyph after the space was drawn."""
    # Inside a text object, PDFium puts the space that it makes up where the next glyph starts.
    starts = np.where(
        characters.generated(places - 1),
        characters.origins(places - 1)[:, 0],
        characters.boxes(places - 1)[:, 2],
    )
    before = np.maximum(places - 1 - characters.generated(places - 1), 0)
    starts_object = characters.objects(places) != characters.objects(before)
    starts[starts_object] = characters.object_origins(places[starts_object])[:, 0]
    return characters.origins(places)[:, 0] - starts
