"""Draws a report's pages in a process of their own, which a bad PDF can crash or hang alone."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from threading import BoundedSemaphore
from typing import TypeVar

import PIL.Image

from pragsum.citations.highlights import highlight
from pragsum.citations.model import Box
from pragsum.citations.pdf_pages import Picture, draw_page, recognized_text, text_layer
from pragsum.documents.model import Document
from pragsum.documents.pdf.opening import open_pdf
from pragsum.errors import PragsumError
from pragsum.runtime.workers import core_count, map_isolated

Result = TypeVar("Result")

_SECONDS_TO_DRAW, _SECONDS_FOR_OCR = 15.0, 90.0
_MEMORY_LIMIT_BYTES = 2**30
# Clicks that come faster than pages are drawn wait their turn.
_workers = BoundedSemaphore(2 * core_count())
# Loads the JPEG writer once, and not in every worker.
PIL.Image.preinit()


@dataclass(frozen=True)
class PrintedPage:
    number: int
    # The PDF's number of pages, and this page's width in points.
    count: int
    width: float
    picture: Picture
    boxes: list[Box]


def print_pages(
    data: bytes, document: Document, quotations: Mapping[int, Sequence[str]], *, with_ocr: bool
) -> list[PrintedPage]:
    """These pages, or the last for one past the end, each with its quotations highlighted."""

    def work(_: None) -> list[PrintedPage]:
        pages = []
        with open_pdf(data) as pdf:
            for wanted, quoted in quotations.items():
                number = min(wanted, len(pdf))
                if with_ocr and number in document.ocr_pages:
                    printed = recognized_text(pdf, number, document.language)
                else:
                    printed = text_layer(pdf, number)
                picture, boxes = draw_page(pdf, number), highlight(printed, quoted)
                pages.append(PrintedPage(number, len(pdf), printed.size[0], picture, boxes))
        return pages

    return _isolated(work, _SECONDS_FOR_OCR if with_ocr else _SECONDS_TO_DRAW)


def _isolated(work: Callable[[None], Result], seconds: float) -> Result:
    with _workers:
        [(_, outcome)] = map_isolated(
            work, [None], silence_limit=seconds, memory_limit=_MEMORY_LIMIT_BYTES
        )
    if isinstance(outcome, PragsumError):
        raise outcome
    return outcome
