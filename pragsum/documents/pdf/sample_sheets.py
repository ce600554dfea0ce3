"""Sets phrases from many pages on a few sheets, a phrase a row, and reads them by OCR."""

from collections.abc import Callable, Iterable
from itertools import groupby
from operator import attrgetter

import numpy as np
import pypdfium2 as pdfium

from pragsum.documents.pdf.glyphs import Glyph, Phrase
from pragsum.documents.pdf.hocr import Word
from pragsum.documents.pdf.opening import open_page
from pragsum.documents.pdf.rendering import Image, render_area

# Reads each image as lines of text.
ReadSheets = Callable[[Iterable[Image]], Iterable[list[Word]]]

# A sheet has a phrase a row. These are in pixels.
_EM, _ROW, _MARGIN, _WIDEST_ROW = 40, 64, 24, 2400
_ROWS_A_SHEET = 80
_LEAST_CONFIDENCE = 60


def read_phrases(
    pdf: pdfium.PdfDocument, phrases: list[Phrase], read_sheets: ReadSheets
) -> list[tuple[list[Glyph], str]]:
    """The glyphs of each word that OCR is confident of, and its text."""
    batches = [phrases[at : at + _ROWS_A_SHEET] for at in range(0, len(phrases), _ROWS_A_SHEET)]
    readings = []
    sheets = (_draw_sheet(pdf, batch) for batch in batches)
    for batch, words in zip(batches, read_sheets(sheets), strict=True):
        for word in words:
            row = int(word.baseline // _ROW)
            if word.confidence >= _LEAST_CONFIDENCE and 0 <= row < len(batch):
                phrase = batch[row]
                middles = _MARGIN + (phrase.middles - _left_edge(phrase)) * _EM / phrase.size
                inside = np.flatnonzero((middles >= word.left) & (middles <= word.right))
                readings.append(([phrase.glyphs[place] for place in inside.tolist()], word.text))
    return readings


def _left_edge(phrase: Phrase) -> float:
    return phrase.left - 0.05 * phrase.size


def _draw_sheet(pdf: pdfium.PdfDocument, phrases: list[Phrase]) -> Image:
    rows = []
    for number, on_page in groupby(phrases, attrgetter("page")):
        with open_page(pdf, number) as page:
            rows += [_draw_phrase(page, phrase) for phrase in on_page]
    width = max(row.shape[1] for row in rows) + 2 * _MARGIN
    sheet = np.full((_ROW * len(rows), width), 255, np.uint8)
    for index, row in enumerate(rows):
        top = _ROW * index + (_ROW - len(row)) // 2
        sheet[top : top + len(row), _MARGIN : _MARGIN + row.shape[1]] = row
    return sheet


def _draw_phrase(page: pdfium.PdfPage, phrase: Phrase) -> Image:
    """In black on white, whatever its colors on the page."""
    size, left = phrase.size, _left_edge(phrase)
    right = min(phrase.right + 0.05 * size, left + _WIDEST_ROW / _EM * size)
    area = np.array((left, phrase.baseline - 0.24 * size, right, phrase.baseline + 0.86 * size))
    pixels = render_area(page, area, _EM / size).astype(np.int16)
    gray = pixels[:, :, 0] + pixels[:, :, 1] + pixels[:, :, 2]
    ink = np.abs(gray - np.median(gray[::2, ::2]))
    return np.asarray(255 - ink * 255 / max(1.0, ink.max()), np.uint8)
