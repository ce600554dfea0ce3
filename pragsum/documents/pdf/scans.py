"""Which pages need OCR: scans of print, and pages whose text layer is gibberish."""

import math

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c
from numpy.typing import NDArray

from pragsum.documents.pdf.geometry import Page
from pragsum.documents.pdf.opening import open_page
from pragsum.documents.pdf.rendering import render

_MOST_GIBBERISH = 0.05
# A scan may bear a stamp or a header in real text.
_MOST_STAMPED_CHARACTERS = 200
_TITLE_SIZE = 18
_LEAST_COVER = 0.5
# Text that was turned into outlines has one path for each letter or word.
_FEWEST_OUTLINES = 300
_MOST_JPEG_BYTES_A_PIXEL = 0.4
_GLANCE_PIXELS = 500_000
_STRIPS = 6
_FEWEST_LINES = 24


def find_unread(pdf: pdfium.PdfDocument, pages: list[Page]) -> list[int]:
    garbled = [page.number for page in pages if is_garbled(page)]
    return sorted(garbled + _find_scans(pdf, pages))


def _find_scans(pdf: pdfium.PdfDocument, pages: list[Page]) -> list[int]:
    textless = list(filter(_is_textless, pages))
    is_mostly_text = len(textless) <= len(pages) / 2
    if is_mostly_text:
        # Among pages of text, a picture is more often a cover or a divider than a scan.
        textless = [page for page in textless if not _is_cover_or_divider(page, len(pages))]
    pictured = [page.number for page in textless if _is_picture(pdf, page.number, is_mostly_text)]
    if len(pictured) > len(pages) / 2:
        return pictured
    printed = {number for number in pictured if _shows_print(pdf, number)}
    # The last page of a scanned part may have little more than a signature.
    return [number for number in pictured if not printed.isdisjoint((number, number - 1))]


def _is_textless(page: Page) -> bool:
    length = sum([len(run.text) for run in page.runs])
    return length < _MOST_STAMPED_CHARACTERS and not is_garbled(page)


def _is_cover_or_divider(page: Page, page_count: int) -> bool:
    is_cover = page_count >= 10 and page.number in (1, page_count)
    return is_cover or any(run.size >= _TITLE_SIZE for run in page.runs)


def is_garbled(page: Page) -> bool:
    return page.gibberish > _MOST_GIBBERISH


def has_print(pdf: pdfium.PdfDocument, page: Page) -> bool:
    """Whether a page that needs OCR has text to lose, unlike a blank page or a photograph."""
    return is_garbled(page) or _shows_print(pdf, page.number)


def _is_picture(pdf: pdfium.PdfDocument, number: int, without_photographs: bool) -> bool:
    covered, outlines = 0.0, 0
    with open_page(pdf, number) as page:
        for item in page.get_objects(max_depth=4):
            if item.type == pdfium_c.FPDF_PAGEOBJ_PATH:
                outlines += 1
            elif isinstance(item, pdfium.PdfImage):
                if without_photographs and _is_photograph(item):
                    continue
                # Inside a form, an image is measured on the form's own scale.
                while item.container is not None:
                    item = item.container
                left, bottom, right, top = item.get_bounds()
                covered += (right - left) * (top - bottom)
            if outlines >= _FEWEST_OUTLINES:
                return True
        return bool(covered > _LEAST_COVER * math.prod(page.get_size()))


def _is_photograph(image: pdfium.PdfImage) -> bool:
    """Scanned paper compresses well, so a dense JPEG is a photograph, and need not be drawn."""
    stored = pdfium_c.FPDFImageObj_GetImageDataRaw(image, None, 0)
    is_dense = stored > _MOST_JPEG_BYTES_A_PIXEL * math.prod(image.get_px_size())
    return is_dense and "DCTDecode" in image.get_filters()


def _shows_print(pdf: pdfium.PdfDocument, number: int) -> bool:
    with open_page(pdf, number) as page:
        image, _ = render(page, 1, _GLANCE_PIXELS)
    paper = int(np.median(image[::4, ::4]))
    ink = image < paper - 50
    return (
        paper > 170 and ink.mean() < 0.25 and max(map(_count_lines, (ink, ink.T))) >= _FEWEST_LINES
    )


def _count_lines(ink: NDArray[np.bool_]) -> int:
    """Counts thin bands of many strokes. It does so in strips, as a scan may be askew."""
    lines = 0
    for strip in np.array_split(ink, _STRIPS, axis=1):
        is_busy = (strip[:, 1:] != strip[:, :-1]).sum(axis=1) > strip.shape[1] / 7
        edges = np.flatnonzero(np.diff(is_busy, prepend=False, append=False))
        heights = edges[1::2] - edges[::2]
        lines += int(((heights >= 3) & (heights <= 12)).sum())
    return lines
