"""PDF: words with their places become runs, lines in reading order, and then blocks."""

import pypdfium2 as pdfium

from pragsum.documents.model import Content
from pragsum.documents.pdf.blocks import build_blocks
from pragsum.documents.pdf.furniture import remove_furniture
from pragsum.documents.pdf.geometry import Page
from pragsum.documents.pdf.layers import has_layers_off
from pragsum.documents.pdf.opening import open_pdf, read_bookmarks
from pragsum.documents.pdf.scans import find_unread, has_print
from pragsum.documents.pdf.text_layer import read_text_layers
from pragsum.errors import PragsumError, UnavailableError, UnreadableError

# A report is still read if OCR is missing, or fails, for no more than this share of its pages.
_MOST_LEFT_OUT = 0.2


def read(data: bytes) -> Content:
    with open_pdf(data) as pdf:
        layers_off = has_layers_off(pdf, data)
        pages = read_text_layers(pdf, has_layers_off=layers_off)
        unread = find_unread(pdf, pages)
        recognized, skipped = _recognize(pdf, unread, pages, layers_off) if unread else ([], [])
        bookmarks = read_bookmarks(pdf)
    if len(unread) > len(pages) / 2 and not recognized:
        raise UnreadableError(
            "the PDF has no text, and OCR found none that is legible; use a clearer scan"
        )
    for page in recognized:
        pages[page.number - 1] = page
    furniture = remove_furniture(pages)
    return Content(
        build_blocks(pages, bookmarks),
        furniture=furniture,
        ocr_pages=tuple(sorted(page.number for page in recognized)),
        skipped_pages=tuple(sorted(skipped)),
    )


def _recognize(
    pdf: pdfium.PdfDocument, numbers: list[int], pages: list[Page], layers_off: bool
) -> tuple[list[Page], list[int]]:
    """The pages that OCR read, and the numbers of those whose text stays unread."""
    from pragsum.documents.pdf.ocr import recognize

    failures: dict[int, PragsumError]
    try:
        scanned, failures = recognize(pdf, numbers, pages, has_layers_off=layers_off)
    except (UnavailableError, UnreadableError) as error:
        scanned, failures = [], dict.fromkeys(numbers, error)
    # Pages in a row are a scanned part, and that is often the signed report of the auditor.
    has_part = any(number + 1 in failures for number in failures)
    is_lone = len(failures) == 1 and len(pages) > 1
    if has_part or (len(failures) > _MOST_LEFT_OUT * len(pages) and not is_lone):
        raise failures[min(failures)]
    illegible = [
        page.number for page in scanned if not page.runs and has_print(pdf, pages[page.number - 1])
    ]
    return [page for page in scanned if page.runs], [*failures, *illegible]
