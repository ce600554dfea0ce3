import pytest
from reportlab.pdfbase import pdfdoc
from reportlab.platypus import Paragraph

from tests.pragsum.documents.pdf.drawing import Drawing


def amended():
    """The page, and the left, the right and the baseline of its old figure."""
    page = Drawing()
    page.text(50, 200, "Revenue rose to £47.148.3 million in the year.")
    left, right = (
        50 + page.canvas.stringWidth(f"Revenue rose to £{old}", "Helvetica", 10)
        for old in ("", "47.1")
    )
    return page, left, right, page.height - 200


def line(canvas, left, right, y):
    canvas.line(left, y + 3, right, y + 3)


def bar(canvas, left, right, y):
    canvas.rect(left, y + 2.5, right - left, 0.6, stroke=0, fill=1)


def annotation(canvas, left, right, y):
    corners = [left, y + 9, right, y + 9, left, y - 2, right, y - 2]
    entries = {
        "Subtype": pdfdoc.PDFName("StrikeOut"),
        "Rect": pdfdoc.PDFArray([left, y - 2, right, y + 9]),
        "QuadPoints": pdfdoc.PDFArray(corners),
    }
    canvas._addAnnotation(pdfdoc.PDFDictionary(entries))


@pytest.mark.parametrize("strike", [line, bar, annotation])
def test_a_struck_figure_does_not_join_its_replacement(strike):
    page, *place = amended()
    strike(page.canvas, *place)
    assert page.texts() == ["Revenue rose to £48.3 million in the year."]


def test_struck_words_over_several_lines_are_left_out():
    page = Drawing()
    paragraph = Paragraph(
        "The board proposes <strike>a final dividend of 4.5p, payable in June, and </strike>no "
        "dividend for <u>this year</u>."
    )
    paragraph.wrapOn(page.canvas, 250, 100)
    paragraph.drawOn(page.canvas, 50, 500)
    assert " ".join(page.texts()) == "The board proposes no dividend for this year."


@pytest.mark.parametrize(("left", "right", "rise"), [(20, 500, 3), (50, 255, -1), (50, 255, 8)])
def test_a_grid_line_or_an_underline_strikes_nothing(left, right, rise):
    page, _, _, y = amended()
    page.canvas.line(left, y + rise, right, y + rise)
    assert page.texts() == ["Revenue rose to £47.148.3 million in the year."]
