"""Reads a gibberish text layer without OCR of every page.

Such a layer is as a rule a fixed substitution for each font. OCR of a few phrases that hold each
glyph gives the substitution, and with it the text of all the pages.
"""

from contextlib import closing
from functools import partial

import numpy as np
import pypdfium2 as pdfium

from pragsum.documents.pdf.bindings import Indices
from pragsum.documents.pdf.characters import DIGIT, LETTER, Characters
from pragsum.documents.pdf.geometry import Page
from pragsum.documents.pdf.glyphs import Glyph, Phrase, find_phrases, garbled_glyphs
from pragsum.documents.pdf.minus_signs import is_drawn_as_minus
from pragsum.documents.pdf.opening import open_page
from pragsum.documents.pdf.sample_sheets import ReadSheets
from pragsum.documents.pdf.scans import is_garbled
from pragsum.documents.pdf.substitution import learn_key
from pragsum.documents.pdf.text_layer import read_page

# Fonts that are new on every page would take longer to learn than the pages take to read.
_MOST_PHRASES_A_PAGE = 60
_MOST_UNKNOWN = 0.005
_UNKNOWN = "\ufffd"


class _UndecipherableError(Exception):
    """A page has too many unknown glyphs, or one that may be a part of a number."""


def decipher(
    pdf: pdfium.PdfDocument, numbers: list[int], read_sheets: ReadSheets, *, has_layers_off: bool
) -> list[Page]:
    """Those of these pages that can be read so."""
    phrases = [phrase for number in numbers for phrase in _phrases_on(pdf, number)]
    key = learn_key(pdf, phrases, read_sheets, _MOST_PHRASES_A_PAGE * len(numbers))
    pages = []
    for number in numbers if key else ():
        try:
            page = read_page(pdf, number, partial(_apply_key, key), has_layers_off=has_layers_off)
        except _UndecipherableError:
            continue
        if page.runs and not is_garbled(page):
            pages.append(page)
    return pages


def _phrases_on(pdf: pdfium.PdfDocument, number: int) -> list[Phrase]:
    with open_page(pdf, number) as page, closing(page.get_textpage()) as text_page:
        return find_phrases(garbled_glyphs(Characters(text_page)), number)


def _apply_key(key: dict[Glyph, str], characters: Characters) -> None:
    page = garbled_glyphs(characters)
    codes = np.array([ord(key.get(glyph, _UNKNOWN)) for glyph in page.glyphs], np.uint16)
    codes[page.is_blank] = ord(" ")
    characters.codes[page.places] = codes
    characters.is_deciphered = True
    unknown = page.places[codes == ord(_UNKNOWN)]
    if not len(unknown):
        return
    unknown = unknown[~is_drawn_as_minus(characters, unknown)]
    if len(unknown) > _MOST_UNKNOWN * len(codes) or _may_be_in_number(characters, unknown):
        raise _UndecipherableError


def _may_be_in_number(characters: Characters, unknown: Indices) -> bool:
    """Whether an unknown glyph is not inside a word, and is as high as a digit or beside one."""
    before, after = (characters.codes.take(unknown + step, mode="clip") for step in (-1, 1))
    boxes, sizes = characters.ink_boxes(unknown), np.abs(characters.type_axes(unknown)[:, 3])
    is_tall = boxes[:, 3] - boxes[:, 2] > 0.45 * sizes
    is_in_word = LETTER[before] | LETTER[after]
    return bool((DIGIT[before] | DIGIT[after] | (is_tall & ~is_in_word)).any())
