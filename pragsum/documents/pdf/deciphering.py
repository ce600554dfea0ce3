"""Reads a gibberish text layer without OCR of every page.

Such a layer is as a rule a fixed substitution for each font. OCR of a few phrases that hold each
glyph gives the substitution, and with it the text of all the pages.
"""

from functools import partial

import numpy as np
import pypdfium2 as pdfium

from pragsum.documents.pdf.bindings import Indices
from pragsum.documents.pdf.characters import DIGIT, LETTER, Characters
from pragsum.documents.pdf.geometry import Page
from pragsum.documents.pdf.glyphs import Glyph, PageGlyphs, find_phrases, garbled_glyphs
from pragsum.documents.pdf.lost_letters import find_lost_letters
from pragsum.documents.pdf.minus_signs import is_drawn_as_minus
from pragsum.documents.pdf.opening import open_page
from pragsum.documents.pdf.sample_sheets import ReadSheets
from pragsum.documents.pdf.scans import is_garbled
from pragsum.documents.pdf.substitution import learn_key
from pragsum.documents.pdf.text_layer import read_page

# Fonts that are new on every page would take longer to learn than the pages take to read.
_MOST_PHRASES_A_PAGE = 100
_MOST_UNKNOWN = 0.005
_UNKNOWN = "\ufffd"


class _UndecipherableError(Exception):
    """A page has too many unknown glyphs, or one that may be a part of a number."""


def decipher(
    pdf: pdfium.PdfDocument, numbers: list[int], read_sheets: ReadSheets, *, has_layers_off: bool
) -> list[Page]:
    """Those of these pages that can be read so."""
    layers = {number: _read_layer(pdf, number) for number in numbers}
    phrases = [each for number in numbers for each in find_phrases(layers[number][1], number)]
    key = learn_key(pdf, phrases, read_sheets, _MOST_PHRASES_A_PAGE * len(numbers))
    pages = []
    for number in numbers if key else ():
        try:
            page = read_page(
                pdf,
                number,
                partial(_apply_key, key, *layers.pop(number)),
                has_layers_off=has_layers_off,
            )
        except _UndecipherableError:
            continue
        if page.runs and not is_garbled(page):
            pages.append(page)
    return pages


def _read_layer(pdf: pdfium.PdfDocument, number: int) -> tuple[bytes, PageGlyphs]:
    with open_page(pdf, number) as page:
        characters = Characters(page.get_textpage())
        return characters.codes.tobytes(), garbled_glyphs(characters)


def _apply_key(
    key: dict[Glyph, str], text: bytes, page: PageGlyphs, characters: Characters
) -> None:
    # Hidden text may have been taken out since the glyphs were read.
    if characters.codes.tobytes() != text:
        page = garbled_glyphs(characters)
    lost_places, lost_codes = find_lost_letters(characters, page, key)
    known = [ord(key.get(glyph, _UNKNOWN)) for glyph in page.distinct]
    codes = np.array(known, np.uint16)[page.numbers]
    codes[page.is_blank | (page.is_rule & (codes == ord(_UNKNOWN)))] = ord(" ")
    characters.codes[page.places] = codes
    characters.is_deciphered = True
    unknown = page.places[codes == ord(_UNKNOWN)]
    unknown = unknown[~is_drawn_as_minus(characters, unknown)]
    if len(unknown) > _MOST_UNKNOWN * len(codes) or _may_be_in_number(characters, unknown):
        raise _UndecipherableError
    characters.insert(lost_places, lost_codes)


def _may_be_in_number(characters: Characters, unknown: Indices) -> bool:
    """Whether an unknown glyph is not inside a word, and is as high as a digit or beside one."""
    before, after = (characters.codes.take(unknown + step, mode="clip") for step in (-1, 1))
    boxes, sizes = characters.ink_boxes(unknown), np.abs(characters.type_axes(unknown)[:, 3])
    widths, heights = boxes[:, 1] - boxes[:, 0], boxes[:, 3] - boxes[:, 2]
    # A checkbox is as high as a digit, but square.
    is_tall = (heights > 0.45 * sizes) & ((widths < 0.95 * heights) | (widths < 0.65 * sizes))
    is_in_word = LETTER[before] | LETTER[after]
    return bool((DIGIT[before] | DIGIT[after] | (is_tall & ~is_in_word)).any())
