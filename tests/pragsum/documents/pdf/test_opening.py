import io
import unicodedata

import pypdfium2 as pdfium
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reportlab.lib.pdfencrypt import StandardEncryption

from pragsum.documents import pdf
from pragsum.errors import UnreadableError
from tests.pragsum.documents.pdf.drawing import FERRIES, HARBOR, Drawing


def letter(**options):
    page = Drawing(**options)
    page.paragraphs(50, 200, HARBOR, FERRIES)
    return page


def test_a_file_encrypted_with_an_empty_password_opens():
    assert letter(encrypt=StandardEncryption("", "owner")).texts() == [HARBOR, FERRIES]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (bytes(range(256)) * 9, "not a PDF"),
        (letter().data()[:900], "truncated"),
        (b"%PDF-1.7\nnothing\n%%EOF", "damaged"),
        (letter(encrypt="secret").data(), "password-protected"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(UnreadableError, match=cause):
        pdf.read(data)


def test_more_than_5000_pages_are_refused():
    document, saved = pdfium.PdfDocument.new(), io.BytesIO()
    for _ in range(5001):
        document.new_page(100, 100).close()
    document.save(saved)
    with pytest.raises(UnreadableError, match="5,001 pages, and the limit is 5,000"):
        pdf.read(saved.getvalue())


def assert_well_formed(content):
    for block in content.blocks:
        cells = block.text.split("\t") if block.kind == "table_row" else [block.text]
        assert all(cell and cell.isprintable() and cell == " ".join(cell.split()) for cell in cells)
        assert unicodedata.is_normalized("NFC", block.text)
        assert (block.level > 0) == (block.kind == "heading")
        assert all(0 <= offset <= len(block.text) for offset, _ in block.page_turns)


@given(st.lists(st.tuples(st.floats(0, 1, exclude_max=True), st.sampled_from(b"0-9. ()/e\\\0"))))
def test_a_corrupted_file_is_read_or_refused(changes):
    data = bytearray(letter(pageCompression=0).data())
    for share, byte in changes:
        data[int(share * len(data))] = byte
    try:
        assert_well_formed(pdf.read(bytes(data)))
    except UnreadableError as error:
        assert "again" in str(error)


PIECES = [
    "•",
    "-",
    "o",
    "1.",
    "$",
    ")",
    "(12)",
    "£4m",
    "+5%",
    "T",
    "re-",
    "Net cash",
    "....",
    HARBOR[:50],
]
SCATTERED = st.tuples(
    st.integers(-1, 12).map(lambda step: 45 * step),
    st.integers(0, 20).map(lambda step: 100 + 6 * step),
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=2).map(" ".join),
    st.sampled_from([0.01, 6, 10, 10, 10, 30, 900]),
)


@given(st.lists(st.lists(SCATTERED, max_size=40), min_size=1, max_size=3))
def test_text_scattered_anyhow_gives_well_formed_blocks(pages):
    drawing = Drawing()
    for pieces in pages:
        for piece in pieces:
            drawing.text(*piece)
        drawing.next_page()
    assert_well_formed(drawing.read())
