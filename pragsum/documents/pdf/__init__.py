"""PDF: words with their places become runs, lines in reading order, and then blocks."""

import sys

import pypdfium2 as pdfium

from pragsum.documents.model import Content
from pragsum.documents.pdf.blocks import build_blocks
from pragsum.documents.pdf.furniture import remove_furniture
from pragsum.documents.pdf.geometry import Page
from pragsum.documents.pdf.opening import open_pdf, read_bookmarks
from pragsum.documents.pdf.scans import find_unread
from pragsum.documents.pdf.text_layer import read_text_layers
from pragsum.errors import UnavailableError, UnreadableError

# Without Tesseract, a report is still read if no more than this share of its pages needs it.
_MOST_LEFT_OUT = 0.2


def read(data: bytes) -> Content:
    with open_pdf(data) as pdf:
        pages = read_text_layers(pdf)
        unread = find_unread(pdf, pages)
        scanned = _recognize(pdf, unread, pages)
        recognized = [page for page in scanned if page.runs]
        bookmarks = read_bookmarks(pdf)
    if len(unread) > len(pages) / 2 and not recognized:
        raise UnreadableError(
            "the PDF has no text, and OCR found none that is legible; use a clearer scan"
        )
    for read_page in recognized:
        pages[read_page.number - 1] = read_page
    furniture = remove_furniture(pages)
    ocr_pages = tuple(sorted(page.number for page in recognized))
    blocks, skipped = build_blocks(pages, bookmarks), () if scanned else tuple(unread)
    return Content(blocks, furniture=furniture, ocr_pages=ocr_pages, skipped_pages=skipped)


def _recognize(pdf: pdfium.PdfDocument, numbers: list[int], pages: list[Page]) -> list[Page]:
    if not numbers:
        return []
    from pragsum.documents.pdf.ocr import recognize

    unread = set(numbers)
    known = " ".join([run.text for page in pages if page.number not in unread for run in page.runs])
    try:
        return recognize(pdf, numbers, known)
    except UnavailableError as error:
        # Pages in a row are a scanned part, and that is often the signed report of the auditor.
        has_part = any(number + 1 in unread for number in numbers)
        if has_part or len(numbers) > _MOST_LEFT_OUT * len(pages):
            raise
        listed = ", ".join(map(str, numbers))
        print(f"Pages that need OCR are left out: {listed}. {error}", file=sys.stderr)
        return []
