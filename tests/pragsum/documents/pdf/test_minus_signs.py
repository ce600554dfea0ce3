import pytest

from tests.pragsum.documents.pdf.drawing import Drawing

# Helvetica's en dash, which these tests draw as the minus.
DASH = "–"
CODES = [0xAD, 0, 1, 2, 3, 9, 0x0C, 0x13, 0x1F, 0x7F, 0x96, 0x200B, 0xE000, 0xF02D, 0xFFFD]


@pytest.mark.parametrize("turn", [0, 90])
@pytest.mark.parametrize("code", CODES)
def test_a_minus_in_prose_is_known_by_its_shape(code, turn):
    page = Drawing()
    line = "The margin was –7.1%, the result –£2.9m (–EUR 3m), and cash flow £–4m or – 5m."
    page.text(100, 500, line, turn=turn)
    page.map_glyphs({0x96: code})
    assert page.texts() == [line.replace(DASH, "-")]


@pytest.mark.parametrize("code", CODES)
def test_a_minus_in_a_table_is_known_by_its_shape(code):
    page = Drawing()
    rows = [("Result", "–2,850", "–3,100", "–12"), ("Dividend", "–", "410", "–7.7p")]
    page.table(50, 200, rows, (300, 380, 460))
    page.map_glyphs({0x96: code})
    assert page.texts() == ["\t".join(row).replace(DASH, "-") for row in rows]


@pytest.mark.parametrize("code", [0xAD, 3, 0xF02D])
def test_a_glyph_of_another_shape_is_no_minus(code):
    page = Drawing()
    page.text(50, 200, "The margin was †7.1% in the year.")
    page.map_glyphs({0x86: code})
    assert page.texts() == ["The margin was 7.1% in the year."]


@pytest.mark.parametrize("code", [0x0A, 0x0D])
def test_a_minus_may_have_the_code_of_a_lines_end(code):
    page = Drawing()
    page.text(50, 200, "The margin was –7.1% in the year.")
    page.map_glyphs({0x96: code})
    assert page.texts() == ["The margin was -7.1% in the year."]


def test_a_soft_hyphen_that_is_not_drawn_is_no_minus():
    page = Drawing()
    page.text(50, 200, "The margin was \xa07.1% in the year.")
    page.map_glyphs({0xA0: 0xAD})
    assert "-" not in page.texts()[0]


def test_soft_hyphens_in_words_stay_soft():
    page = Drawing()
    lines = ["Our inter–national business grew faster than the dis–", "tribution of spare parts."]
    page.lines(50, 200, lines)
    page.map_glyphs({0x96: 0xAD})
    assert page.texts() == [
        "Our international business grew faster than the distribution of spare parts."
    ]
