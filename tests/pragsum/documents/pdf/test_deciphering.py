import pytest

from pragsum.documents.pdf import ocr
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


@pytest.mark.parametrize("digits", [{ord("0"): ord(" ")}, dict.fromkeys(b"0123456789", 0xFFFD)])
def test_pages_are_read_by_ocr_where_the_codes_of_digits_are_not_safe(digits, pages_read_by_ocr):
    with pytest.raises(UnreadableError):
        report(PRIVATE_USE | digits).read()
    assert pages_read_by_ocr == [1, 2, 3, 4]
