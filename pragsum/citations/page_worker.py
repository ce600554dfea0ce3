"""A process that draws pages for a server, each in a fork that a bad PDF can crash or hang alone.

The server can't fork them itself, as it has threads, gRPC's among them. Its argument is a pipe.
"""

import signal
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import NamedTuple

import PIL.Image

from pragsum.citations.highlights import highlight
from pragsum.citations.pdf_pages import PrintedPage, draw_page, recognized_text, text_layer
from pragsum.documents.pdf.opening import open_pdf
from pragsum.errors import PragsumError
from pragsum.runtime.workers import map_isolated

_SECONDS_TO_DRAW, _SECONDS_FOR_OCR = 15.0, 90.0
_MEMORY_LIMIT_BYTES = 2**30


class PageOrder(NamedTuple):
    pdf: bytes
    # By page. One past the end stands for the last.
    quotations: Mapping[int, Sequence[str]]
    # The pages whose words are to be found by OCR, and their language.
    ocr_pages: Sequence[int] = ()
    language: str | None = None


def _draw(order: PageOrder) -> list[PrintedPage]:
    pages = []
    with open_pdf(order.pdf) as pdf:
        for wanted, quoted in order.quotations.items():
            if (number := min(wanted, len(pdf))) in order.ocr_pages:
                printed = recognized_text(pdf, number, order.language)
            else:
                printed = text_layer(pdf, number)
            picture, boxes = draw_page(pdf, number), highlight(printed, quoted)
            pages.append(PrintedPage(number, len(pdf), printed.size[0], picture, boxes))
    return pages


def draw_isolated(order: PageOrder) -> list[PrintedPage] | PragsumError:
    seconds = _SECONDS_FOR_OCR if order.ocr_pages else _SECONDS_TO_DRAW
    # The fork inherits the order, so a large file is not sent again and earns no more time.
    [(_, outcome)] = map_isolated(
        lambda _: _draw(order), [None], silence_limit=seconds, memory_limit=_MEMORY_LIMIT_BYTES
    )
    return outcome


def main(descriptor: str) -> None:
    """Ends when the server closes the pipe, or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Loads the JPEG writer once, and not in every fork.
    PIL.Image.preinit()
    with Connection(int(descriptor)) as server, suppress(EOFError, OSError):
        while True:
            server.send(draw_isolated(PageOrder(*server.recv())))


if __name__ == "__main__":
    main(*sys.argv[1:])
