import io
import shutil

import pypdfium2 as pdfium
import pytest
from reportlab.pdfgen.canvas import Canvas

from pragsum.citations.highlights import highlight
from pragsum.citations.pdf_pages import draw_page, recognized_text, text_layer
from pragsum.runtime.programs import TESSERACT

SIZE = (600, 400)
SENTENCE = "Sales of kettles rose to £4.1 million, as the new factory opened in March."
# Two columns, drawn row by row and from the bottom up, with a word broken at a line's end.
LINES = [
    (40, 260, "factory opened in March. Toast"),
    (320, 260, "Costs fell in March."),
    (40, 276, "lion, as the new"),
    (320, 276, "as the new boiler was lit."),
    (40, 292, "Sales of kettles rose to £4.1 mil-"),
    (320, 292, "Sales of toasters fell,"),
]


def printed(lines=LINES, rotation=0, crop=None):
    canvas = Canvas(saved := io.BytesIO(), SIZE)
    for x, y, text in lines:
        canvas.drawString(x, y, text)
    canvas.save()
    pdf = pdfium.PdfDocument(saved.getvalue())
    pdf[0].set_rotation(rotation)
    if crop:
        pdf[0].set_cropbox(*crop)
    return pdf


def in_points(boxes):
    return [[round(edge * side) for edge, side in zip(box, 2 * SIZE, strict=True)] for box in boxes]


def test_a_sentence_is_marked_line_by_line_and_nothing_of_the_next_column_or_sentence():
    boxes = in_points(highlight(text_layer(printed(), 1), [SENTENCE]))
    assert {round(bottom / 16) for _, _, _, bottom in boxes} == {7, 8, 9}
    assert all(35 < left < right < 220 for left, _, right, _ in boxes)
    assert 170 < max(right for _, top, right, _ in boxes if top > 125) < 180


@pytest.mark.parametrize("crop", [None, (20, 100, 500, 380)])
@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_the_boxes_cover_the_ink_however_the_page_is_turned_or_cropped(rotation, crop):
    pdf = printed([(40, 290, SENTENCE[:38]), (40, 274, SENTENCE[39:])], rotation, crop)
    boxes = highlight(text_layer(pdf, 1), [SENTENCE])
    ink = pdf[0].render(1, grayscale=True).to_numpy().squeeze() < 128
    (height, width), picture = ink.shape, draw_page(pdf, 1)
    assert picture.width / picture.height == pytest.approx(width / height, abs=0.01)
    assert len(boxes) == 2
    for left, top, right, bottom in boxes:
        assert (right - left) * (bottom - top) < 0.03
        ink[int(top * height) : int(bottom * height), int(left * width) : int(right * width)] = (
            False
        )
    assert not ink.any()


def test_words_that_are_mostly_not_on_the_page_mark_nothing():
    absent = "Sales of umbrellas collapsed during the long drought of the summer."
    assert highlight(text_layer(printed(), 1), [absent, "", "…"]) == []
    assert highlight(text_layer(printed([(0, 0, "")]), 1), [SENTENCE]) == []


def test_a_scan_is_marked_where_the_text_that_was_scanned_is():
    if not shutil.which("tesseract"):
        TESSERACT.ensure()
    pdf = printed([(40, 310, "Our year in brief."), (40, 290, SENTENCE)])
    pdf[0].render(3).to_pil().save(saved := io.BytesIO(), "PDF", resolution=216)
    scan = pdfium.PdfDocument(saved.getvalue())
    [found], [expected] = (
        highlight(text, [SENTENCE]) for text in (recognized_text(scan, 1, "en"), text_layer(pdf, 1))
    )
    assert found == pytest.approx(expected, abs=0.01)
