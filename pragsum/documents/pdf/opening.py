"""Opening a PDF, with the cause where it can't be read."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from itertools import islice

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from pragsum.documents.cleaning import clean_text
from pragsum.errors import UnreadableError
from pragsum.runtime.workers import heartbeat

MAX_PAGES = 5000
_MAX_BOOKMARKS = 10_000
_AGAIN = "download or export it again"


@dataclass(frozen=True, slots=True)
class Bookmark:
    title: str
    page: int
    level: int


@contextmanager
def open_pdf(data: bytes) -> Iterator[pdfium.PdfDocument]:
    try:
        pdf = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        raise UnreadableError(_cause(data, error.err_code)) from error
    with closing(pdf):
        if len(pdf) > MAX_PAGES:
            raise UnreadableError(
                f"the PDF has {len(pdf):,} pages, and the limit is {MAX_PAGES:,}; split it"
            )
        yield pdf


def _cause(data: bytes, code: int | None) -> str:
    if not data:
        return f"the file is empty; {_AGAIN}"
    if b"%PDF-" not in data[:1100]:
        return f"the file is not a PDF, whatever its name says; {_AGAIN}"
    if b"%%EOF" not in data[-2048:]:
        return f"the PDF is truncated; {_AGAIN}"
    if code in (pdfium_c.FPDF_ERR_PASSWORD, pdfium_c.FPDF_ERR_SECURITY):
        return "the PDF is password-protected; open it and save a copy without the password"
    return f"the PDF is damaged or has no pages; {_AGAIN}"


@contextmanager
def open_page(pdf: pdfium.PdfDocument, number: int) -> Iterator[pdfium.PdfPage]:
    heartbeat()
    try:
        with closing(pdf[number - 1]) as page:
            yield page
    except pdfium.PdfiumError as error:
        raise UnreadableError(f"page {number} of the PDF is damaged; {_AGAIN}") from error


def read_bookmarks(pdf: pdfium.PdfDocument) -> list[Bookmark]:
    bookmarks = []
    for entry in islice(pdf.get_toc(), _MAX_BOOKMARKS):
        destination = entry.get_dest()
        if destination is not None and (index := destination.get_index()) is not None:
            with suppress(UnicodeDecodeError):
                bookmarks.append(
                    Bookmark(clean_text(entry.get_title()), index + 1, entry.level + 1)
                )
    return bookmarks
