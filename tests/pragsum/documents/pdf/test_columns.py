import io

import pypdfium2 as pdfium
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pragsum.documents import pdf
from tests.pragsum.documents.pdf.drawing import (
    BOLD,
    FERRIES,
    HARBOR,
    OUTLOOK,
    THANKS,
    Drawing,
    wrap,
)

ROWS = [("Revenue", "4,210", "3,905"), ("Fuel", "(1,120)", "(980)"), ("Profit", "3,090", "2,925")]
TABLE = ["\t".join(row) for row in ROWS]


def test_columns_that_were_drawn_row_by_row_are_read_one_after_the_other():
    page = Drawing()
    left, right = (
        [*wrap(a, 230), "", *wrap(b, 230)] for a, b in [(HARBOR, FERRIES), (OUTLOOK, THANKS)]
    )
    for row in range(12):
        for x, lines in ((50, left), (300, right)):
            page.text(x, 200 + 12.5 * row, "".join(lines[row : row + 1]))
    assert page.texts() == [HARBOR, FERRIES, OUTLOOK, THANKS]


@given(order=st.permutations(range(3)), width=st.integers(120, 160), gutter=st.integers(11, 25))
def test_three_columns_are_read_from_the_left_whichever_was_drawn_first(order, width, gutter):
    page, texts = Drawing(), [HARBOR, FERRIES, OUTLOOK]
    for index in order:
        page.paragraphs(30 + index * (width + gutter), 200, texts[index], width=width)
    assert page.texts() == texts


def test_a_heading_across_the_page_comes_between_the_columns_above_and_below_it():
    page = Drawing()
    page.paragraphs(50, 200, HARBOR, width=230)
    page.paragraphs(300, 200, FERRIES, width=230)
    page.text(50, 300, "What we expect of the year that lies ahead of us", 16)
    page.paragraphs(50, 330, OUTLOOK, width=230)
    page.paragraphs(300, 330, THANKS, width=230)
    heading = "What we expect of the year that lies ahead of us"
    assert page.texts() == [HARBOR, FERRIES, heading, OUTLOOK, THANKS]


def test_a_heading_in_the_margin_comes_just_before_its_text():
    page = Drawing()
    for y, heading, text in ((200, "Harbor", HARBOR), (290, "Ferries", FERRIES)):
        page.text(50, y, heading, 12, BOLD)
        page.paragraphs(180, y, text, width=300)
    assert page.texts() == ["Harbor", HARBOR, "Ferries", FERRIES]


def test_the_left_page_of_a_spread_is_read_before_a_statement_on_the_right():
    page = Drawing((1190, 842))
    page.table(50, 200, [("Cash", "510", "470"), ("Debtors", "88", "91")], (450, 540))
    page.paragraphs(50, 260, HARBOR)
    page.table(650, 200, ROWS, (1050, 1140))
    page.paragraphs(650, 260, FERRIES, OUTLOOK)
    assert page.texts() == ["Cash\t510\t470", "Debtors\t88\t91", HARBOR, *TABLE, FERRIES, OUTLOOK]


def test_a_wide_table_on_a_landscape_page_is_no_spread():
    page = Drawing((842, 595))
    page.table(50, 200, ROWS, (650, 780))
    assert page.texts() == TABLE


def test_columns_above_a_table_that_spans_them_are_not_read_across():
    page = Drawing()
    page.paragraphs(50, 200, HARBOR, width=230)
    y = page.paragraphs(300, 200, FERRIES, width=230)
    page.table(50, y, ROWS * 3, (340, 420))
    assert page.texts() == [HARBOR, FERRIES, *TABLE * 3]


def test_a_panel_of_numbers_beside_the_text_stays_out_of_it():
    page = Drawing()
    page.paragraphs(50, 200, HARBOR, FERRIES, width=230)
    page.text(320, 200, "Cargo in tonnes", font=BOLD)
    page.table(320, 218, [("FY24", "810"), ("FY23", "745")], (500,), pitch=17)
    page.text(320, 262.5, "Passengers", font=BOLD)
    page.table(320, 280, [("FY24", "402"), ("FY23", "431")], (500,), pitch=17)
    assert page.texts()[:3] == [HARBOR, FERRIES, "Cargo in tonnes"]


def test_a_centered_title_does_not_cut_a_statements_labels_from_its_numbers():
    page = Drawing()
    page.lines(200, 160, ["Consolidated statement of income", "for the year ended in December"])
    page.table(50, 200, ROWS, (450, 540))
    assert page.texts()[-3:] == TABLE


def test_bullets_in_the_right_column_stay_with_their_items():
    page = Drawing()
    page.paragraphs(50, 200, HARBOR, FERRIES, width=230)
    y = 200
    for text in (OUTLOOK, THANKS):
        page.text(300, y, "•")
        y = page.paragraphs(318, y, text, width=220)
    assert page.texts() == [HARBOR, FERRIES, f"• {OUTLOOK}", f"• {THANKS}"]


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_a_page_reads_the_same_however_it_or_its_text_is_turned(turn, rotation):
    page = Drawing((600, 600))
    page.canvas.translate(300, 300)
    page.canvas.rotate(turn)
    page.canvas.translate(-300, -300)
    page.paragraphs(50, 200, HARBOR, FERRIES, width=230)
    page.paragraphs(300, 200, OUTLOOK, THANKS, width=230)
    document, saved = pdfium.PdfDocument(page.data()), io.BytesIO()
    document[0].set_rotation(rotation)
    document.save(saved)
    texts = [block.text for block in pdf.read(saved.getvalue()).blocks]
    assert texts == [HARBOR, FERRIES, OUTLOOK, THANKS]


def test_text_on_its_side_follows_the_upright_text_of_its_page():
    page = Drawing((1190, 842))
    page.paragraphs(50, 200, HARBOR, FERRIES, HARBOR)
    for row, line in enumerate([*wrap(OUTLOOK, 500), "", *wrap(THANKS, 500)]):
        page.text(700 + 12.5 * row, 700, line, turn=90)
    assert page.texts() == [HARBOR, FERRIES, HARBOR, OUTLOOK, THANKS]
