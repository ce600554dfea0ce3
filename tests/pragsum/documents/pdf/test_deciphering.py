import pytest

from pragsum.documents.pdf import ocr, substitution
from pragsum.errors import UnreadableError
from tests.pragsum.documents.pdf.drawing import FERRIES, HARBOR, OUTLOOK, THANKS, Drawing
from tests.pragsum.documents.pdf.test_ocr import needs_tesseract

pytestmark = needs_tesseract

PRIVATE_USE = {byte: 0xE000 + byte for byte in range(32, 127)}


def report(codes):
    drawing = Drawing()
    for number in range(4):
        y = drawing.paragraphs(50, 200, HARBOR, FERRIES, OUTLOOK, THANKS, width=400 + 20 * number)
        rows = [
            ("Revenue for the year", f"48,31{number}", "41,075"),
            ("Loss before tax", f"(2,85{9 - number})", "(6,100)"),
            ("Loss for each share", f"{number + 4}.7", "19.6"),
        ]
        drawing.table(50, y + 30 * number, rows, (300, 380), size=10)
        drawing.next_page()
    drawing.map_glyphs(codes)
    return drawing


@pytest.fixture
def pages_read_by_ocr(monkeypatch):
    numbers = []

    def record(reader, wanted):
        numbers.extend(wanted)
        return [], {}

    monkeypatch.setattr(ocr._Reader, "read_pages", record)
    return numbers


@pytest.mark.parametrize(
    "codes",
    [
        PRIVATE_USE,
        {byte: byte - 29 for byte in range(32, 127)},
    ],
    ids=["private use", "shifted"],
)
def test_a_substitution_is_learned_from_a_few_phrases(codes, pages_read_by_ocr):
    content = report(codes).read()
    assert pages_read_by_ocr == []
    assert content.blocks == report({}).read().blocks
    assert content.ocr_pages == (1, 2, 3, 4)


@pytest.mark.parametrize("gap", ["in one text", "between texts"])
def test_a_letter_with_the_code_of_a_space_is_kept_after_a_gap(gap, pages_read_by_ocr):
    def add_line(drawing):
        drawing.text(50, 200, THANKS[:70])
        start = "BT /F1 10 Tf 50 500 Td [(Fuel was dear.)"
        jump = "-300" if gap == "in one text" else "] TJ 68 0 Td ["
        drawing.canvas.addLiteral(
            f"{start} {jump} (Fares)] TJ ( rose, and Ferries sailed OFF.) Tj ET"
        )
        return drawing

    content = add_line(report(PRIVATE_USE | {ord("F"): ord(" ")})).read()
    assert pages_read_by_ocr == []
    assert content.blocks[-1].text == "Fuel was dear. Fares rose, and Ferries sailed OFF."


def test_a_word_is_spelled_with_the_ligature_that_other_words_show():
    o, f, fi, t = [((b"Serif", 1), code, 0) for code in range(4)]
    readings = [([o, f, fi], "offi")] * 3 + [([o, f], "of"), ([fi, t], "fit")]
    key = substitution._agree(readings, dict.fromkeys((o, f, fi, t), (0,)), is_final=True)
    assert (key[f], key[fi]) == ("f", "\ufb01")


@pytest.mark.parametrize("digits", [{ord("0"): ord(" ")}, dict.fromkeys(b"0123456789", 0xFFFD)])
def test_pages_are_read_by_ocr_where_the_codes_of_digits_are_not_safe(digits, pages_read_by_ocr):
    with pytest.raises(UnreadableError):
        report(PRIVATE_USE | digits).read()
    assert pages_read_by_ocr == [1, 2, 3, 4]
