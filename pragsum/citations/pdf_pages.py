"""A PDF's page as a picture, with its characters' places. A bad file can crash the caller."""

from contextlib import closing
from dataclasses import dataclass
from io import BytesIO

import numpy as np
import pypdfium2 as pdfium

from pragsum.citations.highlights import PrintedText
from pragsum.citations.model import Box
from pragsum.documents.pdf.characters import Characters
from pragsum.documents.pdf.ocr import words_on_page
from pragsum.documents.pdf.opening import open_page
from pragsum.documents.pdf.words import Frame

# The pixels of a page's longer side: sharp in half of a dense screen, and quick to draw.
_LONGER_SIDE = 1800
_JPEG_QUALITY = 80
# The shares of a word's size that lie above and below its baseline.
_ASCENT, _DESCENT = 0.7, 0.12


@dataclass(frozen=True)
class Picture:
    jpeg: bytes
    width: int
    height: int


@dataclass(frozen=True)
class PrintedPage:
    number: int
    # The PDF's number of pages, and this page's width in points.
    count: int
    width: float
    picture: Picture
    boxes: list[Box]


def draw_page(pdf: pdfium.PdfDocument, number: int) -> Picture:
    with (
        open_page(pdf, number) as page,
        closing(page.render(_LONGER_SIDE / max(1, *page.get_size()))) as bitmap,
    ):
        bitmap.to_pil().save(saved := BytesIO(), "JPEG", quality=_JPEG_QUALITY, subsampling=0)
        return Picture(saved.getvalue(), bitmap.width, bitmap.height)


def text_layer(pdf: pdfium.PdfDocument, number: int) -> PrintedText:
    with open_page(pdf, number) as page, closing(page.get_textpage()) as text_page:
        characters = Characters(text_page)
        left, right, bottom, top = characters.ink_boxes(np.arange(len(characters.codes))).T
        frame = Frame(page.get_rotation() // 90, page.get_bbox())
    corners = np.array([frame.place(left, top), frame.place(right, bottom)])
    boxes = np.concatenate([corners.min(axis=0), corners.max(axis=0)]).T
    is_on_page = (boxes[:, :2] < frame.size).all(axis=1) & (boxes[:, 2:] > 0).all(axis=1)
    codes = np.where(is_on_page, characters.codes, ord(" "))
    return PrintedText("".join(map(chr, codes.tolist())), boxes, frame.size)


def recognized_text(pdf: pdfium.PdfDocument, number: int, language: str | None) -> PrintedText:
    """By OCR, which takes seconds. Each of a word's characters gets an equal share of its width."""
    words, scale = words_on_page(pdf, number, language)
    boxes = []
    for word in words:
        step = (word.right - word.left) / len(word.text)
        top, bottom = word.baseline - _ASCENT * word.size, word.baseline + _DESCENT * word.size
        lefts = word.left + step * np.arange(len(word.text) + 1)
        boxes += [(left, top, left + step, bottom) for left in lefts]
    with open_page(pdf, number) as page:
        size = page.get_size()
    text = "".join(f"{word.text} " for word in words)
    return PrintedText(text, np.array(boxes).reshape(-1, 4) / scale, size)
