import struct
import tracemalloc
from zipfile import ZIP_BZIP2, ZIP_STORED

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pragsum.documents import archives, packages
from pragsum.errors import UnreadableError
from tests.pragsum.documents.markup import PROSE, RESOURCES, number, page, zipped
from tests.pragsum.documents.pdf.drawing import Drawing

HEADER = RESOURCES.format(hidden="")
REPORT = page(f"{HEADER}<p>Sales were {number(5)} euros.</p>")
OTHER = page("<p>Something else.</p>")
# Offsets into an entry of the zip's directory.
FLAGS, UNPACKED_SIZE = 8, 24


def texts(files):
    return [block.text for block in packages.read(zipped(files)).blocks]


def patched(data, offset, value):
    start = data.rindex(b"PK\x01\x02") + offset
    return data[:start] + value + data[start + len(value) :]


@pytest.mark.parametrize(
    "files",
    [
        {"fenwold/reports/a.xhtml": REPORT, "fenwold/notes.html": OTHER, "fenwold/a.xsd": "<a/>"},
        {"REPORT.XHTML": REPORT, "__MACOSX/._REPORT.XHTML": b"\0\5"},
        {"fenwold\\reports\\a.html": REPORT, "fenwold\\reports\\ixbrlviewer.html": REPORT},
        {"exhibit.htm": OTHER, "report.htm": REPORT},
    ],
)
def test_the_report_is_found_among_the_other_files(files):
    assert texts(files) == ["Sales were 5 euros."]


def test_a_folder_of_files_is_one_report_whose_facts_share_contexts():
    content = packages.read(
        zipped(
            {
                "p/reports/set/2.xhtml": page(f"<p>Sales were {number(5)} euros.</p>"),
                "p/reports/set/1.xhtml": page(f"{HEADER}<p>We did well.</p>"),
            }
        )
    )
    assert [block.text for block in content.blocks] == ["We did well.", "Sales were 5 euros."]
    assert [(fact.value, fact.currency) for fact in content.facts] == [(5, "EUR")]


ONE = zipped({"a.xhtml": REPORT})


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped({"a.xlsx": b""}), "no HTML, PDF or Word report"),
        (zipped({"de.xhtml": REPORT, "en.xhtml": REPORT}), r"2 reports \(de.xhtml, en.xhtml\)"),
        (ONE[: len(ONE) // 2], "cut short"),
        (ONE[:60] + bytes(20) + ONE[80:], "damaged"),
        (patched(ONE, FLAGS, b"\1\0"), "password"),
        (zipped({"a.xhtml": REPORT}, ZIP_BZIP2), "unusual method"),
        (patched(ONE, UNPACKED_SIZE, struct.pack("<I", 1_100_000_000)), "the limit is 1 GB"),
        (patched(ONE, UNPACKED_SIZE, struct.pack("<I", 900_000_000)), "far more than a report"),
    ],
    ids=["none", "several", "cut", "damaged", "encrypted", "bzip2", "over limit", "filler"],
)
def test_a_bad_package_is_refused_with_its_cause(data, cause):
    with pytest.raises(UnreadableError, match=cause):
        packages.read(data)


def test_a_header_that_understates_the_size_unpacks_no_more_than_it_states():
    data = patched(zipped({"a.xhtml": bytes(30_000_000)}), UNPACKED_SIZE, struct.pack("<I", 100))
    tracemalloc.start()
    try:
        with pytest.raises(UnreadableError, match="damaged"):
            packages.read(data)
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()


def test_too_many_entries_are_refused(monkeypatch):
    monkeypatch.setattr(archives, "MAX_ENTRIES", 2)
    with pytest.raises(UnreadableError, match="more than 2 files"):
        packages.read(zipped(dict.fromkeys("abc", "")))


SMALL = zipped({"a.html": b"<p>Hello.</p>"}, ZIP_STORED)


@given(st.dictionaries(st.integers(0, len(SMALL) - 1), st.integers(0, 255), max_size=4))
def test_a_package_with_any_bytes_changed_is_read_right_or_refused(changes):
    data = bytes(changes.get(index, byte) for index, byte in enumerate(SMALL))
    try:
        content = packages.read(data)
    except UnreadableError:
        return
    assert [block.text for block in content.blocks] == ["Hello."]


def printed(text):
    drawing = Drawing()
    drawing.paragraphs(50, 200, text)
    return drawing.data()


def test_a_pdf_is_taken_over_the_pages_that_link_to_it_but_not_over_the_report_itself():
    pdf = {"files/Report.PDF": printed(PROSE)}
    assert texts(pdf) == texts(pdf | {"index.html": OTHER, "reports/a.html": OTHER}) == [PROSE]
    assert texts(pdf | {"a.xhtml": REPORT}) == ["Sales were 5 euros."]
    assert texts({"letter.pdf": printed("Enclosed."), "a.html": page(PROSE)}) == [PROSE]
    assert texts({"a.pdf": b"cut", "a.html": page(f"<p>{PROSE}</p>" * 120)}) == [PROSE] * 120


@pytest.mark.parametrize(
    ("files", "cause"),
    [({"de.pdf": b"", "en.pdf": b""}, r"2 reports \(de.pdf, en.pdf\)"), ({"a.pdf": b"x"}, "PDF")],
)
def test_a_stub_page_never_stands_in_for_a_pdf_that_cant_be_read(files, cause):
    with pytest.raises(UnreadableError, match=cause):
        texts(files | {"index.html": OTHER})
